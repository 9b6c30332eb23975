//! Finds the names of the user's entities in a text.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::mentions::{phrase_hash, without_outer_marks};
use crate::text::{Casing, Document, Gap, Sentence, Shape};

/// Entities that share a name beyond this many are not offered for it.
const MOST_NAMESAKES: usize = 4;
const MOST_TOKENS: usize = 32;

#[derive(Default)]
pub(super) struct Names {
    by_hash: FxHashMap<u64, Name>,
    /// By the hash of a first word, the most tokens of a name that starts with it.
    openings: FxHashMap<u64, usize>,
}

#[derive(Default)]
struct Name {
    entities: Vec<u32>,
    may_be_lower_case: bool,
    /// The [`places`] where it has a stop, as in "Yahoo! Japan". Only there can it run across sentences.
    stops: u64,
}

impl Names {
    pub fn add(&mut self, text: &Document, entity: u32) {
        let all = 0..text.tokens.len();
        let mut words = all.clone().map(|token| text.word(token)).filter(|word| !word.silent);
        let Some(first) = words.next() else { return };
        // "Mercury" is not the word "mercury", while "acme cloud" can only be one thing.
        let may_be_lower_case = !first.shape.is_capitalised() || words.next().is_some();
        // "@acme" is found whole, and then looked up as "acme".
        for tokens in [all.clone(), without_outer_marks(text, all.clone())] {
            let name = self.by_hash.entry(phrase_hash(text, tokens.clone())).or_default();
            name.may_be_lower_case |= may_be_lower_case;
            name.stops |=
                places(text, tokens, |token| text.word(token - 1).dotted || text.is_stop(token - 1));
            if !name.entities.contains(&entity) && name.entities.len() < MOST_NAMESAKES {
                name.entities.push(entity);
            }
        }
        let longest = self.openings.entry(first.hash).or_default();
        // The text may have a hyphen where the name has a space.
        *longest = (*longest).max(2 * all.len() - 1).min(MOST_TOKENS);
    }

    #[inline]
    pub fn entities(&self, hash: u64) -> &[u32] {
        self.by_hash.get(&hash).map_or(&[], |name| &name.entities)
    }

    pub fn find(&self, document: &Document) -> Vec<Range<usize>> {
        let mut found: Vec<Range<usize>> = Vec::new();
        for sentence in document.sentences.iter().filter(|_| !self.by_hash.is_empty()) {
            for start in sentence.tokens.clone() {
                if found.last().is_none_or(|last| last.end <= start) {
                    found.extend(self.longest_from(document, sentence, start));
                }
            }
        }
        found
    }

    fn longest_from(&self, document: &Document, sentence: &Sentence, start: usize) -> Option<Range<usize>> {
        let first = document.word(start);
        let limit = document.tokens.len().min(start + self.openings.get(&first.hash)?);
        let may_be_capital = first.shape != Shape::Lower || sentence.casing == Casing::Lower;
        (start + 1..=limit).rev().map(|end| start..end).find(|tokens| {
            let fits = |name: &Name| {
                (may_be_capital || name.may_be_lower_case)
                    && (tokens.end <= sentence.tokens.end || name.spans_sentences(document, tokens.clone()))
            };
            !document.word(tokens.end - 1).silent
                && self.by_hash.get(&phrase_hash(document, tokens.clone())).is_some_and(fits)
        })
    }
}

impl Name {
    fn spans_sentences(&self, document: &Document, tokens: Range<usize>) -> bool {
        let opens = |token| document.sentences[document.sentence_of(token)].tokens.start == token;
        document.tokens[tokens.start + 1..tokens.end].iter().all(|token| token.gap < Gap::Block)
            && places(document, tokens, opens) & !self.stops == 0
    }
}

/// Bit `n` is set if a token that comes `n` words after the start is `marked`. Silent marks are not words.
fn places(document: &Document, tokens: Range<usize>, marked: impl Fn(usize) -> bool) -> u64 {
    let (mut bits, mut words) = (0, 0);
    for token in tokens.skip(1).take(MOST_TOKENS) {
        words += u32::from(!document.word(token - 1).silent);
        bits |= u64::from(marked(token)) << words;
    }
    bits
}
