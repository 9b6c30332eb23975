//! Candidate entities for each distinct mention of a passage, and a first guess among them.

mod antecedents;
mod foreign;
mod groups;
mod guess;
mod hits;
mod mention_model;
mod queries;
mod respelling;
mod rewording;
mod tail;

pub(crate) use antecedents::Antecedents;
pub use antecedents::{Tie, TieKind};
pub use groups::Group;
pub(crate) use guess::sort_by_falling;
pub use mention_model::{Hit, LEXICAL_FEATURES};
pub(crate) use queries::trim;
pub use queries::{Query, is_company_suffix};
use rustc_hash::FxHashMap;

use crate::features::Words;
use crate::linker::Reading;
use crate::mentions::Span;
use crate::vector::Vector;

#[derive(Clone, Debug)]
pub struct Candidate {
    /// The query that finds it best.
    pub hit: Hit,
    /// ln s_l before it is normalised (Shahbazi et al., eq. 3).
    pub lexical: f32,
    /// Its probability for a longer name that this one is tied to.
    pub inherited: f32,
    pub vector: Vector,
    /// The cosine with the passage's other words.
    pub topic: f32,
    /// The first guess's probability.
    pub guess: f32,
}

#[derive(Default)]
pub struct Candidates {
    /// For each span.
    pub group_of: Vec<usize>,
    pub groups: Vec<Group>,
    pub hits: Vec<Hit>,
    pub all: Vec<Candidate>,
    by_spelling: FxHashMap<(u64, bool, Option<u32>), usize>,
    /// Scratch: each entity's best hit, that hit's score, and the sum over its queries.
    scored: Vec<(usize, f32, f32)>,
    key: String,
    themes: foreign::Themes,
    renderings: foreign::Renderings,
}

impl Candidate {
    pub fn entity(&self) -> u32 {
        self.hit.posting.entity
    }
}

impl Candidates {
    pub fn of(&self, group: &Group) -> &[Candidate] {
        &self.all[group.candidates.clone()]
    }

    pub(crate) fn find(
        &mut self,
        reading: &Reading,
        spans: &[Span],
        words: &Words,
        antecedents: &mut Antecedents,
        blocked: &[u32],
    ) {
        self.group(reading, spans);
        self.themes.find(reading, spans, &self.groups);
        self.hits.clear();
        self.all.clear();
        self.hits.reserve(6 * self.groups.len());
        self.all.reserve(4 * self.groups.len());
        // Longer names first, so that their short forms can inherit from them.
        for lengths in [3..usize::MAX, 2..3, 0..2] {
            for index in 0..self.groups.len() {
                let span = &spans[self.groups[index].first];
                if lengths.contains(&antecedents::parts(&reading.document, span)) {
                    self.groups[index].ties = antecedents.of(&reading.document, span, &self.groups[index]);
                    self.look_up(reading, span, index, words, blocked);
                    self.guess(reading, span, index, words);
                    let group = &self.groups[index];
                    antecedents.add(reading, span, group, self.of(group));
                }
            }
        }
    }
}
