//! The first guess, from the mention model and the passage's words.

use super::{Candidate, Candidates};
use crate::features::Words;
use crate::ilp::NIL;
use crate::linker::Reading;
use crate::math::{exp, log_sum_exp};
use crate::mentions::Span;
use crate::vector::Vector;

/// The most candidates whose vectors are read, and how many nats below the best one they may be.
pub(super) const MOST_CANDIDATES: usize = 10;
const LEXICAL_BEAM: f32 = 7.0;
/// The weight of the passage's words in the first guess.
const TOPIC_WEIGHT: f32 = 7.0;
const TYPICAL_TOPIC: f32 = 0.25;
/// The same bounds after the first guess.
const MOST_FINALISTS: usize = 6;
const FINAL_BEAM: f32 = 6.5;

impl Candidates {
    /// Marginalises the mention model over the queries, and keeps the candidates that suit the passage.
    pub(super) fn guess(&mut self, reading: &Reading, span: &Span, index: usize, words: &Words) {
        let Self { groups, hits, all, scored, .. } = self;
        let (group, linker) = (&mut groups[index], reading.linker);
        scored.clear();
        for place in group.hits.clone() {
            let score = hits[place].score(group, &linker.weights.lexical);
            match scored.iter_mut().find(|known| hits[known.0].posting.entity == hits[place].posting.entity) {
                Some(known) => {
                    let best = if score > known.1 { (place, score) } else { (known.0, known.1) };
                    *known = (best.0, best.1, log_sum_exp([known.2, score].into_iter()));
                }
                None => scored.push((place, score, score)),
            }
        }
        group.lexical_total = log_sum_exp(scored.iter().map(|known| known.2).chain([0.0]));
        let own = linker.custom.named(span.hash);
        let is_users = |entity: u32| span.favourite == Some(entity) || own.contains(&entity);
        let kept = shortlist(
            scored,
            (MOST_CANDIDATES, LEXICAL_BEAM),
            |known| known.2,
            |known| is_users(hits[known.0].posting.entity),
        );

        let start = all.len();
        let topic = if scored.is_empty() {
            Vector::ZERO
        } else {
            words.passage_without(&reading.document, span.tokens.clone())
        };
        for &(place, _, lexical) in &scored[..kept] {
            let entity = hits[place].posting.entity;
            let vector = linker.custom.vector(entity).unwrap_or_else(|| linker.entity_vectors.get(entity));
            let guesses = group.ties.iter().flatten().flat_map(|tie| tie.guesses);
            let inherited =
                guesses.filter(|guess| guess.0 == entity).fold(0.0, |best, guess| guess.1.max(best));
            let topic = vector.cosine(&topic);
            let lift = if vector == Vector::ZERO { 0.0 } else { topic - TYPICAL_TOPIC };
            let guess = lexical + TOPIC_WEIGHT * words.strength * lift;
            all.push(Candidate { hit: hits[place], lexical, inherited, vector, topic, guess });
        }
        let finalists = shortlist(
            &mut all[start..],
            (MOST_FINALISTS, FINAL_BEAM),
            |candidate| candidate.guess,
            |candidate| is_users(candidate.entity()),
        );
        all.truncate(start + finalists);
        let total = log_sum_exp(all[start..].iter().map(|candidate| candidate.guess).chain([0.0]));
        for candidate in &mut all[start..] {
            candidate.guess = span
                .favourite
                .map_or(exp(candidate.guess - total), |pinned| f32::from(pinned == candidate.entity()));
        }
        if span.favourite.is_some() {
            sort_by_falling(&mut all[start..], |candidate| candidate.guess);
        }
        group.nil = span.favourite.map_or(exp(-total), |pinned| f32::from(pinned == NIL));
        group.candidates = start..all.len();
    }
}

/// Moves to the front the `most` best within `beam` of the best, then any other that the user pinned or
/// listed, and tells how many that makes.
fn shortlist<T>(
    items: &mut [T],
    (most, beam): (usize, f32),
    score: impl Fn(&T) -> f32,
    is_users: impl Fn(&T) -> bool,
) -> usize {
    sort_by_falling(items, &score);
    let best = items.iter().take(most).take_while(|item| score(item) > score(&items[0]) - beam).count();
    let mut kept = best;
    for place in best..items.len() {
        if is_users(&items[place]) {
            items.swap(kept, place);
            kept += 1;
        }
    }
    kept
}

/// An insertion sort: the lists are short and nearly in order, and it is stable.
pub(crate) fn sort_by_falling<T>(items: &mut [T], score: impl Fn(&T) -> f32) {
    for end in 1..items.len() {
        let place = items[..end]
            .iter()
            .rposition(|item| score(item) >= score(&items[end]))
            .map_or(0, |place| place + 1);
        if place < end {
            items[place..=end].rotate_right(1);
        }
    }
}
