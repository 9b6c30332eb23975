//! Chinese has no capitals, and its tagger learns from little text. The lexicon, the title marks and the
//! text's other names make up for that.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::EntityType;
use crate::bundle::{Class, Usage, trait_of};
use crate::language::bare_name;
use crate::linker::Reading;
use crate::tags::{Name, Pos, TYPES};
use crate::text::{Document, Gap, Shape, hash};

/// A phrase with this `capital_share` is a name wherever it stands.
const NAME_SHARE: u8 = 165;
const LONGEST_TITLE: usize = 14;
/// An organisation's span stands against the known names inside it from this confidence.
const SURE: f32 = 0.8;
const LISTED: f32 = 0.85;
const GUESSED: f32 = 0.7;

/// Completes the tagger's names. The result is in text order.
pub(super) fn complete(reading: &Reading, tagged: Vec<Name>) -> Vec<Name> {
    let document = &reading.document;
    let mut names: Vec<Name> = Vec::with_capacity(2 * tagged.len());
    let mut tagged = tagged.into_iter().filter(|name| stands(reading, name)).peekable();
    let mut at = 0;
    while at < document.tokens.len() {
        while tagged.next_if(|name| name.tokens.start < at).is_some() {}
        let next = tagged.peek().map_or(usize::MAX..usize::MAX, |name| name.tokens.clone());
        let guess = |end, confidence| Name { tokens: at..end, entity_type: EntityType::Misc, confidence };
        let listed = listed_end(reading, at).filter(|&end| end <= next.start || end >= next.end);
        let name = match listed {
            _ if let Some(end) = title_end(document, at) => Some(guess(end, LISTED)),
            Some(end) if next.start == at && end == next.end => {
                tagged.next().map(|name| Name { confidence: name.confidence.max(LISTED), ..name })
            }
            Some(end) => Some(guess(end, LISTED)),
            None if next.start == at => tagged.next(),
            None => {
                latin_end(document, at..next.start.min(document.tokens.len())).map(|end| guess(end, GUESSED))
            }
        };
        at = name.as_ref().map_or(at + 1, |name| name.tokens.end);
        names.extend(name);
    }
    with_repeats(document, names)
}

fn is_several_characters(document: &Document, tokens: Range<usize>) -> bool {
    document.key_bytes(tokens) > "中".len()
}

/// The end of the longest phrase from `start` that is nearly always a name.
fn listed_end(reading: &Reading, start: usize) -> Option<usize> {
    let document = &reading.document;
    let is_date = |mut tokens: Range<usize>| {
        tokens.all(|token| {
            document.word(token).shape == Shape::Number || "年月日年代世纪".contains(document.key(token))
        })
    };
    let is_name = |end: usize, usage: Usage| {
        let is_unbroken =
            |token| !document.word(token).silent || matches!(document.key(token), "·" | "-" | ":");
        // Two characters that the segmenter keeps apart are seldom one name.
        let is_chance = end == start + 2 && document.key_bytes(start..end) <= "中文".len();
        usage.capital_share >= NAME_SHARE
            && !is_date(start..end)
            && (start..end).any(|token| document.word(token).shape == Shape::Han)
            && is_several_characters(document, start..end)
            && !is_chance
            && (start..end).all(is_unbroken)
    };
    let phrases = reading.phrases.from(start).iter().rev();
    phrases
        .map(|phrase| (phrase.end as usize, phrase.usage))
        .find(|&(end, usage)| is_name(end, usage))
        .map(|found| found.0)
}

/// Whether a span of the tagger's is more likely right than the known names inside it.
fn stands(reading: &Reading, name: &Name) -> bool {
    let (document, tokens) = (&reading.document, name.tokens.clone());
    let is_break = |token: usize| match document.word(token).shape {
        Shape::Punctuation => matches!(document.key(token), "、" | ","),
        shape => {
            document.tokens[token].gap > Gap::None
                && (shape == Shape::Han || document.word(token - 1).shape == Shape::Han)
        }
    };
    let holds_known = || tokens.clone().any(|token| listed_end(reading, token).is_some());
    // Organisations are often named after a place or a person.
    let is_whole = name.entity_type == EntityType::Org && name.confidence >= SURE
        || tokens.clone().any(|token| document.key(token) == "·");
    reading.phrases.exactly(tokens.clone()).is_some()
        || !(tokens.start + 1..tokens.end).any(is_break) && (is_whole || !holds_known())
}

