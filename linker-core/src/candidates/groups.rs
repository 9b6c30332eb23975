//! Groups the mentions of a passage that are spelt alike, so that each name is looked up once.

use std::ops::Range;

use super::{Candidates, Tie, TieKind, is_company_suffix};
use crate::bundle::{Class, Facts, Posting, Usage};
use crate::linker::Reading;
use crate::mentions::Span;
use crate::tags::TYPES;
use crate::text::{Casing, Shape};

/// The mentions of a passage that are spelt and pinned alike, which share their candidates.
#[derive(Clone, Debug)]
pub struct Group {
    /// Its first span, and how many it has.
    pub first: usize,
    pub size: f32,
    pub is_name: bool,
    pub is_context: bool,
    pub is_acronym: bool,
    /// It has several words.
    pub is_phrase: bool,
    /// It ends in "Inc." or the like.
    pub has_legal_form: bool,
    /// Means over the spans.
    pub capital: f32,
    pub types: [f32; TYPES],
    pub usage: Usage,
    /// Longer names of the text that it may be short for.
    pub ties: [Option<Tie>; 2],
    pub hits: Range<usize>,
    /// The likeliest first.
    pub candidates: Range<usize>,
    /// ln Σ exp of the mention model's scores, NIL's 0 among them.
    pub lexical_total: f32,
    /// The first guess's probability of NIL.
    pub nil: f32,
}

impl Candidates {
    pub(super) fn group(&mut self, reading: &Reading, spans: &[Span]) {
        self.group_of.clear();
        self.groups.clear();
        self.by_spelling.clear();
        self.by_spelling.reserve(spans.len());
        self.groups.reserve(spans.len());
        for (first, span) in spans.iter().enumerate() {
            let index = *self
                .by_spelling
                .entry((span.hash, span.is_name, span.favourite))
                .or_insert(self.groups.len());
            if index == self.groups.len() {
                let sentence = &reading.document.sentences[span.sentence];
                self.groups.push(Group {
                    first,
                    size: 0.0,
                    is_name: span.is_name,
                    is_context: span.is_context(),
                    is_acronym: sentence.casing != Casing::Upper
                        && reading.document.word(span.tokens.start).shape == Shape::Upper
                        && span.tokens.len() == 1,
                    has_legal_form: span.tokens.len() > 1
                        && is_company_suffix(reading.document.key(span.tokens.end - 1)),
                    is_phrase: span.tokens.len() > 1,
                    capital: 0.0,
                    types: [0.0; TYPES],
                    usage: span.entry.map(|(_, usage)| usage).unwrap_or_default(),
                    ties: [None; 2],
                    hits: 0..0,
                    candidates: 0..0,
                    lexical_total: 0.0,
                    nil: 1.0,
                });
            }
            let group = &mut self.groups[index];
            group.size += 1.0;
            group.capital += (span.capital - group.capital) / group.size;
            group
                .types
                .iter_mut()
                .zip(span.types)
                .for_each(|(mean, share)| *mean += (share - *mean) / group.size);
            self.group_of.push(index);
        }
    }
}

impl Group {
    /// After an unknown person's full name, a part of it is that person, however famous a namesake may be.
    pub(super) fn is_taken_by_unknown(&self, namesake: &Facts) -> bool {
        let is_unknown =
            |tie: &Tie| matches!(tie.kind, TieKind::Surname | TieKind::FirstName) && tie.nil > 0.5;
        self.ties[0].as_ref().is_some_and(is_unknown)
            && (namesake.class == Class::Per || self.types[Class::Per as usize] > 0.5)
    }

    /// A posting's links, smoothed, with those in the mention's own case counting most.
    pub(super) fn links(&self, posting: &Posting) -> f32 {
        let (capital, lower) = (posting.capital_links.count(), posting.lower_links.count());
        0.3 + capital * (0.05 + self.capital) + lower * (1.05 - self.capital)
    }

    /// The tagger's probability that the mention is of an entity's class.
    pub fn type_agreement(&self, types: &[f32; TYPES], class: Class) -> f32 {
        match class {
            _ if !self.is_name => f32::from(class == Class::Concept),
            Class::Concept => types[Class::Misc as usize],
            Class::Unknown => 0.3,
            Class::Gpe | Class::Loc | Class::Fac => {
                0.5 * (types[class as usize] + types[2..5].iter().sum::<f32>())
            }
            _ => types[class as usize],
        }
    }
}
