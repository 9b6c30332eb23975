//! The spans of names: the tagger's best few, chosen among by the lexicon, and the user's own.

use std::ops::Range;

use crate::EntityType;
use crate::bundle::{Class, origin};
use crate::candidates::trim;
use crate::linker::Reading;
use crate::tags::Name;
use crate::text::{Casing, Shape};

/// How much likelier a span is to be the right one when it is some article's own name.
const KNOWN_NAME: f32 = 2.0;
/// The least confidence of a known name that the tagger passed over.
const LEAST_OTHER: f32 = 0.3;

/// The names in text order, each with the probability that its span is right.
pub(super) fn find(reading: &Reading) -> Vec<(Range<usize>, f32)> {
    let mut names = choose(reading);

    if reading.is_chinese() {
        names = super::chinese::complete(reading, names);
    }
    for index in 0..names.len() {
        let free = index.checked_sub(1).map_or(0, |before| names[before].tokens.end)
            ..names.get(index + 1).map_or(reading.document.tokens.len(), |next| next.tokens.start);
        mend_person(reading, &mut names[index], free.end);
        complete(reading, &mut names[index], free);
    }
    let mut own = reading.linker.custom.find(&reading.document);
    if own.is_empty() {
        return names.into_iter().map(|name| (name.tokens, name.confidence)).collect();
    }
    // The user's names replace the tagger's, unless they are part of a person's or of a known longer name.
    own.retain(|tokens| {
        names.get(names.partition_point(|name| name.tokens.end < tokens.end)).is_none_or(|name| {
            let holds = name.tokens.start <= tokens.start && name.tokens.len() > tokens.len();
            !(holds
                && (name.entity_type == EntityType::Per
                    || reading.phrases.exactly(name.tokens.clone()).is_some()))
        })
    });
    let is_free = |tokens: &Range<usize>| {
        own.get(own.partition_point(|own| own.end <= tokens.start)).is_none_or(|own| own.start >= tokens.end)
    };
    let mut all: Vec<_> = names
        .into_iter()
        .filter(|name| is_free(&name.tokens))
        .map(|name| (name.tokens, name.confidence))
        .collect();
    all.extend(own.into_iter().map(|tokens| (tokens, 1.0)));
    all.sort_unstable_by_key(|(tokens, _)| tokens.start);
    all
}

/// Whether one of the likeliest entities of these tokens has them as a name of these origins.
fn is_named(reading: &Reading, tokens: Range<usize>, origins: u8, likeliest: usize) -> bool {
    let phrase = reading.phrases.exactly(tokens).filter(|phrase| phrase.usage.capital_share > 100);
    phrase.is_some_and(|phrase| {
        reading
            .tables
            .lexicon
            .postings(phrase.entry)
            .take(likeliest)
            .any(|posting| posting.origins & origins != 0)
    })
}

fn choose(reading: &Reading) -> Vec<Name> {
    let is_known = |name: &Name| {
        let origins = origin::TITLE | origin::BASE_TITLE | origin::REDIRECT | origin::ALIAS;
        is_named(reading, name.tokens.clone(), origins, 3)
            || is_named(reading, trim(reading, name.tokens.clone()), origins, 3)
    };
    let mut tagged = reading.tags.names.iter().peekable();
    let mut names: Vec<Name> = Vec::with_capacity(tagged.len());
    for other in reading.tags.other_names.iter().filter(|other| is_known(other)) {
        names.extend(
            std::iter::from_fn(|| tagged.next_if(|name| name.tokens.start < other.tokens.end)).cloned(),
        );
        let overlapping = names.iter().rev().take_while(|name| name.tokens.end > other.tokens.start).count();
        let rivals = &names[names.len() - overlapping..];
        let gives_way = |rival: &Name| {
            let is_inside = other.tokens.start <= rival.tokens.start && rival.tokens.end <= other.tokens.end;
            // A famous surname is no reason to cut an unknown person's name.
            let keeps_person = rival.entity_type != EntityType::Per || other.tokens.len() > 1;
            KNOWN_NAME * other.confidence > rival.confidence
                && (is_inside || keeps_person && !is_known(rival) && rival.tokens.start < other.tokens.end)
        };
        if rivals.iter().all(gives_way) && (overlapping > 0 || other.confidence > LEAST_OTHER) {
            let odds = KNOWN_NAME * other.confidence / (1.001 - other.confidence);
            names.truncate(names.len() - overlapping);
            names.push(Name { confidence: odds / (1.0 + odds), ..other.clone() });
        }
    }
    names.extend(tagged.cloned());
    names
}

/// An unknown person's name does not start with a trade, nor stop before an unknown capitalised word.
fn mend_person(reading: &Reading, name: &mut Name, free_end: usize) {
    let (document, Range { start, end }) = (&reading.document, name.tokens.clone());

    if name.entity_type != EntityType::Per || reading.phrases.usage(start..end).is_some() {
        return;
    }
    let sentence = &document.sentences[document.sentence_of(start)];
    let is_title = |token: usize| document.word(token).shape == Shape::Title;
    if sentence.casing != Casing::Normal {
        return;
    }
    let is_trade = document.word(start).shape == Shape::Lower && document.key(start).len() > 3;
    if is_trade && end > start + 2 && (start + 1..end).all(is_title) {
        name.tokens.start += 1;
    }
    let is_surname = || reading.phrases.usage(end..end + 1).is_none_or(|word| word.class == Class::Per);
    if end == start + 1 && end < free_end.min(sentence.tokens.end) && is_title(end) && is_surname() {
        name.tokens.end += 1;
    }
}

/// Takes in a "The" or an "'s" that belongs to the name, as its title shows, and drops a "The" that does not. It stays within `free`.
fn complete(reading: &Reading, name: &mut Name, free: Range<usize>) {
    let (document, Range { start, end }) = (&reading.document, name.tokens.clone());
    let is_inner_capital = |token: usize| {
        document.word(token).shape == Shape::Title
            && token > 0
            && document.word(token - 1).shape == Shape::Lower
    };
    if start > free.start
        && document.key(start - 1) == "the"
        && is_inner_capital(start - 1)
        && is_named(reading, start - 1..end, origin::TITLE | origin::BASE_TITLE, 1)
    {
        name.tokens.start -= 1;
    }
    // "The WHO" is not "The Who".
    if end == start + 2
        && document.key(start) == "the"
        && document.word(start).shape != Shape::Upper
        && document.word(start + 1).shape == Shape::Upper
    {
        name.tokens.start += 1;
    }
    let links = |tokens| {
        let best = reading
            .phrases
            .exactly(tokens)
            .and_then(|phrase| reading.tables.lexicon.postings(phrase.entry).next());
        best.map(|posting| posting.capital_links)
    };
    if end < free.end
        && document.key(end) == "'s"
        && is_named(reading, start..end + 1, origin::TITLE, 1)
        && links(start..end + 1) > links(start..end)
    {
        name.tokens.end += 1;
    }
}
