//! Writes a language's vocabulary.

use anyhow::Result;
use linker_core::bundle::{RawSection, Vocabulary, WORD_VECTORS_SECTION, WordFacts};
use rustc_hash::FxHashMap;

use super::Dense;
use super::quantise::quantise;

pub struct Word<'a> {
    pub key: &'a str,
    pub idf: f32,
    pub vector: Dense,
    /// The key of the word that stands for its inflections and derivations.
    pub family: &'a str,
}

pub fn write(mut words: Vec<Word>, subspaces: u8) -> Result<Vec<RawSection>> {
    words.sort_unstable_by_key(|word| word.key);
    let mut families: FxHashMap<&str, u32> = FxHashMap::default();
    let facts = words.iter().zip(0..).map(|(word, row)| {
        (word.key, WordFacts { idf: word.idf, family: *families.entry(word.family).or_insert(row) })
    });
    let mut sections = Vec::from(Vocabulary::write(facts)?);
    let vectors: Vec<Dense> = words.iter().map(|word| word.vector).collect();
    sections.push((WORD_VECTORS_SECTION.into(), quantise(&vectors, &[(words.len(), subspaces)])));
    Ok(sections)
}

/// The form of an English word that its inflections share, if `is_word` knows one.
pub fn english_stem(word: &str, is_word: impl Fn(&str) -> bool) -> Option<String> {
    const ENDINGS: [(&str, &str); 9] = [
        ("ies", "y"),
        ("s", ""),
        ("es", ""),
        ("ied", "y"),
        ("ed", "e"),
        ("ed", ""),
        ("ing", "e"),
        ("ing", ""),
        ("men", "man"),
    ];
    let stems =
        ENDINGS.iter().filter_map(|(ending, base)| Some(format!("{}{base}", word.strip_suffix(ending)?)));
    stems.into_iter().find(|stem| stem.len() > 2 && is_word(stem))
}
