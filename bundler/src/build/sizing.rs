//! Turns one build into the large sections of a bundle that fits a budget.

use std::io;

use anyhow::{Result, ensure};
use linker_core::bundle::{ENTITY_VECTORS_SECTION, Entities, RawSection, Section};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::catalog::ranking::{Knowledge, Reach, facts};
use super::embeddings::quantise::quantise;
use super::embeddings::terms::Terms;
use super::embeddings::{Dense, words};
use super::inputs::Inputs;
use super::lexicon::{self, Entry, Selection};

/// Set aside for the tagger, the weights and the manifest, so that retraining leaves the large sections alone.
pub const SMALL_SECTIONS: usize = 960_000;
/// Budgets above this can afford longer vector codes.
const LARGE_BUDGET: usize = 20_000_000;
const LONGEST_DESCRIPTION: usize = 100;
/// No file may reach 20 MB, which some hosts refuse.
const LARGEST_FILE: usize = 19_500_000;

/// How many entities a budget buys. A topic's all get vectors.
pub fn reach(budget: usize, is_topic: bool) -> Reach {
    // The budget's bytes for each. The best-known entities have the most names and the longest codes.
    let (head, all) = match budget {
        ..2_000_000 => (115, 115),
        2_000_000..4_000_000 => (75, 75),
        _ if is_topic => (60, 60),
        4_000_000..=LARGE_BUDGET => (180, 25),
        _ => (96, 24),
    };
    let room = budget.saturating_sub(SMALL_SECTIONS);
    Reach { head: room / head, all: room / all }
}

pub struct Parts<'a> {
    pub inputs: &'a Inputs,
    pub knowledge: &'a Knowledge,
    pub entries: &'a [Entry],
    pub terms: &'a Terms,
    pub term_vectors: &'a [Dense],
    pub entity_vectors: &'a [Dense],
}

fn packed_sizes(sections: &[RawSection]) -> Result<Vec<usize>> {
    sections.par_iter().map(|(name, bytes)| Ok(Section::pack(name, bytes, io::sink())?.packed)).collect()
}

pub fn packed_size(sections: &[RawSection]) -> Result<usize> {
    Ok(packed_sizes(sections)?.iter().sum())
}

/// The fullest lexicon within `selection` that packs into `room` bytes, if any does.
pub fn fit_lexicon(entries: &[Entry], selection: Selection, room: usize) -> Result<Option<[RawSection; 2]>> {
    let mut worths: Vec<f32> = entries.iter().flat_map(|entry| selection.worths(entry)).collect();
    worths.sort_unstable_by(|a, b| b.total_cmp(a));
    let required = worths.partition_point(|worth| worth.is_infinite());
    let (mut kept, mut best) = ((room / 10).clamp(required, worths.len()), None);
    for attempt in 0.. {
        let sections =
            lexicon::write(entries, selection, worths[..kept].last().copied().unwrap_or(f32::INFINITY))?;
        let sizes = packed_sizes(&sections)?;
        let fill =
            (sizes.iter().sum::<usize>() as f64 / room as f64).max(sizes[0] as f64 / LARGEST_FILE as f64);
        if fill <= 1.0 {
            best = Some(sections);
        }
        if if fill <= 1.0 { fill > 0.98 || kept == worths.len() || attempt > 3 } else { kept == required } {
            break;
        }
        kept = ((kept as f64 * 0.992 / fill) as usize).clamp(required, worths.len());
    }
    Ok(best)
}

