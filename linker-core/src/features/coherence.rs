//! The second pass: the first guesses for the other mentions are the context for each candidate.

use super::attention::window;
use crate::bundle::{Class, Entities, Facts, origin, qualifier_code, trait_of};
use crate::candidates::{Candidate, Candidates};
use crate::text::hash;
use crate::vector::{Sum, Vector};

/// A candidate is compared one by one with the entities of this many distinct mentions around it.
const WINDOW: usize = 20;
const LEAST_GUESS: f32 = 0.4;
const CONCEPT_WEIGHT: f32 = 0.6;

/// A group's first guess.
#[derive(Clone, Copy)]
pub(super) struct Guess {
    pub entity: u32,
    pub facts: Facts,
    pub vector: Vector,
    pub probability: f32,
    weight: f32,
}

#[derive(Default)]
pub(super) struct Coherence {
    /// For each group that is context and has a likely entity.
    pub guesses: Vec<Option<Guess>>,
    confident: Vec<usize>,
    total: Sum,
    /// The qualifier codes of places that the passage names in other words: "Dutch", "Calif."
    pub places: Vec<u16>,
    /// The share of the guesses that are sports teams.
    pub teams: f32,
}

/// The entities of all the other groups.
pub(super) struct Others {
    vector: Vector,
    pub length: f32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Relatedness {
    /// The cosine with all the other entities together, and with the nearest three.
    pub overall: f32,
    pub nearest: [f32; 3],
    /// The probability that another mention names this very entity.
    pub repeated: f32,
}

impl Coherence {
    pub fn compute(&mut self, entities: &Entities, candidates: &Candidates) {
        self.guesses.clear();
        self.places.clear();
        self.confident.clear();
        (self.total, self.teams) = (Sum::default(), 0.0);
        for (index, group) in candidates.groups.iter().enumerate() {
            let best = candidates.of(group).iter().find(|best| group.is_context && best.guess > LEAST_GUESS);
            self.guesses.push(best.map(|best| {
                // A short form would only count its long form twice.
                let novelty = (1.0 - best.inherited) * if group.is_name { 1.0 } else { CONCEPT_WEIGHT };
                let weight = best.guess * novelty * group.size.sqrt().sqrt();
                self.total.add(&best.vector, weight);
                self.teams += best.hit.has_trait(trait_of::TEAM);
                self.confident.push(index);
                if best.hit.facts.class == Class::Gpe
                    && best.hit.comes_from(origin::TITLE | origin::BASE_TITLE) == 0.0
                {
                    let title = entities.title(best.entity()).0.to_ascii_lowercase();
                    let last_word = title.split(" (").next().and_then(|name| name.rsplit(' ').next());
                    self.places.extend(last_word.map(|word| qualifier_code(hash(word))));
                }
                Guess {
                    entity: best.entity(),
                    facts: best.hit.facts,
                    vector: best.vector,
                    probability: best.guess * (1.0 - best.inherited),
                    weight,
                }
            }));
        }
        self.teams /= self.confident.len() as f32 + 2.0;
    }

    pub fn others(&self, group: usize) -> Others {
        let mut sum = self.total;
        if let Some(own) = &self.guesses[group] {
            sum.add(&own.vector, -own.weight);
        }
        let (vector, length) = sum.direction();
        Others { vector, length }
    }

    pub fn relatedness(&self, others: &Others, group: usize, candidate: &Candidate) -> Relatedness {
        let mut related =
            Relatedness { overall: others.vector.cosine(&candidate.vector), ..Relatedness::default() };
        let near = window(&self.confident, group, WINDOW).iter().filter(|&&other| other != group);
        for guess in near.filter_map(|&other| self.guesses[other].as_ref()) {
            if guess.entity == candidate.entity() {
                related.repeated = related.repeated.max(guess.probability);
                continue;
            }
            let mut similarity = guess.vector.cosine(&candidate.vector) * (0.5 + 0.5 * guess.probability);
            for best in &mut related.nearest {
                (*best, similarity) =
                    if similarity > *best { (similarity, *best) } else { (*best, similarity) };
            }
        }
        related
    }
}
