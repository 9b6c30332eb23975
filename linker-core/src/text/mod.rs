//! Tokens and sentences. Tokens keep the caller's offsets; every normalisation goes into a word's key.

mod fold;
mod offsets;
mod scanner;
mod sentences;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use fold::{is_han, write_sort_key};
pub use offsets::Offsets;
use rustc_hash::FxHashMap;
use scanner::Scanner;
pub use sentences::{Casing, Sentence};
use unicode_normalization::char::is_combining_mark;

/// Splits unspaced Han text into words.
pub trait Segmenter {
    /// Appends `run`, a stretch of Han characters, to `folded` in its look-up form, character for
    /// character, and the length of each of its words, in characters, to `lengths`.
    fn segment(&self, run: &str, folded: &mut String, lengths: &mut Vec<u8>);
}

/// How a word is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Lower,
    /// "Paris", and single capitals.
    Title,
    /// "NATO", "U.S."
    Upper,
    /// "iPhone", "McDonald"
    Mixed,
    /// Starts with a digit.
    Number,
    Han,
    Punctuation,
    /// A URL or an e-mail address.
    Address,
}

impl Shape {
    pub fn is_capitalised(self) -> bool {
        matches!(self, Self::Title | Self::Upper | Self::Mixed)
    }

    pub fn is_alphabetic(self) -> bool {
        self.is_capitalised() || matches!(self, Self::Lower | Self::Han)
    }
}

/// What lies between a token and the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    None,
    Space,
    Line,
    /// A blank line or a tab.
    Block,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub start: u32,
    pub end: u32,
    /// Indexes [`Document::words`].
    pub word: u32,
    pub gap: Gap,
}

/// One distinct spelling in a document. Whatever depends on the word alone is computed once per `Word`.
#[derive(Clone, Debug)]
pub struct Word {
    key: Range<u32>,
    /// [`hash`] of the key.
    pub hash: u64,
    pub shape: Shape,
    /// Punctuation that phrase keys leave out, so that "Jean-Paul" and "Jean Paul" are one phrase.
    pub silent: bool,
    /// An abbreviation or initial that ends in a dot.
    pub dotted: bool,
}

/// A tokenised text.
#[derive(Default)]
pub struct Document<'t> {
    pub text: &'t str,
    pub tokens: Vec<Token>,
    pub words: Vec<Word>,
    /// They cover the tokens, and none is longer than 250 of them.
    pub sentences: Vec<Sentence>,
    keys: String,
}

