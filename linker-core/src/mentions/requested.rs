//! Adds the spans that the caller gave or pinned. The spans found elsewhere in the text stay, as context.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Span, Spans, concepts, written_case};
use crate::ilp::NIL;
use crate::linker::Reading;
use crate::{Error, Options};

/// Longer given spans are linked by their first tokens, so that each costs bounded time.
const LONGEST_SPAN: usize = 32;

pub(super) fn merge(reading: &Reading, found: Vec<Span>, options: &Options) -> Result<Spans, Error> {
    let document = &reading.document;
    let tokens_of = |bytes: &Range<usize>| {
        let tokens = document.tokens_in(bytes.clone());
        (tokens.start, tokens.end.min(tokens.start + LONGEST_SPAN))
    };
    let given = options.spans.as_deref().unwrap_or_default();
    let mut wanted: Vec<_> =
        given.iter().chain(options.pins.iter().map(|pin| &pin.span)).map(tokens_of).collect();
    wanted.retain(|(start, end)| start < end);
    wanted.sort_unstable();
    wanted.dedup();
    let mut taken = vec![false; document.tokens.len()];
    wanted.iter().for_each(|&(start, end)| taken[start..end].fill(true));

    let (mut all, mut places) = (Vec::with_capacity(found.len() + wanted.len()), FxHashMap::default());
    let mut context = found.iter().filter(|span| !taken[span.tokens.clone()].contains(&true)).peekable();
    for &(start, end) in &wanted {
        all.extend(std::iter::from_fn(|| context.next_if(|span| span.tokens.start < start)).cloned());
        let same = found
            .get(found.partition_point(|span| span.tokens.start < start))
            .filter(|span| span.tokens == (start..end) && (span.is_name || !reading.is_chinese()));
        places.insert((start, end), all.len());
        all.push(Span { requested: true, ..same.cloned().unwrap_or_else(|| classify(reading, start..end)) });
    }
    all.extend(context.cloned());

    let mut favourites = FxHashMap::default();
    for pin in &options.pins {
        let unknown = |title| Error::option("pins", format!("the bundle has no article {title:?}"));
        let entity = pin
            .title
            .as_ref()
            .map_or(Ok(NIL), |title| reading.linker.entity_titled(title).ok_or_else(|| unknown(title)))?;
        if let Some(&place) = places.get(&tokens_of(&pin.span)) {
            all[place].pin = Some(entity);
            favourites.insert(all[place].hash, entity);
        }
    }
    all.iter_mut().for_each(|span| span.favourite = favourites.get(&span.hash).copied());
    Ok(Spans { all, given: given.iter().map(|bytes| places.get(&tokens_of(bytes)).copied()).collect() })
}

fn classify(reading: &Reading, tokens: Range<usize>) -> Span {
    let sentence = reading.document.sentence_of(tokens.start);
    let written = written_case(&reading.document, tokens.clone(), sentence);
    let is_name = written == Some(true)
        || reading.tags.name_probability(tokens.clone()) > 0.5
        || reading.is_chinese() && super::chinese::may_be_name(reading, tokens.clone());
    let mut span = Span::new(reading, tokens, sentence, is_name, 1.0);
    if !is_name {
        span.worth = span.entry.map_or(0.0, |(_, usage)| {
            concepts::worth(usage, span.tokens.len(), reading.document.tokens.len())
        });
    }
    span
}