fn is_mark(document: &Document, token: usize, mark: &str) -> bool {
    document
        .tokens
        .get(token)
        .is_some_and(|token| &document.text[token.start as usize..token.end as usize] == mark)
}

/// The end of a work's title, which stands between 《 and 》.
fn title_end(document: &Document, start: usize) -> Option<usize> {
    let opened = is_mark(document, start.checked_sub(1)?, "《");
    opened.then(|| (start + 1..=start + LONGEST_TITLE).find(|&end| is_mark(document, end, "》")))?
}

/// The end of the capitalised Latin words that open `free`, within one line.
fn latin_end(document: &Document, free: Range<usize>) -> Option<usize> {
    let goes_on = |&token: &usize| {
        document.word(token).shape.is_capitalised()
            && (token == free.start || document.tokens[token].gap < Gap::Line)
    };
    let words = free.clone().take(LONGEST_TITLE).take_while(goes_on);
    words.last().map(|last| last + 1).filter(|&end| document.key_bytes(free.start..end) > 1)
}

/// Adds the words that repeat a name, its last part, or what is left of it without a generic ending.
fn with_repeats(document: &Document, names: Vec<Name>) -> Vec<Name> {
    let (mut forms, mut key) = (FxHashSet::default(), String::new());
    for name in names.iter().filter(|name| name.confidence >= GUESSED) {
        let dot = name.tokens.clone().rfind(|&token| document.key(token) == "·");
        key.clear();
        document.write_phrase_key(dot.unwrap_or(name.tokens.start)..name.tokens.end, &mut key);
        forms.insert(hash(bare_name(&key)));
    }
    let mut all = Vec::with_capacity(names.len());
    let mut names = names.into_iter().peekable();
    let mut at = 0;
    while at < document.tokens.len() {
        let word = document.word(at);
        let repeats = || {
            word.shape == Shape::Han
                && forms.contains(&word.hash)
                && is_several_characters(document, at..at + 1)
        };
        let repeat = || Name { tokens: at..at + 1, entity_type: EntityType::Misc, confidence: GUESSED };
        let name = names.next_if(|name| name.tokens.start == at).or_else(|| repeats().then(repeat));
        at = name.as_ref().map_or(at + 1, |name| name.tokens.end);
        all.extend(name);
    }
    all
}

/// An unknown word falls into single characters, which are no concepts.
pub(super) fn is_fragment(reading: &Reading, token: usize) -> bool {
    let Reading { document, tags, .. } = reading;
    let is_character = |token: usize| {
        document.word(token).shape == Shape::Han && !is_several_characters(document, token..token + 1)
    };
    let is_piece = |other: usize| {
        matches!(tags.pos.get(other), Some(Pos::Noun | Pos::ProperNoun | Pos::Adjective))
            && is_character(other)
    };
    is_character(token) && (token.checked_sub(1).is_some_and(is_piece) || is_piece(token + 1))
}

/// Whether a span that the caller gave may well be a name, though the tagger did not think so.
pub(super) fn may_be_name(reading: &Reading, tokens: Range<usize>) -> bool {
    reading.phrases.exactly(tokens).is_none_or(|phrase| {
        let is_name = |entity| {
            let facts = reading.linker.entities.facts(entity);
            facts.is_some_and(|facts| facts.class == Class::Gpe || facts.traits & trait_of::TEAM != 0)
        };
        phrase.usage.capital_share > 40
            || reading.tables.lexicon.postings(phrase.entry).any(|posting| is_name(posting.entity))
    })
}

/// Evens out the tagger's types for a name with the lexicon's. The tagger has never seen a work or an event.
pub(super) fn types(reading: &Reading, tokens: Range<usize>, tagged: [f32; TYPES]) -> [f32; TYPES] {
    let is_title = title_end(&reading.document, tokens.start) == Some(tokens.end);
    let listed = reading.phrases.usage(tokens.clone()).and_then(|usage| usage.class.entity_type());
    let (expected, expectation) = match listed {
        _ if is_title => (EntityType::Misc, 0.7),
        Some(listed) => (listed, 0.3),
        None => (EntityType::Misc, 0.05),
    };
    let trust = (1.0 - expectation) * (0.3 + 0.6 * reading.tags.name_probability(tokens));
    let rest = (1.0 - expectation - trust) / TYPES as f32;
    std::array::from_fn(|index| {
        trust * tagged[index] + rest + if index == expected as usize { expectation } else { 0.0 }
    })
}