/// The same on every platform.
pub fn hash(key: &str) -> u64 {
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    let fnv = key.bytes().fold(0xcbf2_9ce4_8422_2325, mix);
    let spread = (fnv ^ fnv >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    spread ^ spread >> 29
}

/// The lexicon key of a name: "J.K. Rowling" gives "jk rowling".
pub fn phrase_key(phrase: &str, segmenter: Option<&dyn Segmenter>) -> String {
    let document = Document::new(phrase, segmenter);
    let mut key = String::with_capacity(phrase.len());
    document.write_phrase_key(0..document.tokens.len(), &mut key);
    key
}

/// The first of the `cuts` that falls between two letters of a word, or else the word's end.
#[inline]
fn next_cut(text: &str, cuts: &[usize], word: Range<usize>) -> usize {
    let inside =
        cuts[cuts.partition_point(|&cut| cut <= word.start)..].iter().take_while(|&&cut| cut < word.end);
    let mut between_letters = inside.filter(|&&cut| {
        text[..cut].ends_with(|last: char| last.is_alphanumeric() || is_combining_mark(last))
            && text[cut..].starts_with(|next: char| next.is_alphanumeric() && !is_combining_mark(next))
    });
    between_letters.next().map_or(word.end, |&cut| cut)
}

impl<'t> Document<'t> {
    /// Without a segmenter, each Han character is a token.
    pub fn new(text: &'t str, segmenter: Option<&dyn Segmenter>) -> Self {
        Self::with_cuts(text, segmenter, &[])
    }

    /// No word runs across one of the `cuts`, which are sorted character boundaries.
    pub fn with_cuts(text: &'t str, segmenter: Option<&dyn Segmenter>, cuts: &[usize]) -> Self {
        let distinct = (text.len() / 10).min(4096) + 4;
        let mut document = Self {
            text,
            tokens: Vec::with_capacity(text.len() / 4 + 1),
            words: Vec::with_capacity(distinct),
            keys: String::with_capacity(distinct * 8),
            sentences: Vec::new(),
        };
        let mut known = FxHashMap::with_capacity_and_hasher(distinct, Default::default());
        let (mut folded, mut lengths) = (String::new(), Vec::new());
        for piece in Scanner::new(text) {
            let Some(segmenter) = segmenter.filter(|_| piece.han) else {
                let (mut start, mut gap) = (piece.span.start, piece.gap);
                while start < piece.span.end {
                    let end = if piece.han {
                        text.ceil_char_boundary(start + 1)
                    } else {
                        next_cut(text, cuts, start..piece.span.end)
                    };
                    document.push(&mut known, start..end, gap, None);
                    (start, gap) = (end, Gap::None);
                }
                continue;
            };
            folded.clear();
            lengths.clear();
            let mut from = piece.span.start;
            let later = &cuts[cuts.partition_point(|&cut| cut <= from)..];
            for &to in later.iter().take_while(|&&cut| cut < piece.span.end).chain([&piece.span.end]) {
                segmenter.segment(&text[from..to], &mut folded, &mut lengths);
                from = to;
            }
            let (mut start, mut gap, mut keys) = (piece.span.start, piece.gap, folded.as_str());
            for &length in &lengths {
                let bytes = |run: &str| run.chars().take(length.into()).map(char::len_utf8).sum::<usize>();
                let (end, key);
                (end, (key, keys)) = (start + bytes(&text[start..]), keys.split_at(bytes(keys)));
                document.push(&mut known, start..end, gap, Some(key));
                (start, gap) = (end, Gap::None);
            }
        }
        document.sentences = sentences::split(&document);
        document
    }

    #[inline]
    fn push(&mut self, known: &mut FxHashMap<&'t str, u32>, span: Range<usize>, gap: Gap, key: Option<&str>) {
        let spelling = &self.text[span.clone()];
        let word = *known.entry(spelling).or_insert_with(|| {
            let start = self.keys.len();
            let shape = fold::word(key.unwrap_or(spelling), &mut self.keys);
            let key = &self.keys[start..];
            self.words.push(Word {
                key: start as u32..self.keys.len() as u32,
                hash: hash(key),
                shape,
                silent: shape == Shape::Punctuation && fold::is_silent(key),
                dotted: shape != Shape::Punctuation && spelling.ends_with('.'),
            });
            self.words.len() as u32 - 1
        });
        self.tokens.push(Token { start: span.start as u32, end: span.end as u32, word, gap });
    }

    #[inline]
    pub fn word(&self, token: usize) -> &Word {
        &self.words[self.tokens[token].word as usize]
    }

    /// A word in lower case, without accents, ligatures, dots or invisible characters.
    #[inline]
    pub fn word_key(&self, word: &Word) -> &str {
        &self.keys[word.key.start as usize..word.key.end as usize]
    }

    #[inline]
    pub fn key(&self, token: usize) -> &str {
        self.word_key(self.word(token))
    }

    /// Whether a token is a mark that can end a sentence.
    #[inline]
    pub fn is_stop(&self, token: usize) -> bool {
        self.word(token).shape == Shape::Punctuation && matches!(self.key(token), "." | "!" | "?" | "...")
    }

    /// The bytes of a non-empty range of tokens.
    pub fn span(&self, tokens: Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].start as usize..self.tokens[tokens.end - 1].end as usize
    }

    /// The bytes in the keys of a range of tokens. Unlike the length of [`Document::span`], it does not
    /// depend on the normal form, the line ends or invisible characters.
    pub fn key_bytes(&self, tokens: Range<usize>) -> usize {
        tokens.map(|token| self.word(token).key.len()).sum()
    }

    /// The tokens that overlap a range of bytes.
    pub fn tokens_in(&self, bytes: Range<usize>) -> Range<usize> {
        let start = self.tokens.partition_point(|token| token.end as usize <= bytes.start);
        start..self.tokens.partition_point(|token| (token.start as usize) < bytes.end).max(start)
    }

    /// The index of the sentence that holds a token.
    pub fn sentence_of(&self, token: usize) -> usize {
        self.sentences.partition_point(|sentence| sentence.tokens.end <= token)
    }

    /// Appends the lexicon key of a range of tokens.
    pub fn write_phrase_key(&self, tokens: Range<usize>, key: &mut String) {
        let mut previous: Option<&Word> = None;
        for word in tokens.map(|token| self.word(token)).filter(|word| !word.silent) {
            if previous.is_some_and(|previous| previous.is_spaced_from(word)) {
                key.push(' ');
            }
            key.push_str(self.word_key(word));
            previous = Some(word);
        }
    }
}

impl Word {
    /// Phrase keys join Han words directly, so that they do not depend on the segmentation.
    #[inline]
    pub fn is_spaced_from(&self, next: &Self) -> bool {
        self.shape != Shape::Han && next.shape != Shape::Han
    }
}
