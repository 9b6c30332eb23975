//! The gradients of each head's scores. A label that admits several answers trains their summed probability.

use linker_core::math;
use linker_core::tags::layout::*;
use linker_core::tags::{Attachment, ByPlace, Lattice, Relation, place_weights};

use crate::train::tagger::data::{Gold, NameLabel, NominalLabel, names};

/// Names matter most, so the other tasks pull less on the shared encoder.
const SYNTAX_WEIGHT: f32 = 0.5;
const POS_WEIGHT: f32 = 0.7;
const GATE_WEIGHT: f32 = 0.5;

fn logistic(score: f32, truth: bool) -> f32 {
    math::sigmoid(score.clamp(-20.0, 20.0)) - f32::from(truth)
}

fn soft_max(scores: &[f32], admits: impl Fn(usize) -> bool, weight: f32, gradients: &mut [f32]) {
    let top = scores.iter().copied().fold(f32::MIN, f32::max);
    let (mut weights, mut all, mut admitted) = ([0.0; TOKEN_OUTPUT], 0.0, 0.0);
    for (index, score) in scores.iter().enumerate() {
        weights[index] = math::exp((score - top).max(-25.0));
        all += weights[index];
        admitted += weights[index] * f32::from(admits(index));
    }
    for (index, gradient) in gradients.iter_mut().enumerate() {
        *gradient += weight * weights[index] * (1.0 / all - f32::from(admits(index)) / admitted);
    }
}

pub fn token(gold: &Gold, scores: &[f32], gradients: &mut [f32]) {
    if let Some(pos) = gold.pos {
        soft_max(&scores[POS_SCORES], |index| index == pos as usize, POS_WEIGHT, &mut gradients[POS_SCORES]);
    }
    if gold.name != NameLabel::Unknown {
        gradients[IN_NAME_SCORE] = GATE_WEIGHT * logistic(scores[IN_NAME_SCORE], gold.name.is_in_name());
    }
}

pub fn noun(gold: &Gold, scores: &[f32], gradients: &mut [f32]) {
    if let Some((relations, attachment)) = gold.syntax {
        for (relation, at) in Relation::ALL.into_iter().zip(RELATION_SCORES) {
            gradients[at] = SYNTAX_WEIGHT * logistic(scores[at], relations.has(relation));
        }
        let admits = |index: usize| Attachment::ALL[index] == attachment;
        soft_max(&scores[ATTACHMENT_SCORES], admits, SYNTAX_WEIGHT, &mut gradients[ATTACHMENT_SCORES]);
    }
    if gold.nominal != NominalLabel::Unknown {
        gradients[NOMINAL_SCORE] = logistic(scores[NOMINAL_SCORE], gold.nominal != NominalLabel::No);
    }
    if let NominalLabel::Yes(types) = gold.nominal {
        let admits = |index| types.admits(index);
        soft_max(&scores[NOMINAL_TYPE_SCORES], admits, SYNTAX_WEIGHT, &mut gradients[NOMINAL_TYPE_SCORES]);
    }
}

/// For one run of tokens: the marginals of all paths, less those of the paths that fit the labels.
pub fn name_run(gold: &[Gold], scores: &[f32], gradients: &mut [f32], [all, fitting]: &mut [Lattice; 2]) {
    let (scores, gradients) =
        (scores.as_chunks::<NAME_OUTPUT>().0, gradients.as_chunks_mut::<NAME_OUTPUT>().0);
    let weights: Vec<ByPlace> = scores
        .iter()
        .map(|scores| place_weights(std::array::from_fn(|place| scores[PLACE_SCORES][place])))
        .collect();
    all.fill(weights.iter().copied());
    fitting.fill(weights.iter().zip(gold).map(|(&weights @ [first, inner, last, only, outside], gold)| {
        match gold.name {
            NameLabel::Unknown => weights,
            NameLabel::Outside => [0.0, 0.0, 0.0, 0.0, outside],
            NameLabel::Begins(_) => [first, 0.0, 0.0, only, 0.0],
            NameLabel::Continues => [0.0, inner, last, 0.0, 0.0],
        }
    }));
    for (token, gradients) in gradients.iter_mut().enumerate() {
        let (all, fitting) = (all.marginals(token), fitting.marginals(token));
        for (place, gradient) in gradients[PLACE_SCORES].iter_mut().enumerate() {
            *gradient = all[place] - fitting[place];
        }
    }

    for (tokens, types) in names(gold) {
        let share = 1.0 / tokens.len() as f32;
        let mean: [f32; NAME_TYPE_SCORES.end - NAME_TYPE_SCORES.start] = std::array::from_fn(|index| {
            scores[tokens.clone()].iter().map(|scores| share * scores[NAME_TYPE_SCORES][index]).sum()
        });
        for gradients in &mut gradients[tokens] {
            soft_max(&mean, |index| types.admits(index), share, &mut gradients[NAME_TYPE_SCORES]);
        }
    }
}
