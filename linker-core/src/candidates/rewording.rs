//! Other wordings of a name that the lexicon lacks.

use std::ops::Range;

use crate::bundle::{Class, Cursor, EntryId, Lexicon, Posting};
use crate::linker::Reading;
use crate::text::Document;

/// The nodes that a completion may visit. A name with more continuations is too vague to complete.
const MOST_STEPS: usize = 60;
const MOST_COMPLETIONS: usize = 4;
const LONGEST_REORDERED: usize = 9;
const LONGEST_ABBREVIATION: usize = 5;
/// How many of a word's entities are looked at for a place.
const MOST_MEANINGS: usize = 8;

/// "Ontario Court of Appeal" for "Court of Appeal of Ontario", and the reverse.
pub(super) fn reordered(lexicon: &Lexicon, document: &Document, tokens: Range<usize>) -> Option<EntryId> {
    let mut key = String::new();
    (tokens.start + 1..tokens.end).filter(|_| tokens.len() <= LONGEST_REORDERED).find_map(|cut| {
        let is_joined = matches!(document.key(cut), "of" | "for" | "in");
        key.clear();
        document.write_phrase_key(cut + usize::from(is_joined)..tokens.end, &mut key);
        key.push_str(if is_joined { " " } else { " of " });
        document.write_phrase_key(tokens.start..cut, &mut key);
        lexicon.get(key.trim_start_matches("the "))
    })
}

/// "Salem, Oregon" for "Salem OR", and "Economy of Peru" for "Peruvian economy".
pub(super) fn with_place_in_full(reading: &Reading, tokens: Range<usize>) -> Option<EntryId> {
    let Reading { document, phrases, tables, linker, .. } = reading;
    let places = |token: usize| {
        let postings = phrases
            .exactly(token..token + 1)
            .into_iter()
            .flat_map(|phrase| tables.lexicon.postings(phrase.entry));
        let is_place = |posting: &Posting| {
            linker.entities.facts(posting.entity).is_some_and(|facts| facts.class == Class::Gpe)
        };
        postings
            .take(MOST_MEANINGS)
            .filter(is_place)
            .take(2)
            .map(|posting| linker.entities.title(posting.entity).0)
    };
    let mut key = String::new();
    let mut joined = |rest: Range<usize>, joints: &[&str], place: String| {
        write_key(document, rest, &mut key);
        let place = place.split(" (").next()?.to_ascii_lowercase();
        let end = tables.lexicon.advance(tables.lexicon.root(), key.as_bytes())?;
        joints.iter().find_map(|joint| {
            let after = tables.lexicon.advance(end, joint.as_bytes())?;
            tables.lexicon.entry_at(tables.lexicon.advance(after, place.as_bytes())?)
        })
    };
    let (first, last) = (tokens.start, tokens.end - 1);
    let is_short = first < last && document.key(last).len() <= LONGEST_ABBREVIATION;
    let abbreviated =
        is_short.then(|| places(last).find_map(|place| joined(first..last, &[" "], place))).flatten();
    let rest = first + 1 + usize::from(first + 1 < last && document.key(first + 1) == "'s")..tokens.end;
    abbreviated.or_else(|| {
        let joints = [" of ", " of the ", " in ", " in the "];
        places(first).take(usize::from(first < last)).find_map(|place| joined(rest.clone(), &joints, place))
    })
}

/// Replaces `key` with the tokens' phrase key, less stray marks.
pub(super) fn write_key(document: &Document, tokens: Range<usize>, key: &mut String) {
    key.clear();
    document.write_phrase_key(tokens, key);
    if key.contains([';', '*', '|', '\\']) {
        *key = key
            .split([' ', ';', '*', '|', '\\'])
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join(" ");
    }
}

/// The key itself, or with its abbreviated words written out.
pub(super) fn plain(lexicon: &Lexicon, key: &str) -> Option<EntryId> {
    const WORDS: [(&str, &str); 14] = [
        ("assn", "association"),
        ("assoc", "association"),
        ("ave", "avenue"),
        ("blvd", "boulevard"),
        ("ctr", "center"),
        ("dept", "department"),
        ("ft", "fort"),
        ("govt", "government"),
        ("hosp", "hospital"),
        ("inst", "institute"),
        ("intl", "international"),
        ("mt", "mount"),
        ("natl", "national"),
        ("univ", "university"),
    ];
    let written_out = |words: &[(&str, &str)]| {
        let in_full = |word: &str| words.iter().find(|(short, _)| *short == word).map(|&(_, full)| full);
        key.split(' ').find_map(in_full)?;
        lexicon.get(&key.split(' ').map(|word| in_full(word).unwrap_or(word)).collect::<Vec<_>>().join(" "))
    };
    lexicon
        .get(key)
        .or_else(|| written_out(&WORDS))
        .or_else(|| written_out(&[("st", "saint"), ("saint", "st")]))
}

/// The few keys that go on from this one by further words: "Houston Police" for "Houston Police Department".
pub(super) fn completions(lexicon: &Lexicon, key: &str) -> Vec<EntryId> {
    let start = lexicon.advance(lexicon.root(), key.as_bytes()).and_then(|end| lexicon.advance(end, b" "));
    let (mut open, mut found): (Vec<Cursor>, _) = (start.into_iter().collect(), Vec::new());
    for _ in 0..MOST_STEPS {
        let Some(cursor) = open.pop() else { return found };
        match lexicon.entry_at(cursor) {
            Some(_) if found.len() == MOST_COMPLETIONS => break,
            Some(entry) => found.push(entry),
            None => open.extend(lexicon.branches(cursor).map(|(_, next)| next)),
        }
    }
    Vec::new()
}