impl Parts<'_> {
    /// The number of entities, and the sections.
    pub fn fit(&self, budget: usize) -> Result<(u32, Vec<RawSection>)> {
        let vocabulary = self.vocabulary(budget)?;
        let all_tiers = &self.knowledge.ranking.tiers;
        let reach = reach(budget, self.inputs.topic.is_some());
        let affordable = all_tiers.partition_point(|&end| end as usize <= reach.all).max(1);
        ensure!(!all_tiers.is_empty(), "the dumps hold no article and no link");
        for tiers in (1..=affordable).rev().map(|count| &all_tiers[..count]) {
            let count = tiers[tiers.len() - 1];
            let tail = count.min(all_tiers[0].max(reach.head as u32));
            let mut sections = self.entities(tiers, tail, budget);
            sections.extend(vocabulary.iter().cloned());
            let room = budget.saturating_sub(SMALL_SECTIONS + packed_size(&sections)?);
            if let Some(lexicon) =
                fit_lexicon(self.entries, Selection { entities: count, tail, is_searched: true }, room)?
            {
                sections.extend(lexicon);
                return Ok((count, sections));
            }
        }
        anyhow::bail!("the budget is too small for the first {} entities: raise it", all_tiers[0])
    }

    fn entities(&self, tiers: &[u32], tail: u32, budget: usize) -> Vec<RawSection> {
        let count = tiers[tiers.len() - 1] as usize;
        let entities = self.knowledge.entities().take(count);
        // Ids are alphabetical within a tier, so what only the best-known get ends with one.
        let best =
            |most: usize| tiers.iter().map(|&end| end as usize).rfind(|&end| end <= most).unwrap_or(most);
        let descriptions =
            entities.clone().take(best(budget / 1280)).map(|(_, row)| shorten(&row.description));
        let rows =
            entities.map(|(title, row)| (title, row.qid, facts(title, row, self.knowledge.link_scale)));
        let mut sections = Vec::from(Entities::write(tiers.to_vec(), tail, rows, descriptions));
        let codes = [(best(if budget > LARGE_BUDGET { 56_000 } else { 6000 }), 16), (0, 8)];
        sections
            .push((ENTITY_VECTORS_SECTION.into(), quantise(&self.entity_vectors[..tail as usize], &codes)));
        sections
    }

    fn vocabulary(&self, budget: usize) -> Result<Vec<RawSection>> {
        let terms = self.terms;
        let mut nouns: FxHashMap<String, String> = FxHashMap::default();
        self.inputs.tables.read("en-derivations", ["word", "derived"], |[noun, derived]| {
            // The shortest noun stands for the family: "elect" and "electoral" lead to "election".
            let known = nouns.entry(derived.to_lowercase()).or_insert_with(|| noun.to_lowercase());
            if noun.len() < known.len() {
                *known = noun.to_lowercase();
            }
            Ok(())
        })?;
        // Mentions are counted by their links, not by their uses.
        let uses = |row: u32| {
            terms.pages[row as usize] as usize * if terms.keys[row as usize].contains(' ') { 1 } else { 3 }
        };
        let mut rows: Vec<u32> = (0..terms.keys.len() as u32).collect();
        rows.sort_by_key(|&row| std::cmp::Reverse(uses(row)));
        let room = budget.saturating_sub(SMALL_SECTIONS);
        // The second limit leaves a very small bundle some room for entities.
        rows.truncate((11 * room.isqrt()).min(room / 90));
        let stem = |key: &str| {
            words::english_stem(key, |stem| {
                terms.word(stem).is_some_and(|row| terms.pages[row as usize] > 20)
            })
        };
        let stems: Vec<_> = rows.iter().map(|&row| stem(&terms.keys[row as usize])).collect();
        let words = rows.iter().zip(&stems).map(|(&row, stem)| {
            let key = &*terms.keys[row as usize];
            let stem = stem.as_deref().unwrap_or(key);
            words::Word {
                key,
                idf: terms.idf(row),
                vector: self.term_vectors[row as usize],
                family: nouns.get(stem).map_or(stem, String::as_str),
            }
        });
        words::write(words.collect(), 16)
    }
}

/// Cuts a long description at a clause. One that has none is left out.
fn shorten(description: &str) -> &str {
    if description.len() <= LONGEST_DESCRIPTION {
        return description;
    }
    let start = &description[..description.floor_char_boundary(LONGEST_DESCRIPTION)];
    let clauses = [", ", "; ", " that ", " which ", " who ", " with ", " and ", " in "];
    &start[..clauses.iter().find_map(|clause| start.rfind(clause).filter(|&at| at > 20)).unwrap_or(0)]
}
