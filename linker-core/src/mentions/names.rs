//! The spans of names.

use std::ops::Range;

use crate::EntityType;
use crate::linker::Reading;

/// The names in text order, each with the probability that its span is right.
pub(super) fn find(reading: &Reading) -> Vec<(Range<usize>, f32)> {
    let tagged = reading.tags.names.iter();
    let mut own = reading.linker.custom.find(&reading.document);
    if own.is_empty() {
        return tagged.map(|name| (name.tokens.clone(), name.confidence)).collect();
    }
    // The user's names replace the tagger's, unless they are part of a person's or of a known longer name.
    let names = &reading.tags.names;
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
    let mut all: Vec<_> = tagged
        .filter(|name| is_free(&name.tokens))
        .map(|name| (name.tokens.clone(), name.confidence))
        .collect();
    all.extend(own.into_iter().map(|tokens| (tokens, 1.0)));
    all.sort_unstable_by_key(|(tokens, _)| tokens.start);
    all
}
