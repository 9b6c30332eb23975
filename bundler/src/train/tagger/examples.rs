//! Turns labelled text into the network's inputs, with the core's own features.

use std::hash::BuildHasher;

use fastrand::Rng;
use linker_core::bundle::{Lexicon, LogCount, Usage};
use linker_core::phrases::{Phrase, Phrases};
use linker_core::tags::{Context, FeatureTable, contexts, for_each_affix};
use linker_core::text::{Document, Segmenter};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::data::passage::Passage;
use super::data::{Gold, NameLabel, Text, Types};

/// Rows for words and affixes. They make up most of the section's bytes.
const MOST_SLOTS: usize = 36_000;
/// A word needs this many uses to get a row, and an affix this many words.
const LEAST_COUNT: u32 = 3;
/// A word with this many uses goes without its own row half the time.
const FORGETTING: f32 = 3.0;

/// The slots of a word's own row, if it has one, and of its affixes.
#[derive(Clone, Copy, Default)]
pub struct Slots {
    slots: [u16; 8],
    count: u8,
}

impl Slots {
    fn push(&mut self, slot: Option<usize>) {
        if let Some(slot) = slot {
            self.slots[usize::from(self.count)] = slot as u16;
            self.count += 1;
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.slots[..self.count.into()].iter().map(|&slot| slot.into())
    }
}

#[derive(Clone, Copy, Default)]
pub struct Example {
    pub slots: Slots,
    pub context: Context,
    pub gold: Gold,
}

pub struct Vocabulary {
    pub table: FeatureTable,
    /// For each slot of a word, its uses and its affixes' slots.
    pub words: Vec<(u32, Slots)>,
}

impl Vocabulary {
    pub fn count<'a>(texts: impl Iterator<Item = &'a Text>, segmenter: Option<&dyn Segmenter>) -> Self {
        let (mut words, mut counts) = (FxHashMap::default(), FxHashMap::<u64, u32>::default());
        for text in texts {
            let document = Document::new(&text.text, segmenter);
            for (token, gold) in text.gold.iter().enumerate() {
                let (word, key) = (document.word(token).hash, document.key(token));
                // Only a treebank can tell a word's part of speech, so its words count double.
                *counts.entry(word).or_default() += 1 + u32::from(gold.pos.is_some());
                words.entry(word).or_insert_with(|| {
                    for_each_affix(key, |affix| *counts.entry(affix).or_default() += 1);
                    key.to_owned()
                });
            }
        }
        let mut ranked: Vec<(u32, u64)> = counts.iter().map(|(&feature, &count)| (count, feature)).collect();
        ranked.retain(|&(count, _)| count >= LEAST_COUNT);
        ranked.sort_unstable_by(|a, b| b.cmp(a));
        let slots = MOST_SLOTS.min(ranked.len() * 5 / 4);
        ranked.truncate(slots);
        let table = FeatureTable::build(ranked.iter().map(|&(_, feature)| feature), slots);

        let mut vocabulary = Self { words: vec![Default::default(); table.slots()], table };
        for (count, word) in ranked.into_iter().rev() {
            if let (Some(key), Some(slot)) = (words.get(&word), vocabulary.table.find(word)) {
                vocabulary.words[slot] = (count, vocabulary.affixes(key));
            }
        }
        vocabulary
    }

    fn affixes(&self, key: &str) -> Slots {
        let mut slots = Slots::default();
        for_each_affix(key, |affix| slots.push(self.table.find(affix)));
        slots
    }

    /// Forgets a rare word at random, so that the affixes learn to stand alone.
    fn slots(&self, word: u64, key: &str, random: &mut Rng) -> Slots {
        let Some(slot) = self.table.find(word) else { return self.affixes(key) };
        let (count, mut slots) = self.words[slot];

        slots.push(Some(slot).filter(|_| random.f32() * (count as f32 + FORGETTING) >= FORGETTING));
        slots
    }
}

pub struct Examples<'a> {
    pub vocabulary: &'a Vocabulary,
    pub lexicons: &'a [&'a Lexicon],
    pub segmenter: Option<&'a dyn Segmenter>,
}

impl Examples<'_> {
    /// Appends the passage's sentences.
    pub fn extend(&self, passage: &Passage, random: &mut Rng, sentences: &mut Vec<Vec<Example>>) {
        let (text, ends) = passage.render();
        let document = Document::new(&text, self.segmenter);
        let gold = passage.labels(&document, &ends);
        let phrases = Phrases::find(&document, self.lexicons[random.usize(..self.lexicons.len())]);
        let contexts = contexts(&document, &phrases, forgetful(random));
        let slots: Vec<Slots> = (document.words.iter())
            .map(|word| self.vocabulary.slots(word.hash, document.word_key(word), random))
            .collect();
        for sentence in &document.sentences {
            let mut in_name = false;
            let example = |token: usize| {
                let mut gold = gold[token];
                // A name that was cut from its start still has to begin.
                if gold.name == NameLabel::Continues && !in_name {
                    gold.name = NameLabel::Begins(Types::ANY);
                }
                in_name = gold.name.is_in_name();
                Example { slots: slots[document.tokens[token].word as usize], context: contexts[token], gold }
            };
            sentences.push(sentence.tokens.clone().map(example).collect());
        }
    }
}

/// Hides phrases at random. The lexicon was counted on some of the training text, so it knows even the
/// rarest names there, which it will not in users' text; and a user's own bundle may know next to nothing.
fn forgetful(random: &mut Rng) -> impl Fn(&Phrase) -> Option<Usage> + use<> {
    let seed = random.u64(..);
    let share = if random.f32() < 0.03 { 0.9 } else { 0.03 };

    move |&Phrase { entry, usage, .. }| {
        let (articles, mut random) =
            (usage.articles.count(), Rng::with_seed(FxBuildHasher.hash_one((seed, entry))));
        if random.f32() < share + if articles > 0.1 { 0.6 / articles } else { 0.0 } {
            return None;
        }
        // As if this text, the only one with the phrase, had not been counted.
        let uncounted = Usage { articles: LogCount(0), capital_link_share: 0, ..usage };
        Some(if articles < 1.5 && random.f32() < 0.6 { uncounted } else { usage })
    }
}
