//! Chooses names from the scores of each run of tokens that may hold some.

use super::layer::to_float;
use super::layout::{NAME_TYPE_SCORES, PLACE_SCORES};
use super::{ByPlace, Lattice, Name, Place, TYPES, Tags, place_weights};
use crate::EntityType;

/// A span this likely is a name, unless a likelier one overlaps it.
const LEAST_FOR_NAME: f32 = 0.3;
const LEAST_FOR_OTHER: f32 = 0.05;

pub(super) fn likeliest_type(scores: &[f32; TYPES]) -> EntityType {
    let better = |a: EntityType, b: EntityType| if scores[b as usize] > scores[a as usize] { b } else { a };
    EntityType::ALL.into_iter().fold(EntityType::Per, better)
}

#[derive(Default)]
pub(super) struct NameDecoder {
    run: Vec<ByPlace>,
    lattice: Lattice,
    spans: Vec<Name>,
}

impl NameDecoder {
    /// Takes the name head's scores for the run's next token.
    pub fn push(&mut self, token: usize, scores: &[i16], tags: &mut Tags) {
        self.run.push(place_weights(std::array::from_fn(|place| to_float(scores[PLACE_SCORES][place]))));
        tags.evidence[token].type_scores =
            std::array::from_fn(|index| to_float(scores[NAME_TYPE_SCORES][index]));
    }

    #[inline]
    pub fn is_in_run(&self) -> bool {
        !self.run.is_empty()
    }

    /// Ends the run, if there is one, before this token.
    #[inline]
    pub fn end_run(&mut self, end: usize, tags: &mut Tags) {
        if self.is_in_run() {
            self.decode(end - self.run.len(), tags);
        }
    }

    fn decode(&mut self, start: usize, tags: &mut Tags) {
        let evidence = &mut tags.evidence[start..start + self.run.len()];
        self.lattice.fill(self.run.drain(..));
        for (index, token) in evidence.iter_mut().enumerate() {
            token.inside = (1.0 - self.lattice.marginals(index)[Place::Outside as usize]).max(0.0);
        }
        self.lattice.for_each_span(LEAST_FOR_OTHER, |span, confidence| {
            let tokens = start + span.start..start + span.end;
            let entity_type = likeliest_type(&tags.type_scores(tokens.clone()));
            self.spans.push(Name { tokens, entity_type, confidence });
        });

        for span in self.spans.drain(..) {
            let rival = tags.names.last().filter(|name| name.tokens.end > span.tokens.start);
            if span.confidence <= rival.map_or(LEAST_FOR_NAME, |rival| rival.confidence) {
                tags.other_names.push(span);
                continue;
            }
            if let Some(beaten) = rival.is_some().then(|| tags.names.pop()).flatten() {
                let at = tags.other_names.partition_point(|other| other.tokens.start <= beaten.tokens.start);
                tags.other_names.insert(at, beaten);
            }
            tags.names.push(span);
        }
    }
}
