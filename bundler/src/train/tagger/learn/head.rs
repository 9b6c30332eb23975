//! A head: layers that read the encoder at chosen rows.

use fastrand::Rng;
use linker_core::tags::layout::{EMBEDDING, LayerWeights, STATE};

use super::encoder::Encoded;
use super::layers::Linear;
use super::matrix::{TILE_ROWS, add};

pub struct Head<const LAYERS: usize> {
    /// How many neighbours' states it reads on each side.
    reach: usize,
    layers: [Linear; LAYERS],
}

impl<const LAYERS: usize> Head<LAYERS> {
    pub fn new(reach: usize, widths: [usize; LAYERS], random: &mut Rng) -> Self {
        let mut inputs = input_width(reach);
        Self {
            reach,
            layers: widths
                .map(|outputs| Linear::new(std::mem::replace(&mut inputs, outputs), outputs, random)),
        }
    }

    /// `loss` reads the rows' scores and writes their gradients. The encoder's are added to `passed`.
    pub fn learn(
        &mut self,
        encoded: &Encoded,
        rows: &[usize],
        passed: &mut Encoded,
        loss: impl FnOnce(&[f32], &mut [f32]),
    ) {
        if rows.is_empty() {
            return;
        }
        let (inputs, scores) = self.forward(encoded, rows);
        let mut gradients = vec![0.0; scores.len()];
        loss(&scores, &mut gradients);
        self.backward(rows, &inputs, gradients, passed);
    }

    /// Each layer's input, and the scores.
    fn forward(&self, encoded: &Encoded, rows: &[usize]) -> (Vec<Vec<f32>>, Vec<f32>) {
        let (mut width, padded) = (input_width(self.reach), rows.len().next_multiple_of(TILE_ROWS));
        let mut values = Vec::with_capacity(padded * width);
        for &row in rows {
            values.extend_from_slice(&encoded.embeddings[row]);
            values.extend_from_slice(encoded.states[row - self.reach..=row + self.reach].as_flattened());
        }
        values.resize(padded * width, 0.0);
        let mut activations = Vec::new();
        for (depth, layer) in self.layers.iter().enumerate() {
            if depth > 0 {
                values.iter_mut().for_each(|value| *value = value.max(0.0));
            }
            let output = layer.forward(&values, width, padded);
            activations.push(std::mem::replace(&mut values, output));
            width = layer.outputs;
        }
        (activations, values)
    }

    fn backward(
        &mut self,
        rows: &[usize],
        inputs: &[Vec<f32>],
        mut gradients: Vec<f32>,
        passed: &mut Encoded,
    ) {
        let padded = rows.len().next_multiple_of(TILE_ROWS);
        for (depth, (layer, input)) in self.layers.iter_mut().zip(inputs).enumerate().rev() {
            let mut below = vec![0.0; input.len()];
            layer.backward(input, input.len() / padded, &gradients, &mut below);
            if depth > 0 {
                below
                    .iter_mut()
                    .zip(input)
                    .for_each(|(gradient, &value)| *gradient *= f32::from(value > 0.0));
            }
            gradients = below;
        }
        for (&row, gradients) in rows.iter().zip(gradients.chunks_exact(input_width(self.reach))) {
            let (embedding, states) = gradients.split_at(EMBEDDING);
            add(&mut passed.embeddings[row], embedding);
            add(passed.states[row - self.reach..=row + self.reach].as_flattened_mut(), states);
        }
    }

    pub fn update(&mut self, rate: f32) {
        self.layers.iter_mut().for_each(|layer| layer.update(rate));
    }

    pub fn quantised(&self) -> [LayerWeights; LAYERS] {
        self.layers.each_ref().map(Linear::quantised)
    }
}

fn input_width(reach: usize) -> usize {
    EMBEDDING + (2 * reach + 1) * STATE
}
