//! The core's encoder in floating point, with its gradients.

use std::ops::Range;

use fastrand::Rng;
use linker_core::tags::CONTEXT_ROWS;
use linker_core::tags::layout::{EMBEDDING, STATE, STATE_LIMIT};

use super::layers::{Linear, Parameters, Row, Rows};
use super::matrix::{TILE_ROWS, add};
use crate::train::tagger::examples::Example;

pub type State = [f32; STATE];

const HALF: usize = STATE / 2;
const NOISE: f32 = 0.3;

/// Sentences one after another, with an empty row before and after each.
pub struct Batch<'a>(pub Vec<Option<&'a Example>>);

impl<'a> Batch<'a> {
    pub fn new(sentences: &'a [Vec<Example>]) -> Self {
        let mut rows = vec![None];
        for sentence in sentences {
            rows.extend(sentence.iter().map(Some).chain([None]));
        }
        rows.resize((rows.len() - 2).next_multiple_of(TILE_ROWS) + 2, None);
        Self(rows)
    }

    pub fn examples(&self) -> impl DoubleEndedIterator<Item = (usize, &'a Example)> {
        self.0.iter().enumerate().filter_map(|(row, example)| Some((row, (*example)?)))
    }
}

/// A value, or a gradient, for each row of a batch.
pub struct Encoded {
    pub embeddings: Vec<Row>,
    pub states: Vec<State>,
}

impl Encoded {
    pub fn zeros(batch: &Batch) -> Self {
        Self { embeddings: vec![[0.0; EMBEDDING]; batch.0.len()], states: vec![[0.0; STATE]; batch.0.len()] }
    }
}

pub struct Encoder {
    pub words: Rows,
    pub contexts: Rows,
    pub window: Linear,
    pub carry: Parameters,
}

impl Encoder {
    pub fn new(slots: usize, random: &mut Rng) -> Self {
        Self {
            words: Rows::new(slots),
            contexts: Rows::new(CONTEXT_ROWS),
            window: Linear::new(3 * EMBEDDING, STATE, random),
            carry: Parameters::new((0..STATE).map(|lane| 0.9 * (lane % HALF) as f32 / HALF as f32).collect()),
        }
    }

    pub fn forward(&self, batch: &Batch, random: &mut Rng) -> Encoded {
        let mut encoded = Encoded::zeros(batch);

        for (row, example) in batch.examples() {
            let sum = &mut encoded.embeddings[row];
            // Noise keeps the network from leaning on fine differences, which rounding would lose too.
            let bytes: [u64; EMBEDDING / 8] = std::array::from_fn(|_| random.u64(..));
            for (sum, byte) in sum.iter_mut().zip(bytes.map(u64::to_le_bytes).as_flattened()) {
                *sum = f32::from(*byte as i8) * (NOISE / 128.0);
            }
            example.slots.iter().for_each(|slot| add(sum, &self.words.values[slot]));
            example.context.for_each_row(|row| add(sum, &self.contexts.values[row]));
        }
        let sums = self.window.forward(encoded.embeddings.as_flattened(), EMBEDDING, batch.0.len() - 2);
        let mut carry_over = |row: usize, from: usize, lanes: Range<usize>| {
            let (from, sums) = (encoded.states[from], &sums[(row - 1) * STATE..row * STATE]);
            for lane in lanes {
                let state = sums[lane] + self.carry.values[lane] * from[lane];
                encoded.states[row][lane] = state.clamp(0.0, STATE_LIMIT);
            }
        };
        batch.examples().for_each(|(row, _)| carry_over(row, row - 1, 0..HALF));
        batch.examples().rev().for_each(|(row, _)| carry_over(row, row + 1, HALF..STATE));
        encoded
    }

    /// Passes the gradients down, and moves the embeddings by them.
    pub fn backward(&mut self, batch: &Batch, encoded: &Encoded, mut gradients: Encoded, row_rate: f32) {
        let mut sums = vec![[0.0; STATE]; batch.0.len()];
        let mut carry_back = |row: usize, from: usize, lanes: Range<usize>| {
            let (states, passed) = (&encoded.states[row], gradients.states[row]);
            for lane in lanes {
                let gradient =
                    if states[lane] > 0.0 && states[lane] < STATE_LIMIT { passed[lane] } else { 0.0 };
                sums[row][lane] = gradient;
                gradients.states[from][lane] += gradient * self.carry.values[lane];
                self.carry.gradients[lane] += gradient * encoded.states[from][lane];
            }
        };
        batch.examples().rev().for_each(|(row, _)| carry_back(row, row - 1, 0..HALF));
        batch.examples().for_each(|(row, _)| carry_back(row, row + 1, HALF..STATE));
        let (input, sums) = (encoded.embeddings.as_flattened(), sums[1..sums.len() - 1].as_flattened());
        self.window.backward(input, EMBEDDING, sums, gradients.embeddings.as_flattened_mut());

        for (row, example) in batch.examples() {
            let gradient = &gradients.embeddings[row];
            let square = gradient.iter().map(|value| value * value).sum::<f32>() / EMBEDDING as f32;
            // Most tokens are easy, and their updates would take most of the time.
            if square > 1e-7 {
                example.slots.iter().for_each(|slot| self.words.update(slot, gradient, square, row_rate));
                example.context.for_each_row(|row| self.contexts.update(row, gradient, square, row_rate));
            }
        }
    }

    pub fn update(&mut self, rate: f32) {
        self.window.update(rate);
        self.carry.update(rate);
        self.carry.values.iter_mut().for_each(|carry| *carry = carry.clamp(0.0, 0.99));
    }
}
