//! Scores the user's own entities. They have no counts for the network to read, so each starts ahead of its
//! best rival from Wikipedia, and loses only where the text suits that rival clearly better.

use super::inputs::COSINE_SCALE;
use super::{Choice, Predicate};
use crate::candidates::Candidate;
use crate::own::FIRST_OWN_ID;
use crate::vector::Vector;

/// In nats.
const ADVANTAGE: f32 = 4.0;
const CONTEXT_WEIGHT: f32 = 30.0;
/// A rival that suits the text no better than this has no claim.
const CHANCE_FIT: f32 = 0.2;
/// A description this near to an article describes the same thing.
const SAME_THING: f32 = 0.6;

/// Sets the learned score of the own entities among one mention's choices.
pub(super) fn score(choices: &mut [Choice], candidates: &[Candidate]) {
    let is_own = |place: &usize| candidates[*place].entity() >= FIRST_OWN_ID;
    let fit =
        |choice: &Choice| (choice[Predicate::Sentence] + choice[Predicate::Document]) / (2.0 * COSINE_SCALE);
    for own in (0..choices.len()).filter(is_own) {
        let rivals =
            (0..choices.len()).filter(|place| !is_own(place) && !candidates[*place].hit.query.is_loose());
        let rival =
            rivals.max_by(|&a, &b| choices[a][Predicate::Learned].total_cmp(&choices[b][Predicate::Learned]));
        let (vector, best) =
            (&candidates[own].vector, rival.map_or(0.0, |rival| choices[rival][Predicate::Learned]));
        let other_thing = rival.filter(|&rival| {
            *vector != Vector::ZERO && vector.cosine(&candidates[rival].vector) < SAME_THING && best > 0.0
        });
        let behind =
            other_thing.map_or(0.0, |rival| fit(&choices[rival]) - fit(&choices[own]).max(CHANCE_FIT));
        choices[own].features[Predicate::Learned as usize] =
            best.max(0.0) + ADVANTAGE - CONTEXT_WEIGHT * behind.max(0.0);
    }
}
