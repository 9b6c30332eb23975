//! Skip-gram with negative sampling, on one thread so that it is reproducible.

use linker_core::vector::{DIMENSIONS, dot};
use serde::{Deserialize, Serialize};

use super::{Dense, add, unit};

const WINDOW: usize = 12;
/// Contexts drawn from the window for each item, and noise drawn for each context.
const CONTEXTS: usize = 4;
const NEGATIVES: usize = 3;
const TARGETS: usize = CONTEXTS * (1 + NEGATIVES);
const SUBSAMPLING: f32 = 5e-5;
const FIRST_RATE: f32 = 0.04;
const NOISE_TABLE: usize = 1 << 21;

/// One place in a sentence.
#[derive(Clone, Copy, Debug)]
pub struct Item {
    pub row: u32,
    /// For an entity, another candidate of its mention, which serves as a negative sample.
    pub rival: Option<u32>,
}

impl Item {
    pub fn plain(row: u32) -> Self {
        Self { row, rival: None }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SkipGram {
    input: Vec<f32>,
    output: Vec<f32>,
}

impl SkipGram {
    pub fn new(rows: usize) -> Self {
        let mut model = Self { input: Vec::new(), output: Vec::new() };
        model.grow(rows);
        model
    }

    /// Appends untrained rows, up to `rows` in all.
    pub fn grow(&mut self, rows: usize) {
        let mut random = fastrand::Rng::with_seed(rows as u64);
        self.input.resize_with(rows * DIMENSIONS, || (random.f32() - 0.5) / DIMENSIONS as f32);
        self.output.resize(rows * DIMENSIONS, 0.0);
    }

    /// `counts` gives each row's frequency, rows below `frozen` stay as they are, and the learning
    /// rate falls to nothing over `items` items.
    pub fn trainer(&mut self, counts: &[u64], frozen: u32, items: u64) -> Trainer<'_> {
        let total = counts.iter().sum::<u64>() as f32;
        let weight = |count: u64| libm::pow(count as f64, 0.75);
        let step = NOISE_TABLE as f64 / counts.iter().map(|&count| weight(count)).sum::<f64>();
        let (mut noise, mut filled) = (Vec::with_capacity(NOISE_TABLE), 0.0);
        for (&count, row) in counts.iter().zip(0..) {
            filled += weight(count) * step;
            noise.resize(filled as usize, row);
        }
        fastrand::Rng::with_seed(2).shuffle(&mut noise);
        Trainer {
            input: self.input.as_chunks_mut().0,
            output: self.output.as_chunks_mut().0,
            keep: counts.iter().map(|&count| (SUBSAMPLING * total.max(1e6) / count as f32).sqrt()).collect(),
            noise,
            frozen,
            done: 0,
            items: items.max(1),
            random: fastrand::Rng::with_seed(1),
            kept: Vec::new(),
        }
    }

    fn raw(&self, row: usize) -> Dense {
        std::array::from_fn(|index| {
            self.input[row * DIMENSIONS + index] + self.output[row * DIMENSIONS + index]
        })
    }

    /// Unit vectors, centred on the first `counts.len()` rows so that unrelated ones have a cosine near 0.
    pub fn vectors(&self, counts: &[u64]) -> Vec<Dense> {
        let weight = |count: u64| (count as f32).sqrt();
        let total: f32 = counts.iter().map(|&count| weight(count)).sum();
        let mut mean = [0.0; DIMENSIONS];
        counts
            .iter()
            .enumerate()
            .for_each(|(row, &count)| add(&mut mean, &unit(self.raw(row)), weight(count) / total));
        (0..self.input.len() / DIMENSIONS)
            .map(|row| {
                let mut vector = unit(self.raw(row));
                add(&mut vector, &mean, -1.0);
                unit(vector)
            })
            .collect()
    }
}

pub struct Trainer<'m> {
    input: &'m mut [Dense],
    output: &'m mut [Dense],
    /// The chance that an occurrence of each row is used.
    keep: Vec<f32>,
    noise: Vec<u32>,
    frozen: u32,
    done: u64,
    items: u64,
    random: fastrand::Rng,
    kept: Vec<Item>,
}

/// A rational curve within 0.02 of the logistic function.
fn sigmoid(x: f32) -> f32 {
    let half = (x / 2.0).clamp(-3.0, 3.0);
    0.5 + 0.5 * half * (27.0 + half * half) / (27.0 + 9.0 * half * half)
}

impl Trainer<'_> {
    pub fn learn(&mut self, sentence: &[Item]) {
        self.done += sentence.len() as u64;
        let rate = FIRST_RATE * (1.0 - self.done as f32 / self.items as f32).max(0.03);
        self.kept.clear();
        self.kept.extend(sentence.iter().filter(|item| self.random.f32() < self.keep[item.row as usize]));
        if self.kept.len() < 2 || self.noise.len() <= TARGETS {
            return;
        }
        for centre in 0..self.kept.len() {
            let mut targets = [0; TARGETS];
            // The table is shuffled, so a run of it is a fair sample.
            targets
                .copy_from_slice(&self.noise[self.random.usize(..self.noise.len() - TARGETS)..][..TARGETS]);
            for sample in targets.as_chunks_mut::<{ 1 + NEGATIVES }>().0 {
                let reach = self.random.usize(2..=WINDOW);
                let place = self
                    .random
                    .usize(centre.saturating_sub(reach)..(centre + reach).min(self.kept.len() - 1));
                let context = self.kept[place + usize::from(place >= centre)];
                sample[0] = context.row;
                sample[1] = context.rival.unwrap_or(sample[1]);
            }
            // All the dot products come first, so that their cache misses overlap.
            let row = self.kept[centre].row;
            let (vector, mut change) = (self.input[row as usize], [0.0; DIMENSIONS]);
            let scores = targets.map(|target| dot(&vector, &self.output[target as usize]));
            for (index, (target, score)) in targets.into_iter().zip(scores).enumerate() {
                let step = rate * (f32::from(index % (1 + NEGATIVES) == 0) - sigmoid(score));
                add(&mut change, &self.output[target as usize], step);
                if target >= self.frozen {
                    add(&mut self.output[target as usize], &vector, step);
                }
            }
            if row >= self.frozen {
                add(&mut self.input[row as usize], &change, 1.0);
            }
        }
    }
}
