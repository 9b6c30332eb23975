//! Trains the network by Adam, on the likelihood of each mention's entity among its candidates and NIL.

use linker_core::Passage;
use linker_core::math::softmax;
use linker_core::model::{HIDDEN, INPUTS, NETWORK_WEIGHTS, SHARED_INPUTS};
use linker_core::vector::{add, dot};

use rayon::prelude::*;

use super::Gold;

const TEACHERS: u64 = 4;
const EPOCHS: usize = 8;
const BATCH: usize = 64;
const RATE: f32 = 0.006;
const DECAY: f32 = 0.03;

type Row = [f32; HIDDEN];
/// A row for each input, then the biases and the output's.
type Rows = [Row; INPUTS + 2];

pub(super) struct Instance {
    candidates: Vec<[f32; INPUTS]>,
    /// The wanted probability of each candidate, and then of NIL.
    wanted: Vec<f32>,
}

pub(super) fn instances(passage: &Passage, gold: &Gold) -> Vec<Instance> {
    let (candidates, features) = (passage.candidates, passage.features);
    let instance = |(mention, gold): (usize, &Option<u32>)| {
        let (gold, group) = ((*gold)?, &candidates.groups[candidates.group_of[mention]]);
        let pairs = features.shared_inputs[group.candidates.clone()]
            .iter()
            .zip(&features.mention_inputs[features.problem.choices_of(mention)]);
        let inputs: Vec<_> = pairs
            .map(|(shared, own)| {
                std::array::from_fn(|input| {
                    if input < SHARED_INPUTS { shared[input] } else { own[input - SHARED_INPUTS] }
                })
            })
            .collect();
        let gold = candidates
            .of(group)
            .iter()
            .position(|candidate| candidate.entity() == gold)
            .unwrap_or(inputs.len());
        let wanted = (0..=inputs.len()).map(|place| f32::from(place == gold)).collect();
        (!inputs.is_empty()).then_some(Instance { candidates: inputs, wanted })
    };
    gold.iter().enumerate().filter_map(instance).collect()
}

/// Each candidate's hidden units, and the probabilities of the candidates and NIL.
fn predict(weights: &Rows, instance: &Instance) -> (Vec<Row>, Vec<f32>) {
    let activate = |inputs: &[f32; INPUTS]| {
        let mut hidden = weights[INPUTS];
        inputs.iter().zip(weights).for_each(|(&input, row)| add(&mut hidden, row, input));
        hidden.map(|unit| unit.max(0.0))
    };
    let hidden: Vec<Row> = instance.candidates.iter().map(activate).collect();
    let mut scores: Vec<f32> =
        hidden.iter().map(|hidden| dot(hidden, &weights[INPUTS + 1])).chain([0.0]).collect();
    softmax(&mut scores);
    (hidden, scores)
}

fn add_gradient(weights: &Rows, instance: &Instance, gradient: &mut Rows) {
    let (hidden, mut errors) = predict(weights, instance);
    errors.iter_mut().zip(&instance.wanted).for_each(|(error, wanted)| *error -= wanted);
    for ((inputs, hidden), error) in
        instance.candidates.iter().zip(&hidden).zip(errors).filter(|(_, error)| error.abs() > 2e-3)
    {
        let back: Row =
            std::array::from_fn(
                |unit| if hidden[unit] > 0.0 { error * weights[INPUTS + 1][unit] } else { 0.0 },
            );
        gradient.iter_mut().zip(inputs.iter().chain(&[1.0])).for_each(|(row, &input)| add(row, &back, input));
        add(&mut gradient[INPUTS + 1], hidden, error);
    }
}

/// Networks that differ only in their seeds disagree on many close calls. One that imitates their mean is steadier.
pub(super) fn train(mut instances: Vec<Instance>, seed: u64) -> Vec<f32> {
    let teachers: Vec<Rows> =
        (1..=TEACHERS).into_par_iter().map(|teacher| fit(&instances, seed + (teacher << 32))).collect();
    instances.par_iter_mut().for_each(|instance| {
        let opinions: Vec<_> = teachers.iter().map(|teacher| predict(teacher, instance).1).collect();
        for (place, wanted) in instance.wanted.iter_mut().enumerate() {
            *wanted = opinions.iter().map(|opinion| opinion[place]).sum::<f32>() / opinions.len() as f32;
        }
    });
    fit(&instances, seed).as_flattened().to_vec()
}

fn fit(instances: &[Instance], seed: u64) -> Rows {
    let mut instances: Vec<&Instance> = instances.iter().collect();
    let mut random = fastrand::Rng::with_seed(seed);
    let mut weights: Rows = std::array::from_fn(|_| std::array::from_fn(|_| (random.f32() - 0.5) * 0.3));
    let (mut means, mut squares) = ([0.0; NETWORK_WEIGHTS], [0.1; NETWORK_WEIGHTS]);

    let (steps, mut step) = (EPOCHS * instances.len().div_ceil(BATCH), 0);
    for _ in 0..EPOCHS {
        random.shuffle(&mut instances);
        for batch in instances.chunks(BATCH) {
            let mut gradient: Rows = [[0.0; HIDDEN]; INPUTS + 2];
            batch.iter().for_each(|instance| add_gradient(&weights, instance, &mut gradient));
            let rate = RATE * (1.0 - step as f32 / steps as f32);
            step += 1;
            let moments = means.iter_mut().zip(&mut squares);
            for ((weight, gradient), (mean, square)) in
                weights.as_flattened_mut().iter_mut().zip(gradient.as_flattened()).zip(moments)
            {
                // The constants keep the moments of dead units from becoming subnormal, which is slow.
                *mean += 0.1 * (gradient + 1e-9 - *mean);
                *square += 0.002 * (gradient * gradient + 1e-9 - *square);
                *weight -= rate * (*mean / f32::sqrt(*square) + DECAY * *weight);
            }
        }
    }
    weights
}
