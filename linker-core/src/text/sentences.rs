//! Groups tokens into sentences.

use std::ops::Range;

use super::{Document, Gap, Shape};

/// A sentence is cut at the next small word or mark once it is this long, so that costs stay linear.
const LONG_SENTENCE: usize = 150;
const LONGEST_SENTENCE: usize = 250;

/// How far a sentence's capitals can be trusted to mark names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Casing {
    Normal,
    /// No capital at all.
    Lower,
    /// Capitals only.
    Upper,
    /// A headline: every longer word starts with a capital.
    Title,
}

#[derive(Clone, Debug)]
pub struct Sentence {
    pub tokens: Range<usize>,
    pub casing: Casing,
}

/// Function words that show a new sentence after an abbreviation's dot.
pub(super) fn opens_sentence(word: &str) -> bool {
    matches!(
        word,
        "The"
            | "This"
            | "That"
            | "These"
            | "There"
            | "They"
            | "Their"
            | "He"
            | "She"
            | "It"
            | "Its"
            | "We"
            | "His"
            | "Her"
            | "In"
            | "On"
            | "At"
            | "As"
            | "But"
            | "And"
            | "A"
            | "An"
            | "After"
            | "When"
            | "If"
            | "For"
            | "However"
            | "During"
            | "El"
            | "La"
            | "Los"
            | "En"
    )
}

pub(super) fn split(document: &Document) -> Vec<Sentence> {
    let mut sentences = Vec::new();
    let (mut start, mut line_start, mut stopped) = (0, 0, false);
    for (index, token) in document.tokens.iter().enumerate() {
        let word = document.word(index);
        let length = index - start;
        let ends = length > 0
            && match token.gap {
                Gap::Block => true,
                Gap::Line if stopped || !is_wrapped(document, line_start..index) => true,
                Gap::None => stopped && word.shape == Shape::Han,
                _ if stopped => word.shape != Shape::Lower || document.key(index - 1) == ".",
                _ => {
                    document.word(index - 1).dotted
                        && opens_sentence(&document.text[document.span(index..index + 1)])
                }
            };
        if ends
            || length >= LONGEST_SENTENCE
            || length >= LONG_SENTENCE && !word.shape.is_capitalised() && token.gap > Gap::None
        {
            sentences.push(sentence(document, start..index));
            (start, stopped) = (index, false);
        }
        if token.gap >= Gap::Line {
            line_start = index;
        }
        stopped = document.is_stop(index) || stopped && matches!(document.key(index), "\"" | "'" | ")" | "]");
    }
    if start < document.tokens.len() {
        sentences.push(sentence(document, start..document.tokens.len()));
    }
    // An opening "A" is a capital like any other. Keyboards add an "I" by themselves, so there a neighbour decides.
    for index in 0..sentences.len() {
        let first = sentences[index].tokens.start;
        let is_normal =
            |other: usize| sentences.get(other).is_some_and(|other| other.casing == Casing::Normal);
        if sentences[index].casing == Casing::Lower
            && document.word(first).shape == Shape::Title
            && (document.key(first) != "i" || is_normal(index.wrapping_sub(1)) || is_normal(index + 1))
        {
            sentences[index].casing = Casing::Normal;
        }
    }
    sentences
}

/// Whether a line is wrapped prose, and not a heading or an item of a list.
fn is_wrapped(document: &Document, line: Range<usize>) -> bool {
    let prose = matches!(casing(document, line.clone()), Casing::Normal | Casing::Lower);
    matches!(document.key(line.end - 1), "-" | ",") || line.len() >= if prose { 4 } else { 9 }
}

fn sentence(document: &Document, tokens: Range<usize>) -> Sentence {
    Sentence { casing: casing(document, tokens.clone()), tokens }
}

fn casing(document: &Document, tokens: Range<usize>) -> Casing {
    let (mut small, mut long_small, mut title, mut upper) = (0, 0, 0, 0);
    for word in tokens.map(|token| document.word(token)) {
        let length = word.key.len();
        match word.shape {
            Shape::Lower if document.word_key(word) == "'s" => {}
            Shape::Lower | Shape::Han => {
                (small, long_small) =
                    (small + 1, long_small + usize::from(length > 3 || word.shape == Shape::Han))
            }
            Shape::Upper => upper += 1,
            Shape::Title | Shape::Mixed => title += usize::from(length > 1),
            _ => {}
        }
    }
    match () {
        _ if title + upper == 0 => Casing::Lower,
        _ if small + title == 0 => Casing::Upper,
        _ if long_small == 0 && title > 2 * small => Casing::Title,
        _ => Casing::Normal,
    }
}
