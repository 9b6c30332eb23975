//! Collects every way of naming each entity, and keeps those that are worth their bytes.

mod derived;
mod english;
mod selection;
mod usage;

use anyhow::Result;
pub use english::english;
use linker_core::Language;
use linker_core::bundle::{Class, LogCount, Posting, Usage, origin};
use linker_core::text::{Segmenter, phrase_key};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

pub use self::selection::{Selection, is_title, write};
use super::catalog::ranking::{Knowledge, popularity};
use super::catalog::{Case, Row, anchor_case};
use super::inputs::{Genre, Inputs};
use super::spill::Counter;

/// The most entities kept for a phrase.
const MOST_POSTINGS: usize = 20;
const LONGEST_KEY: usize = 120;
/// A link in the news counts as this many, since users' text is more like news.
const NEWS_WEIGHT: u32 = 2;

/// A phrase with all that it can name, the likeliest first.
#[derive(Serialize, Deserialize)]
pub struct Entry {
    pub key: Box<str>,
    pub usage: Usage,
    /// Each with its worth: roughly the uses that it will get right, over what it costs.
    pub postings: Vec<(Posting, f32)>,
}

/// Gathers one language's (phrase, entity) pairs in any order.
pub struct Names<'a> {
    /// Key, NUL, entity and origin, to the counts by [`Case`].
    counter: Counter<3>,
    segmenter: Option<&'a (dyn Segmenter + Sync)>,
    language: Language,
    inputs: &'a Inputs,
}

fn record(
    name: &str,
    entity: u32,
    origins: u8,
    segmenter: Option<&(dyn Segmenter + Sync)>,
) -> Option<Vec<u8>> {
    let key = phrase_key(name, segmenter.map(|segmenter| segmenter as _));
    // A phrase starts at a word, so "¡Olé!" is found as "Olé".
    let key = key.trim_start_matches(|first: char| !first.is_alphanumeric());
    let usable = (1..=LONGEST_KEY).contains(&key.len()) && !key.contains("://");
    let acronym =
        name.chars().filter(|letter| letter.is_uppercase()).count() > 1 && !name.contains(char::is_lowercase);
    let origins = origins | if acronym { origin::ACRONYM } else { 0 };
    usable.then(|| [key.as_bytes(), &[0], &entity.to_be_bytes(), &[origins]].concat())
}

fn by_case(case: Case, count: u32) -> [u32; 3] {
    std::array::from_fn(|index| if index == case as usize { count } else { 0 })
}

impl<'a> Names<'a> {
    pub fn new(
        inputs: &'a Inputs,
        language: Language,
        segmenter: Option<&'a (dyn Segmenter + Sync)>,
    ) -> Self {
        Self { counter: inputs.counter(), segmenter, language, inputs }
    }

    /// Adds a name that is known for a reason other than a link.
    pub fn add(&mut self, name: &str, entity: u32, origins: u8) -> Result<()> {
        self.add_links(name, entity, origins, Case::Unknown, 0)
    }

    pub fn add_links(&mut self, name: &str, entity: u32, origins: u8, case: Case, count: u32) -> Result<()> {
        record(name, entity, origins, self.segmenter)
            .map_or(Ok(()), |record| self.counter.add(&record, by_case(case, count)))
    }

    /// Counts the corpus's anchors and bold titles, each pair once a page. `resolve` gives a title's entity.
    pub fn add_corpus(&mut self, resolve: impl Fn(&str) -> Option<u32> + Sync) -> Result<()> {
        let segmenter = self.segmenter;
        let map = |pages: Vec<crate::dump::Page>, genre| {
            let mut records = Vec::new();
            for page in &pages {
                let bold = page
                    .bold
                    .iter()
                    .filter(|_| genre == Genre::Article && !page.title_guessed)
                    .map(|span| (span, &page.title));
                let mut seen = FxHashSet::default();
                for (span, target) in page.links.iter().map(|link| (&link.span, &link.target)).chain(bold) {
                    let anchor = &page.text[span.clone()];
                    let Some(entity) = resolve(target).filter(|&entity| seen.insert((anchor, entity))) else {
                        continue;
                    };
                    let counts = by_case(
                        anchor_case(page, span.clone()),
                        if genre == Genre::News { NEWS_WEIGHT } else { 1 },
                    );
                    records.extend(record(anchor, entity, 0, segmenter).map(|record| (record, counts)));
                }
            }
            records
        };
        let counter = &mut self.counter;
        self.inputs.scan(self.language, map, |records| {
            records.iter().try_for_each(|(record, counts)| counter.add(record, *counts))
        })
    }

