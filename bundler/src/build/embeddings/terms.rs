//! Chooses the words, mentions and entities that are frequent enough to train.

use anyhow::Result;
use indexmap::IndexSet;
use linker_core::Language;
use linker_core::text::{Document, phrase_key};
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::{Deserialize, Serialize};

use crate::build::catalog::{Catalog, Role, RowId};
use crate::build::inputs::{Genre, Inputs};
use crate::build::spill::{MostFrequent, most_frequent};
use crate::dump::Page;

const MOST_WORDS: usize = 150_000;
const MOST_MENTIONS: usize = 20_000;
const MOST_ENTITIES: usize = 250_000;
const LEAST_WORD_PAGES: u32 = 2;
const LEAST_MENTION_LINKS: u32 = 15;
const LEAST_ENTITY_LINKS: u32 = 3;

/// Rows number the words, then the mentions of several words, then the entities.
#[derive(Serialize, Deserialize)]
pub struct Terms {
    pub keys: IndexSet<Box<str>, FxBuildHasher>,
    entities: IndexSet<RowId, FxBuildHasher>,
    /// For each key, the pages that have it, with news counted extra.
    pub pages: Vec<u32>,
    pub total_pages: u32,
    /// For each row, about how often it occurs.
    pub counts: Vec<u64>,
    /// For each key, the rows of the entities that it links to.
    candidates: Vec<Vec<u32>>,
}

impl Terms {
    pub fn count(inputs: &Inputs, catalog: &Catalog) -> Result<Self> {
        // A word's pages and uses; or, after a NUL, an anchor's links.
        let mut counter = inputs.counter::<2>();
        let mut total_pages = 0;
        let map = |pages: Vec<Page>, genre| {
            let weight = if genre == Genre::News { super::NEWS_REPEATS as u32 } else { 1 };
            let mut counts: FxHashMap<String, [u32; 2]> = FxHashMap::default();
            for page in &pages {
                let document = Document::new(&page.text, None);
                let mut uses: FxHashMap<&str, u32> = FxHashMap::default();
                for token in
                    (0..document.tokens.len()).filter(|&token| document.word(token).shape.is_alphabetic())
                {
                    *uses.entry(document.key(token)).or_default() += 1;
                }
                let anchors = page
                    .links
                    .iter()
                    .map(|link| phrase_key(&page.text[link.span.clone()], None))
                    .filter(|key| key.contains(' '));
                for (key, uses) in uses
                    .into_iter()
                    .map(|(key, uses)| (key.to_owned(), uses))
                    .chain(anchors.map(|key| (key, 2)))
                {
                    let count = counts.entry(key).or_default();
                    *count = [count[0] + weight, count[1] + weight * uses];
                }
            }
            (pages.len() as u32 * weight, counts)
        };
        inputs.scan(Language::En, map, |(pages, counts)| {
            total_pages += pages;
            counts.into_iter().try_for_each(|(key, counts)| counter.add(key.as_bytes(), counts))
        })?;

        let mut mentions = MostFrequent::new(MOST_MENTIONS);
        let words = counter.finish()?.filter_map(|counted| match counted {
            Ok((key, [pages, uses])) if key.contains(&b' ') => {
                if pages >= LEAST_MENTION_LINKS {
                    mentions.offer(pages, (key, uses));
                }
                None
            }
            Ok((key, [pages, uses])) => (pages >= LEAST_WORD_PAGES).then_some(Ok((pages, (key, uses)))),
            Err(error) => Some(Err(error)),
        });
        let mut keys = most_frequent(words, MOST_WORDS)?;
        keys.extend(mentions.finish());

        let linked = catalog.rows().filter(|(_, _, row)| row.role == Role::Entity);
        let linked = linked.map(|(id, _, row)| {
            (row.lower_links.min(row.links) + row.capital_links + 4 * u32::from(row.has_page), id)
        });
        let entities =
            most_frequent(linked.filter(|&(links, _)| links >= LEAST_ENTITY_LINKS).map(Ok), MOST_ENTITIES)?;
        let uses = keys.iter().map(|(_, (_, uses))| *uses).chain(entities.iter().map(|(links, _)| 2 * links));
        let mut terms = Self {
            counts: uses.map(u64::from).collect(),
            pages: keys.iter().map(|(pages, _)| *pages).collect(),
            total_pages,
            candidates: vec![Vec::new(); keys.len()],
            keys: keys
                .into_iter()
                .map(|(_, (key, _))| Ok(String::from_utf8(key)?.into()))
                .collect::<Result<_>>()?,
            entities: entities.into_iter().map(|(_, id)| id).collect(),
        };
        terms.candidates = terms.find_candidates(inputs, catalog)?;
        Ok(terms)
    }

    fn find_candidates(&self, inputs: &Inputs, catalog: &Catalog) -> Result<Vec<Vec<u32>>> {
        const MOST_CANDIDATES: usize = 16;
        let mut candidates = vec![Vec::new(); self.keys.len()];
        let pair = |page: &Page, link: &crate::dump::Link| {
            Some((
                self.word(&phrase_key(&page.text[link.span.clone()], None))?,
                self.entity(catalog.resolve(&link.target)?)?,
            ))
        };
        let map = |pages: Vec<Page>, _| -> Vec<_> {
            pages.iter().flat_map(|page| page.links.iter().filter_map(|link| pair(page, link))).collect()
        };
        inputs.scan(Language::En, map, |pairs| {
            for (mention, entity) in pairs {
                let known: &mut Vec<u32> = &mut candidates[mention as usize];
                if known.len() < MOST_CANDIDATES && !known.contains(&entity) {
                    known.push(entity);
                }
            }
            Ok(())
        })?;
        Ok(candidates)
    }

    /// The row of a word or a mention.
    pub fn word(&self, key: &str) -> Option<u32> {
        self.keys.get_index_of(key).map(|row| row as u32)
    }

    pub fn entity(&self, entity: RowId) -> Option<u32> {
        self.entities.get_index_of(&entity).map(|row| (self.keys.len() + row) as u32)
    }

    pub fn candidates(&self, mention: u32) -> &[u32] {
        &self.candidates[mention as usize]
    }

    /// The inverse document frequency of a word or a mention, in nats.
    pub fn idf(&self, row: u32) -> f32 {
        // The constant keeps a tiny dump from taking all of its words for common ones.
        libm::logf((self.total_pages + 200) as f32 / self.pages[row as usize] as f32).max(0.0)
    }
}
