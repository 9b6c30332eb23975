//! Layers in floating point, each with its optimiser.

use fastrand::Rng;
use linker_core::tags::layout::{ACTIVATION_BITS, EMBEDDING, LayerWeights, WEIGHT_BITS};

use super::matrix::{Packed, Strided, add, add_product};

const WEIGHT_DECAY: f32 = 0.02;
/// Keeps a row's first steps small where its gradient is.
const FIRST_SQUARE: f32 = 0.05;

/// Values that Adam trains.
pub struct Parameters {
    pub values: Vec<f32>,
    pub gradients: Vec<f32>,
    moments: Vec<[f32; 2]>,
}

impl Parameters {
    pub fn new(values: Vec<f32>) -> Self {
        Self { gradients: vec![0.0; values.len()], moments: vec![[0.0; 2]; values.len()], values }
    }

    pub fn update(&mut self, rate: f32) {
        // Keeps a dead unit's moments out of the slow subnormal range.
        const FLOOR: f32 = 1e-12;
        let decay = 1.0 - rate * WEIGHT_DECAY;
        for ((value, gradient), [mean, square]) in
            self.values.iter_mut().zip(&mut self.gradients).zip(&mut self.moments)
        {
            let gradient = std::mem::take(gradient) + FLOOR;
            *mean += 0.1 * (gradient - *mean);
            *square += 0.005 * (gradient * gradient - *square);
            *value = *value * decay - rate * *mean / (square.sqrt() + 1e-4);
        }
    }

    /// In fixed point, with this many bits after the point.
    pub fn quantised(&self, bits: i32) -> Vec<i16> {
        self.values.iter().map(|value| (value * (1 << bits) as f32).round() as i16).collect()
    }
}

pub struct Linear {
    inputs: usize,
    pub outputs: usize,
    weights: Parameters,
    biases: Parameters,
    transposed: Vec<f32>,
}

impl Linear {
    pub fn new(inputs: usize, outputs: usize, random: &mut Rng) -> Self {
        let bound = (3.0 / inputs as f32).sqrt();
        let weights =
            Parameters::new((0..inputs * outputs).map(|_| bound * (2.0 * random.f32() - 1.0)).collect());
        let biases = Parameters::new(vec![0.0; outputs]);
        Self { inputs, outputs, transposed: vec![0.0; inputs * outputs], weights, biases }
    }

    /// The rows of `input` start `step` apart.
    pub fn forward(&self, input: &[f32], step: usize, rows: usize) -> Vec<f32> {
        let mut output = self.biases.values.repeat(rows);
        let weights = Packed { values: &self.weights.values, columns: self.outputs };
        add_product(
            &mut output,
            self.outputs,
            rows,
            Strided { values: input, row_step: step, column_step: 1 },
            weights,
        );
        output
    }

    /// Takes the gradients of the outputs, and adds those of the inputs to `passed`, laid out like `input`.
    pub fn backward(&mut self, input: &[f32], step: usize, gradients: &[f32], passed: &mut [f32]) {
        let (inputs, outputs) = (self.inputs, self.outputs);
        gradients.chunks_exact(outputs).for_each(|row| add(&mut self.biases.gradients, row));
        let columns = Strided { values: input, row_step: 1, column_step: step };
        add_product(
            &mut self.weights.gradients,
            outputs,
            inputs,
            columns,
            Packed { values: gradients, columns: outputs },
        );

        for (input, row) in self.weights.values.chunks_exact(outputs).enumerate() {
            self.transposed[input..]
                .iter_mut()
                .step_by(inputs)
                .zip(row)
                .for_each(|(to, &weight)| *to = weight);
        }
        let rows = Strided { values: gradients, row_step: outputs, column_step: 1 };
        add_product(
            passed,
            step,
            gradients.len() / outputs,
            rows,
            Packed { values: &self.transposed, columns: inputs },
        );
    }

    pub fn update(&mut self, rate: f32) {
        self.weights.update(rate);
        self.biases.update(rate);
    }

    pub fn quantised(&self) -> LayerWeights {
        LayerWeights {
            weights: self.weights.quantised(WEIGHT_BITS),
            biases: self.biases.quantised(ACTIVATION_BITS),
        }
    }
}

pub type Row = [f32; EMBEDDING];

/// Embeddings, each with one step size that shrinks as it is used.
pub struct Rows {
    pub values: Vec<Row>,
    squares: Vec<f32>,
}

impl Rows {
    pub fn new(count: usize) -> Self {
        Self { values: vec![[0.0; EMBEDDING]; count], squares: vec![FIRST_SQUARE; count] }
    }

    /// `square` is the mean square of the gradient's components.
    #[inline]
    pub fn update(&mut self, row: usize, gradient: &Row, square: f32, rate: f32) {
        self.squares[row] = self.squares[row] * 0.9995 + square + 1e-6;
        let step = rate / self.squares[row].sqrt();
        self.values[row].iter_mut().zip(gradient).for_each(|(value, gradient)| *value -= step * gradient);
    }
}

/// As `i8`, in multiples of `step`, which is in the activations' units.
pub fn quantise_row(row: &Row, step: i16) -> [u8; EMBEDDING] {
    row.map(|value| (value * (1 << ACTIVATION_BITS) as f32 / f32::from(step)).round() as i8 as u8)
}
