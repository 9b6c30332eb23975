//! Trains the tagger of any language from treebanks and annotated documents, and measures it.

mod data;
mod examples;
mod learn;
mod measure;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
pub use data::linked::read as read_links;
use data::passage::{Passage, passages};
use data::rename::Stock;
use data::{Text, annotated, reconcile::reconcile, treebank};
use examples::{Examples, Vocabulary};
use fastrand::Rng;
use learn::Network;
use linker_core::bundle::Lexicon;
use linker_core::text::Segmenter;
pub use measure::{Measure, Score};

/// Changes whenever the same sources would give other bytes.
pub const VERSION: u32 = 5;

const SENTENCES_PER_BATCH: usize = 24;
/// Passages are varied this many at a time, and their sentences shuffled together.
const PASSAGES_PER_SHUFFLE: usize = 1000;
const MOST_PASSES: usize = 24;
const LEAST_BATCHES: usize = 300;
const PRESS_SHARE: f32 = 0.12;

pub struct Sources<'a> {
    /// CoNLL-U files.
    pub treebanks: &'a [PathBuf],
    /// Documents with names, and perhaps nominals.
    pub annotated: &'a [PathBuf],
    /// Articles, from [`read_links`].
    pub linked: &'a [Text],
    /// Those that the tagger will work with, the largest first.
    pub lexicons: &'a [&'a Lexicon],
    pub segmenter: Option<&'a dyn Segmenter>,
}

/// The bytes of the section [`linker_core::tags::TAGGER_SECTION`].
pub fn train(sources: &Sources) -> Result<Vec<u8>> {
    let &Sources { lexicons, segmenter, .. } = sources;
    let read = read_sets(sources)?;
    let sets: Vec<&[Text]> = read.iter().map(Vec::as_slice).chain([sources.linked]).collect();
    let vocabulary = Vocabulary::count(sets.iter().copied().flatten(), segmenter);
    let stock = Stock::collect(sets.iter().copied().flatten());
    let examples = Examples { vocabulary: &vocabulary, lexicons, segmenter };

    let mut random = Rng::with_seed(1);
    let mut schedule = Vec::new();
    for &set in &sets {
        for text in (0..passes(set)).flat_map(|_| set) {
            schedule.extend(passages(text, &mut random).into_iter().map(|tokens| (text, tokens)));
        }
    }
    ensure!(!schedule.is_empty(), "the treebanks and annotated sets hold no text to train the tagger on");
    random.shuffle(&mut schedule);

    let mut network = Network::new(&vocabulary, &mut random);
    let shuffles = schedule.len().div_ceil(PASSAGES_PER_SHUFFLE);

    let mut steps = 0;
    for (shuffle, passages) in schedule.chunks(PASSAGES_PER_SHUFFLE).enumerate() {
        let mut sentences = Vec::new();
        for (text, tokens) in passages {
            let mut passage = Passage::new(text, tokens.clone());
            passage.rename(&stock, &mut random);
            if text.is_english && random.f32() < PRESS_SHARE {
                passage.write_as_press(&stock, &mut random);
            }
            passage.vary(&mut random);
            examples.extend(&passage, &mut random, &mut sentences);
        }
        random.shuffle(&mut sentences);
        // Small sources get small batches, and so enough steps.
        let batch = (sentences.len() * shuffles / LEAST_BATCHES).clamp(1, SENTENCES_PER_BATCH);
        for (index, batch_sentences) in sentences.chunks(batch).enumerate() {
            steps += 1;
            let done = (shuffle as f32 + (index * batch) as f32 / sentences.len() as f32) / shuffles as f32;
            network.learn(batch_sentences, (1.0 - done).min(steps as f32 / 100.0), &mut random);
        }
    }

    Ok(network.section(&vocabulary))
}

fn read_sets(sources: &Sources) -> Result<Vec<Vec<Text>>> {
    let &Sources { treebanks, lexicons, segmenter, .. } = sources;
    let read = |path: &PathBuf| annotated::read(path, segmenter);
    let mut sets = sources.annotated.iter().map(read).collect::<Result<Vec<_>>>()?;
    reconcile(&mut sets, lexicons.first().context("the tagger needs a lexicon to train with")?, segmenter);
    for path in treebanks {
        sets.push(treebank::read(path, segmenter)?.into_iter().map(|parsed| parsed.text).collect());
    }
    Ok(sets)
}

/// Small sets are repeated more often, so that the large model-labelled ones do not drown them.
fn passes(set: &[Text]) -> usize {
    let tokens: usize = set.iter().map(|text| text.gold.len()).sum();
    (7000 / tokens.isqrt().max(1)).clamp(1, MOST_PASSES)
}
