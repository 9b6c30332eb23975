//! Finds the entities that are too obscure for the lexicon, by their titles.

use std::ops::Range;

use super::hits::Hits;
use super::queries::ANY;
use super::{Query, is_company_suffix};
use crate::bundle::{Class, Posting, origin};
use crate::linker::Reading;
use crate::text::phrase_key;

const MOST_NAMESAKES: usize = 16;
const FEWEST_LETTERS: usize = 3;

/// Adds the tail's entities that have this name, bare or with a qualifier or a legal form. Tells whether any has.
pub(super) fn search(reading: &Reading, tokens: Range<usize>, hits: &mut Hits) -> bool {
    let mut postings = titles(reading, tokens.clone(), &|rest| match rest {
        "" => Some(origin::TITLE),
        _ if rest.starts_with(' ') => Some(origin::BASE_TITLE),
        _ => (rest.len() > 2 && is_company_suffix(rest.trim_start_matches("and")))
            .then_some(origin::BASE_TITLE),
    });
    // "Ojai California"
    let last = tokens.end - 1;
    let is_place = reading.phrases.usage(last..last + 1).is_some_and(|usage| usage.class == Class::Gpe);
    if postings.is_empty() && is_place {
        let is_there = |rest: &str| rest.strip_prefix(' ') == Some(reading.document.key(last));
        postings = titles(reading, tokens.start..last, &|rest| is_there(rest).then_some(origin::TITLE));
    }
    hits.add(Query::Titled, postings.iter().copied(), ANY);
    !postings.is_empty()
}

/// The titles that start with these words. `origin_of` judges the rest of each one's sort key.
fn titles(reading: &Reading, tokens: Range<usize>, origin_of: &dyn Fn(&str) -> Option<u8>) -> Vec<Posting> {
    let document = &reading.document;
    let (mut postings, mut name) = (Vec::new(), String::with_capacity(64));
    tokens.clone().for_each(|token| name.extend([document.key(token), " "]));
    if name.bytes().filter(u8::is_ascii_alphanumeric).count() < FEWEST_LETTERS {
        return postings;
    }
    reading.linker.entities.search_tail(&name, |entity, title, rest| {
        // A sort key has no spaces, but "Bluewave" is not "Blue Wave".
        let has_the_words = |_: &u8| {
            let mut key = String::new();
            document.write_phrase_key(tokens.clone(), &mut key);
            phrase_key(title, None).trim_start_matches("the ").starts_with(key.trim_start_matches("the "))
        };
        let origins = origin_of(rest).filter(|_| postings.len() < MOST_NAMESAKES).filter(has_the_words);
        postings.extend(origins.map(|origins| Posting { entity, origins, ..Posting::default() }));
    });
    postings
}
