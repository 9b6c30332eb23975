//! The user's entities and block list, ready for linking.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::bundle::{Class, Facts, WordFacts};
use crate::mentions::{phrase_hash, without_outer_marks};
use crate::text::{Casing, Document, Shape, hash};
use crate::vector::{Sum, Vector};
use crate::{Linker, OwnEntity};

/// Above every bundle's ids.
pub(crate) const FIRST_OWN_ID: u32 = 1 << 24;

/// Entities that share a name beyond this many are not offered for it.
const MOST_NAMESAKES: usize = 4;

#[derive(Default)]
pub(crate) struct Custom {
    entities: Vec<(OwnEntity, Vector)>,
    /// By the hash of a name: its entities, and whether it must be capitalised.
    names: FxHashMap<u64, (Vec<u32>, bool)>,
    /// By the hash of a first word, the most tokens of a name that starts with it.
    openings: FxHashMap<u64, usize>,
    /// By the hash of a title, the first entity that has it.
    titles: FxHashMap<u64, u32>,
    /// Sorted.
    blocked: Vec<u32>,
}

impl Custom {
    pub fn new(linker: &Linker, entities: Vec<OwnEntity>, blocked: &[String]) -> Self {
        let mut custom = Self {
            blocked: blocked.iter().filter_map(|title| linker.article_titled(title)).collect(),
            ..Self::default()
        };
        custom.blocked.sort_unstable();
        for (entity, id) in entities.into_iter().zip(FIRST_OWN_ID..) {
            for name in entity.aliases.iter().chain([&entity.name]) {
                linker
                    .languages
                    .iter()
                    .for_each(|tables| custom.add_name(&Document::new(name, tables.segmenter()), id));
            }
            custom.titles.entry(hash(&entity.name)).or_insert(id);
            let vector = embed(linker, &entity.description);
            custom.entities.push((entity, vector));
        }
        custom
    }

    fn add_name(&mut self, name: &Document, id: u32) {
        let mut words = (0..name.tokens.len()).map(|token| name.word(token)).filter(|word| !word.silent);
        let Some(first) = words.next() else { return };
        // "Mercury" is not the word "mercury", while "acme cloud" can only be one thing.
        let needs_capital = first.shape.is_capitalised() && words.next().is_none();
        // "@acme" is found whole, and then looked up as "acme".
        for tokens in [0..name.tokens.len(), without_outer_marks(name, 0..name.tokens.len())] {
            let (ids, capital) = self.names.entry(phrase_hash(name, tokens)).or_insert((Vec::new(), true));
            *capital &= needs_capital;
            if !ids.contains(&id) && ids.len() < MOST_NAMESAKES {
                ids.push(id);
            }
        }
        let longest = self.openings.entry(first.hash).or_default();
        // The text may have a hyphen where the name has a space.
        *longest = (*longest).max(2 * name.tokens.len() - 1).min(32);
    }

    /// The user's names in a text, in order, longest first where they overlap.
    pub fn find(&self, document: &Document) -> Vec<Range<usize>> {
        let mut found: Vec<Range<usize>> = Vec::new();
        for sentence in document.sentences.iter().filter(|_| !self.names.is_empty()) {
            for start in sentence.tokens.clone() {
                let word = document.word(start);
                let Some(&longest) = self
                    .openings
                    .get(&word.hash)
                    .filter(|_| found.last().is_none_or(|last| last.end <= start))
                else {
                    continue;
                };
                let may_be_capital = word.shape != Shape::Lower || sentence.casing == Casing::Lower;
                let is_name = |end: &usize| {
                    let name = self.names.get(&phrase_hash(document, start..*end));
                    !document.word(end - 1).silent
                        && name.is_some_and(|&(_, capital)| may_be_capital || !capital)
                };
                found.extend(
                    (start + 1..=sentence.tokens.end.min(start + longest))
                        .rev()
                        .find(is_name)
                        .map(|end| start..end),
                );
            }
        }
        found
    }

    #[inline]
    pub fn named(&self, hash: u64) -> &[u32] {
        self.names.get(&hash).map_or(&[], |(ids, _)| ids)
    }

    pub fn titled(&self, title: &str) -> Option<u32> {
        self.titles.get(&hash(title)).copied()
    }

    #[inline]
    fn get(&self, id: u32) -> Option<&(OwnEntity, Vector)> {
        self.entities.get(id.checked_sub(FIRST_OWN_ID)? as usize)
    }

    pub fn entity(&self, id: u32) -> Option<&OwnEntity> {
        self.get(id).map(|(entity, _)| entity)
    }

    #[inline]
    pub fn vector(&self, id: u32) -> Option<Vector> {
        self.get(id).map(|&(_, vector)| vector)
    }

    pub fn facts(&self, id: u32) -> Facts {
        let entity_type = self.entity(id).and_then(|entity| entity.entity_type);
        Facts { class: entity_type.map_or(Class::Unknown, Class::from), ..Facts::default() }
    }

    pub fn blocked(&self) -> &[u32] {
        &self.blocked
    }
}

/// Places a description in the vector space, by the mean of its words.
fn embed(linker: &Linker, description: &str) -> Vector {
    let loaded: Vec<_> = linker.languages.iter().map(|tables| tables.language).collect();
    let tables =
        linker.tables_of(crate::language::detect(description, &loaded)).unwrap_or(&linker.languages[0]);
    let (document, vocabulary) = (Document::new(description, tables.segmenter()), &tables.vocabulary);
    let mut sum = Sum::default();
    for row in document.words.iter().filter_map(|word| vocabulary.row(document.word_key(word))) {
        sum.add(&vocabulary.vectors.get(row), WordFacts::weight(vocabulary.facts(row).idf));
    }
    sum.direction().0
}
