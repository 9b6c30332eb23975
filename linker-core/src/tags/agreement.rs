//! A word that is a name by itself tends to keep its type throughout a document.

use rustc_hash::FxHashMap;

use super::names::likeliest_type;
use super::{TYPES, Tags};
use crate::EntityType;
use crate::text::Document;

/// The share of a one-word name's type scores that comes from all uses of the word.
const POOLED_SHARE: f32 = 0.75;
/// A person's full name counts as this many uses of its first and last words.
const FULL_NAME_WEIGHT: f32 = 3.0;

pub(super) fn pool_types(document: &Document, tags: &mut Tags) {
    let mut pools: FxHashMap<u64, ([f32; TYPES], f32)> =
        FxHashMap::with_capacity_and_hasher(tags.names.len(), Default::default());
    for name in &tags.names {
        let ends = [name.tokens.start, name.tokens.end - 1];
        let (words, weight) = match name.entity_type {
            _ if name.tokens.len() == 1 => (&ends[..1], 1.0),
            EntityType::Per => (&ends[..], FULL_NAME_WEIGHT),
            _ => continue,
        };
        let scores = tags.type_scores(name.tokens.clone());
        for &token in words {
            let (sums, total) = pools.entry(document.word(token).hash).or_default();
            sums.iter_mut().zip(scores).for_each(|(sum, score)| *sum += weight * score);
            *total += weight;
        }
    }
    for name in tags.names.iter_mut().filter(|name| name.tokens.len() == 1) {
        let (sums, total) = pools[&document.word(name.tokens.start).hash];
        let scores = &mut tags.evidence[name.tokens.start].type_scores;
        scores.iter_mut().zip(sums).for_each(|(score, sum)| *score += POOLED_SHARE * (sum / total - *score));
        name.entity_type = likeliest_type(scores);
    }
}
