//! A stretch of labelled text that can be rewritten token by token.

use std::borrow::Cow;
use std::ops::Range;

use fastrand::Rng;
use linker_core::text::Document;

use super::{Gold, NameLabel, Text, Types, name_at};

/// The most tokens in a passage, give or take a sentence.
const LONGEST_PASSAGE: usize = 900;

#[derive(Clone)]
pub(super) struct Piece<'a> {
    pub(super) gap: &'a str,
    pub(super) spelling: Cow<'a, str>,
    pub(super) gold: Gold,
}

impl Piece<'_> {
    pub(super) fn is_word(&self) -> bool {
        self.spelling.starts_with(char::is_alphanumeric)
    }

    pub(super) fn capitalise(&mut self) {
        self.spelling = capitalised(&self.spelling).into();
    }

    pub(super) fn lower(&mut self) {
        self.spelling = self.spelling.to_lowercase().into();
    }

    pub(super) fn upper(&mut self) {
        self.spelling = self.spelling.to_uppercase().into();
    }
}

pub(super) fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Some sentences of a text, open to change.
pub struct Passage<'a>(pub(super) Vec<Piece<'a>>);

/// Cuts a text into passages of mixed lengths, since users link single sentences too.
pub fn passages(text: &Text, random: &mut Rng) -> Vec<Range<usize>> {
    let mut passages: Vec<Range<usize>> = Vec::new();
    let mut wanted = 0;
    for sentence in &text.sentences {
        match passages.last_mut().filter(|passage| passage.len() < wanted) {
            Some(passage) => passage.end = sentence.end,
            None => {
                wanted = [60, 200, LONGEST_PASSAGE].get(random.usize(..14)).copied().unwrap_or(1);
                passages.push(sentence.clone());
            }
        }
    }
    passages
}

impl<'a> Passage<'a> {
    pub fn new(text: &'a Text, tokens: Range<usize>) -> Self {
        let piece = |token: usize| {
            let start = text.spans[token].start as usize;
            let gap_start = if token == tokens.start { start } else { text.spans[token - 1].end as usize };
            Piece {
                gap: &text.text[gap_start..start],
                spelling: text.spelling(token..token + 1).into(),
                gold: text.gold[token],
            }
        };
        Self(tokens.clone().map(piece).collect())
    }

    pub(super) fn names(&self) -> Vec<(Range<usize>, Types)> {
        let label = |token: usize| self.0.get(token).map(|piece| piece.gold.name);
        let name = |start: usize| match label(start)? {
            NameLabel::Begins(types) => Some((name_at(label, start), types)),
            _ => None,
        };
        (0..self.0.len()).filter_map(name).collect()
    }

    /// The text, and where each piece ends in it.
    pub fn render(&self) -> (String, Vec<u32>) {
        let mut text = String::with_capacity(self.0.len() * 6);
        let write = |piece: &Piece| {
            text.extend([piece.gap, &piece.spelling]);
            text.len() as u32
        };
        let ends = self.0.iter().map(write).collect();
        (text, ends)
    }

    /// The labels of the rendered text's tokens, which a change of case can split or join anew.
    pub fn labels(&self, document: &Document, ends: &[u32]) -> Vec<Gold> {
        let mut gold: Vec<Gold> = Vec::with_capacity(document.tokens.len());
        let (mut piece, mut previous) = (0, None);
        for token in &document.tokens {
            piece += ends[piece..].iter().take_while(|&&end| end <= token.start).count();
            let mut label = self.0[piece].gold;
            if previous.replace(piece) == Some(piece) {
                let name = if label.name.is_in_name() { NameLabel::Continues } else { label.name };
                label = Gold { name, ..Gold::default() };
            }
            gold.push(label);
        }
        gold
    }
}
