//! Adds the spans that the caller gave or pinned. The spans found elsewhere in the text stay, as context.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Span, Spans, concepts, written_case};
use crate::ilp::NIL;
use crate::linker::Reading;
use crate::text::Document;
use crate::{Error, Options};

/// No name has more tokens. A longer span gets a link only from a pin, and later stages see only its
/// start, so that it costs bounded time.
const LONGEST_SPAN: usize = 32;

/// A range of tokens, in a form that sorts.
type Tokens = (usize, usize);

pub(super) fn merge(reading: &Reading, found: Vec<Span>, options: &Options) -> Result<Spans, Error> {
    let document = &reading.document;
    let given: Vec<_> = options.spans.iter().flatten().map(|bytes| tokens_of(document, bytes)).collect();
    let pins = pins(reading, options)?;
    let mut wanted: Vec<_> = given.iter().copied().chain(pins.iter().map(|&(tokens, _)| tokens)).collect();
    wanted.retain(|(start, end)| start < end);
    wanted.sort_unstable();
    wanted.dedup();
    let mut taken = vec![false; document.tokens.len()];
    let mut reached = 0;
    for &(start, end) in &wanted {
        taken[start.max(reached)..end.max(reached)].fill(true);
        reached = reached.max(end);
    }

    let (mut all, mut places) = (Vec::with_capacity(found.len() + wanted.len()), FxHashMap::default());
    let is_free = |span: &&Span| !taken[document.tokens_in(span.bytes.clone())].contains(&true);
    let mut context = found.iter().filter(is_free).peekable();
    for &(start, end) in &wanted {
        all.extend(std::iter::from_fn(|| context.next_if(|span| span.tokens.start < start)).cloned());
        let bytes = document.span(start..end);
        let same = found
            .get(found.partition_point(|span| span.tokens.start < start))
            .filter(|span| span.tokens == (start..end) || span.bytes == bytes)
            .filter(|span| span.is_name || !reading.is_chinese());
        let span = same.cloned().unwrap_or_else(|| classify(reading, start..end));
        places.insert((start, end), all.len());
        all.push(Span { requested: true, bytes, ..span });
    }
    all.extend(context.cloned());

    let mut favourites = FxHashMap::default();
    for (tokens, entity) in pins {
        let span = &mut all[places[&tokens]];
        span.pin = Some(entity);
        if tokens.1 - tokens.0 <= LONGEST_SPAN {
            favourites.insert(span.hash, (entity, span.capital));
        }
    }
    for span in &mut all {
        // A pin on "Apple" says nothing of an "apple".
        let alike = favourites.get(&span.hash).filter(|(_, capital)| (capital - span.capital).abs() < 1.0);
        span.favourite = span.pin.or(alike.map(|&(entity, _)| entity));
    }
    Ok(Spans { all, given: given.iter().map(|tokens| places.get(tokens).copied()).collect() })
}

fn tokens_of(document: &Document, bytes: &Range<usize>) -> Tokens {
    let tokens = document.tokens_in(bytes.clone());
    (tokens.start, tokens.end)
}

/// The pins that hold a token, in the caller's order, each with its entity. Found mentions never overlap,
/// so among them a pin gives way to a later one that it overlaps.
fn pins(reading: &Reading, options: &Options) -> Result<Vec<(Tokens, u32)>, Error> {
    let (mut pins, mut ends_by_start) = (Vec::new(), BTreeMap::new());
    for pin in options.pins.iter().rev() {
        let unknown = |title| Error::option("pins", format!("the bundle has no article {title:?}"));
        let entity = pin
            .title
            .as_ref()
            .map_or(Ok(NIL), |title| reading.linker.entity_titled(title).ok_or_else(|| unknown(title)))?;
        let (start, end) = tokens_of(&reading.document, &pin.span);
        let is_free = ends_by_start.range(..end).next_back().is_none_or(|(_, &other)| other <= start);
        if start < end && (options.spans.is_some() || is_free) {
            ends_by_start.insert(start, end);
            pins.push(((start, end), entity));
        }
    }
    pins.reverse();
    Ok(pins)
}

fn classify(reading: &Reading, tokens: Range<usize>) -> Span {
    if tokens.len() > LONGEST_SPAN {
        return Span { pin: Some(NIL), ..classify(reading, tokens.start..tokens.start + LONGEST_SPAN) };
    }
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
