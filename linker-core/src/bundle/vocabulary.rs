//! The words and mentions of a language that have a vector.

use bytes::Bytes;

use super::{Bundle, Trie, Vectors, WORD_VECTORS_SECTION, touch};
use crate::Error;

const WORDS_SECTION: &str = "words";
const WORD_FACTS_SECTION: &str = "word-facts";
const STEPS_PER_NAT: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WordFacts {
    /// Inverse document frequency, in nats.
    pub idf: f32,
    /// The row of the word that stands for this one's inflections and derivations.
    pub family: u32,
}

impl WordFacts {
    /// How much a word counts in a context. The commonest words do not count at all.
    #[inline]
    pub fn weight(idf: f32) -> f32 {
        (idf.min(6.0) - 1.25).max(0.0)
    }
}

/// Rows are in key order. Mentions of several words have rows too, under their phrase keys.
pub struct Vocabulary {
    pub(crate) words: Trie,
    /// For each row the idf, and the family as a 24-bit offset from the row.
    facts: Bytes,
    pub vectors: Vectors,
}

impl Vocabulary {
    pub fn open(bundle: &Bundle) -> Result<Self, Error> {
        Ok(Self {
            words: Trie::open(WORDS_SECTION, bundle.section(WORDS_SECTION)?.clone())?,
            facts: bundle.section(WORD_FACTS_SECTION)?.clone(),
            vectors: Vectors::open(bundle, WORD_VECTORS_SECTION)?,
        })
    }

    #[inline]
    pub fn row(&self, key: &str) -> Option<u32> {
        self.words.get(key.as_bytes())
    }

    /// The rows of many keys, which is faster than asking for each.
    pub fn rows<'k>(&self, keys: impl Iterator<Item = &'k [u8]>) -> Vec<Option<u32>> {
        let rows: Vec<_> =
            self.words.advance_each(keys).into_iter().map(|end| self.words.value(end?)).collect();
        touch(rows.iter().map(|row| self.facts.get(row.unwrap_or(0) as usize * 4)));
        self.vectors.prepare(rows.iter().map(|row| row.unwrap_or(0)));
        rows
    }

    #[inline]
    pub fn facts(&self, row: u32) -> WordFacts {
        let bytes = self.facts.as_chunks().0.get(row as usize).copied().unwrap_or_default();
        let family = row.wrapping_add_signed(i32::from_le_bytes(bytes) >> 8);
        WordFacts { idf: f32::from(bytes[0]) / STEPS_PER_NAT, family }
    }

    /// Writes the sections other than the vectors, from words in key order.
    #[cfg(feature = "write")]
    pub fn write<'a>(
        words: impl Iterator<Item = (&'a str, WordFacts)>,
    ) -> Result<[super::RawSection; 2], fst::Error> {
        let (mut keys, mut rows) = (fst::MapBuilder::memory(), Vec::new());
        for (row, (key, facts)) in words.enumerate() {
            keys.insert(key, row as u64)?;
            let idf = (facts.idf * STEPS_PER_NAT + 0.5) as u8;
            rows.extend(((facts.family as i32 - row as i32) << 8 | i32::from(idf)).to_le_bytes());
        }
        Ok([(WORDS_SECTION.into(), keys.into_inner()?), (WORD_FACTS_SECTION.into(), rows)])
    }
}