    /// The entries in key order, without postings worth less than `least_worth`, and with their usage.
    pub fn finish(self, knowledge: &Knowledge, least_worth: f32) -> Result<Vec<Entry>> {
        let mut entries = Vec::new();
        let (mut key, mut pairs) = (Vec::new(), Vec::<(u32, u8, [u32; 3])>::new());
        let mut close = |key: &[u8], pairs: &mut Vec<_>| {
            entries.extend(entry(std::str::from_utf8(key)?, pairs, knowledge, least_worth));
            pairs.clear();
            anyhow::Ok(())
        };
        for counted in self.counter.finish()? {
            let (record, counts) = counted?;
            let Some((phrase, &[_, a, b, c, d, origins])) = record.split_last_chunk() else { continue };
            if phrase != key {
                close(&key, &mut pairs)?;
                phrase.clone_into(&mut key);
            }
            let entity = u32::from_be_bytes([a, b, c, d]);
            match pairs.last_mut().filter(|pair| pair.0 == entity) {
                Some(pair) => {
                    *pair =
                        (entity, pair.1 | origins, std::array::from_fn(|case| pair.2[case] + counts[case]))
                }
                None => pairs.push((entity, origins, counts)),
            }
        }
        close(&key, &mut pairs)?;
        usage::count(&mut entries, self.inputs, self.language, self.segmenter)?;
        Ok(entries)
    }
}

/// The uses that a name of each origin gets, for each unit of its entity's popularity.
fn origin_share(origins: u8, row: &Row) -> f32 {
    let among_others = (1.0 + row.names as f32).sqrt().recip();
    let shares = [
        (origin::TITLE, 0.6),
        (origin::BASE_TITLE, 0.4),
        (origin::DEMONYM, 0.3),
        (origin::ALIAS, 0.22 * among_others),
        (origin::REDIRECT, 0.25 * among_others),
        (origin::PART, if row.class == Class::Per { 0.09 } else { 0.06 }),
        (origin::SENSE, 0.1 * among_others),
    ];
    shares.iter().filter(|(flag, _)| origins & flag != 0).fold(0.0, |best, &(_, share)| share.max(best))
}

fn entry(key: &str, pairs: &[(u32, u8, [u32; 3])], knowledge: &Knowledge, least_worth: f32) -> Option<Entry> {
    // Long anchors are mostly made up for one sentence.
    let brevity = [3.0, 2.3, 2.0, 1.3, 0.8][key.matches(' ').count().min(4)];
    let mut postings: Vec<(Posting, f32)> = (pairs.iter())
        .map(|&(entity, origins, [capital, lower, unknown])| {
            let row = knowledge.row(entity);
            let (capital, lower) = if row.class == Class::Concept && origins & origin::ACRONYM == 0 {
                (capital, lower + unknown)
            } else {
                (capital + unknown, lower)
            };
            let popularity = popularity(row);
            let linked =
                ((capital + lower) as f32 - 0.55).max(0.0) * (popularity / 8.0).sqrt().min(1.2) * brevity;
            // In a small dump, an article that nothing links to is still the meaning of its title.
            let unlinked = capital + lower == 0 && origins & origin::TITLE != 0 && knowledge.link_scale > 1.0;
            let [capital_links, lower_links] = [capital, lower]
                .map(|count| LogCount::new((count + u32::from(unlinked)) as f32 * knowledge.link_scale));
            (
                Posting { entity, capital_links, lower_links, origins },
                linked + popularity * origin_share(origins, row),
            )
        })
        .collect();
    postings.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.entity.cmp(&b.0.entity)));
    let best = postings.first()?.1;
    for (rank, (posting, worth)) in postings.iter_mut().enumerate() {
        // A surname is a short key. A further posting costs less than any key, but seldom wins against a much better one.
        let is_surname = posting.origins == origin::PART && knowledge.row(posting.entity).class == Class::Per;
        let factor = match (rank, is_surname) {
            (0, false) => 1.0,
            (0, true) => 3.5,
            (_, true) => 1.2 * (*worth * 30.0 / best).min(1.0),
            (_, false) => 2.5 * (*worth * 100.0 / best).min(1.0),
        };
        *worth *= factor;
    }
    let mut rank = 0;
    postings.retain(|(posting, worth)| {
        let is_kept = selection::is_title(posting, rank) || *worth >= least_worth && rank < MOST_POSTINGS;
        rank += usize::from(is_kept);
        is_kept
    });
    let named = postings
        .iter()
        .max_by_key(|(posting, _)| (posting.capital_links, std::cmp::Reverse(posting.entity)))?
        .0;
    let usage = Usage { class: knowledge.row(named.entity).class, ..Usage::default() };
    Some(Entry { key: key.into(), usage, postings })
}
