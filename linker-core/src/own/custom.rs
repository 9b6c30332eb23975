//! The user's entities and block list, ready for linking.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::names::Names;
use crate::bundle::{Class, Facts, WordFacts};
use crate::text::{Document, hash};
use crate::vector::{Sum, Vector};
use crate::{Linker, OwnEntity};

/// Above every bundle's ids.
pub(crate) const FIRST_OWN_ID: u32 = 1 << 24;

#[derive(Default)]
pub(crate) struct Custom {
    entities: Vec<(OwnEntity, Vector)>,
    names: Names,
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
                    .for_each(|tables| custom.names.add(&Document::new(name, tables.segmenter()), id));
            }
            custom.titles.entry(hash(&entity.name)).or_insert(id);
            let vector = embed(linker, &entity.description);
            custom.entities.push((entity, vector));
        }
        custom
    }

    /// The user's names in a text, in order, longest first where they overlap.
    pub fn find(&self, document: &Document) -> Vec<Range<usize>> {
        self.names.find(document)
    }

    #[inline]
    pub fn named(&self, hash: u64) -> &[u32] {
        self.names.entities(hash)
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
