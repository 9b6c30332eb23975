//! Finds the entities that are too obscure for the lexicon, by their titles.

use std::ops::Range;

use super::hits::Hits;
use super::{Query, is_company_suffix};
use crate::bundle::{Class, Posting, origin};
use crate::linker::Reading;

/// Adds the tail's entities that have this name, bare or with a qualifier or a legal form. Tells whether any has.
pub(super) fn search(reading: &Reading, tokens: Range<usize>, hits: &mut Hits) -> bool {
    let document = &reading.document;
    let (mut postings, last) = (Vec::new(), tokens.end - 1);
    reading.linker.entities.search_tail(&document.text[document.span(tokens.clone())], |entity, rest| {
        let is_namesake =
            rest.starts_with(' ') || rest.len() > 2 && is_company_suffix(rest.trim_start_matches("and"));
        let origins = if rest.is_empty() { origin::TITLE } else { origin::BASE_TITLE };
        postings.extend((rest.is_empty() || is_namesake).then(|| Posting {
            entity,
            origins,
            ..Posting::default()
        }));
    });
    // "Ojai California"
    let is_place = reading.phrases.exactly(last..last + 1).is_some_and(|word| word.usage.class == Class::Gpe);
    if postings.is_empty() && is_place && tokens.len() > 1 {
        let name = document.text[document.span(tokens.start..last)].trim_end_matches(',');
        reading.linker.entities.search_tail(name, |entity, rest| {
            let is_there = rest.strip_prefix(' ') == Some(document.key(last));
            postings.extend(is_there.then(|| Posting {
                entity,
                origins: origin::TITLE,
                ..Posting::default()
            }));
        });
    }
    hits.add(Query::Titled, postings.iter().copied(), &|_| true);
    !postings.is_empty()
}
