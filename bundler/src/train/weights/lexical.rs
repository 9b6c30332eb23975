//! Trains the mention model with AdaGrad, marginalising over the latent query (Shahbazi et al., eq. 3).

use linker_core::Passage;
use linker_core::candidates::LEXICAL_FEATURES;
use linker_core::ilp::NIL;
use linker_core::math::{exp, log_sum_exp};
use linker_core::vector::{add, dot};

use super::Gold;

const EPOCHS: usize = 3;
const RATE: f32 = 0.15;

/// One distinct mention: the features of each query and entity, and whether the entity is right.
pub(super) struct Instance(Vec<([f32; LEXICAL_FEATURES], bool)>);

pub(super) fn instances(passage: &Passage, gold: &Gold) -> Vec<Instance> {
    let candidates = passage.candidates;
    let mut seen = vec![false; candidates.groups.len()];
    let labelled = gold.iter().zip(&candidates.group_of).filter_map(|(&gold, &group)| Some((gold?, group)));
    let firsts = labelled.filter(|&(_, group)| !std::mem::replace(&mut seen[group], true));
    let instance = |(gold, group): (u32, usize)| {
        let group = &candidates.groups[group];
        let hits = candidates.hits[group.hits.clone()]
            .iter()
            .map(|hit| (hit.features(group), hit.posting.entity == gold));
        Instance(hits.chain([([0.0; LEXICAL_FEATURES], gold == NIL)]).collect())
    };
    firsts.map(instance).filter(|instance| instance.0.len() > 1).collect()
}

pub(super) fn train(mut instances: Vec<Instance>, seed: u64) -> Vec<f32> {
    let (mut weights, mut squares) = ([0.0; LEXICAL_FEATURES], [1.0; LEXICAL_FEATURES]);
    let mut random = fastrand::Rng::with_seed(seed);
    for _ in 0..EPOCHS {
        random.shuffle(&mut instances);
        for Instance(hits) in &instances {
            let scores: Vec<f32> = hits.iter().map(|(features, _)| dot(features, &weights)).collect();
            let total = log_sum_exp(scores.iter().copied());
            let gold_total =
                log_sum_exp(scores.iter().zip(hits).filter(|(_, hit)| hit.1).map(|(&score, _)| score));
            let mut gradient = [0.0; LEXICAL_FEATURES];
            for ((features, is_gold), score) in hits.iter().zip(scores) {
                let error = if *is_gold { exp(score - gold_total) } else { 0.0 } - exp(score - total);
                add(&mut gradient, features, error);
            }
            for ((weight, square), gradient) in weights.iter_mut().zip(&mut squares).zip(gradient) {
                *square += gradient * gradient;
                *weight += RATE * gradient / f32::sqrt(*square);
            }
        }
    }
    weights.into()
}
