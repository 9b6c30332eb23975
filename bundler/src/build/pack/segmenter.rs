//! Writes the Chinese segmenter's tables.

use std::collections::BTreeMap;

use anyhow::Result;
use linker_core::bundle::{origin, trait_of};
use linker_core::language::{Chinese, Cost, NameCosts};
use linker_core::text::{is_han, phrase_key};
use rustc_hash::{FxHashMap, FxHashSet};

use super::sources::{Sources, word_keys};
use crate::build::catalog::ranking::popularity;
use crate::build::catalog::title_parts::split_brackets;
use crate::build::lexicon::Entry;

/// The cost of a word being a foreign name that no list has, and such a Chinese person.
const OPENINGS: [Cost; 2] = [Cost::nats(7), Cost::nats(6)];
/// Words rarer than this in names are not counted as their parts.
const LEAST_NAME_USES: f64 = 3.0;
/// Names worth less may not fit into the lexicon.
const LEAST_WORTH: f32 = 4.0;
const LONGEST_NAME: usize = 7;

/// The section. With the lexicon's `entries` it is the final one: their names are words, and other
/// compounds of words are not, so that a name inside one can be found.
pub fn write(sources: &Sources, entries: &[Entry]) -> Result<Vec<u8>> {
    let splits_cleanly = |word: &str| {
        let document = sources.document(word);
        document.tokens.len() > 1 && word_keys(&document).all(|part| part.chars().count() > 1)
    };
    let mut counts: FxHashMap<&str, f64> = FxHashMap::default();
    let keys: FxHashSet<&str> = entries.iter().map(|entry| &*entry.key).collect();
    for (word, uses) in sources.words.iter().filter(|(word, _)| word.chars().all(is_han)) {
        if keys.contains(word.as_str()) || !is_compound(word, sources) && !is_negligible(word, sources) {
            counts.insert(word, uses.count as f64);
        }
    }
    for entry in entries.iter().filter(|entry| entry.key.chars().all(is_han)) {
        let row = sources.knowledge.row(entry.postings[0].0.entity);
        // Works are named with ordinary phrases.
        if row.traits & (trait_of::WORK | trait_of::DATED) == 0
            && (2..=LONGEST_NAME).contains(&entry.key.chars().count())
            && !counts.contains_key(&*entry.key)
            && entry
                .postings
                .iter()
                .any(|(posting, worth)| *worth >= LEAST_WORTH && posting.origins != origin::PART)
            && sources.document(&entry.key).tokens.len() > 1
            && !splits_cleanly(&entry.key)
        {
            let least = if sources.dictionary.contains_key(&*entry.key) { 80.0 } else { 1.0 };
            counts.insert(&entry.key, libm::pow(popularity(row).into(), 0.8).clamp(least, 150.0));
        }
    }
    let total = sources.words.values().map(|word| word.count as f64).sum::<f64>().max(1e6);
    // Half-nat steps are as good, and pack smaller.
    let cost = |count: f64| Cost::of_probability(libm::exp((libm::log(count / total) * 2.0).round() / 2.0));
    let words = counts.into_iter().map(|(word, count)| (word, cost(count)));
    let [foreign, surname, given] = name_characters(sources)?;
    let names = |character| NameCosts {
        foreign: foreign.cost(character),
        surname: surname.cost(character),
        given: given.cost(character),
    };
    Ok(Chinese::write(folds(sources)?, names, OPENINGS, words))
}

/// Whether a word is just a run of commoner words of two characters or more.
fn is_compound(word: &str, sources: &Sources) -> bool {
    fn splits(text: &str, least: u64, sources: &Sources) -> bool {
        let is_common = |part: &str| part.chars().nth(1).is_some() && sources.count(part) > least;
        text.char_indices()
            .skip(2)
            .map(|(cut, _)| text.split_at(cut))
            .any(|(first, rest)| is_common(first) && (is_common(rest) || splits(rest, least, sources)))
    }
    splits(word, 2 * sources.count(word), sources)
}

/// The list's rarest long words are idioms and names of people, which segment well without it.
fn is_negligible(word: &str, sources: &Sources) -> bool {
    let uses = &sources.words[word];
    uses.count <= 3 && word.chars().count() > 2 && matches!(uses.tag.as_str(), "i" | "l" | "m" | "nr")
}

/// Both a text and the lexicon are folded, so it is enough that variants meet in one character.
fn folds(sources: &Sources) -> Result<BTreeMap<char, char>> {
    let (mut folds, mut in_phrases) = (BTreeMap::new(), Vec::new());
    sources.inputs.tables.read("zh-variants", ["traditional", "simplified"], |[from, to]| {
        let pairs = from.chars().zip(to.chars());
        if from.chars().count() == 1 {
            folds.extend(pairs)
        } else {
            in_phrases.extend(pairs)
        }
        Ok(())
    })?;
    let end =
        |folds: &BTreeMap<char, char>, start| (0..4).fold(start, |at, _| *folds.get(&at).unwrap_or(&at));
    for &(from, to) in &in_phrases {
        // One phrase is an oddity: 傢俱 must not turn 俱乐部 into 具乐部.
        let is_regular = || in_phrases.iter().filter(|&&pair| pair == (from, to)).count() > 1;
        if end(&folds, from) == from && end(&folds, to) != from && is_regular() {
            folds.insert(from, to);
        }
    }
    Ok(folds.keys().map(|&from| (from, end(&folds, from))).collect())
}

#[derive(Default)]
struct Tally {
    counts: FxHashMap<char, f64>,
    total: f64,
}

impl Tally {
    fn add(&mut self, characters: impl Iterator<Item = char>) {
        for character in characters {
            *self.counts.entry(character).or_default() += 1.0;
            self.total += 1.0;
        }
    }

    fn cost(&self, character: char) -> Cost {
        let count = self.counts.get(&character).filter(|&&count| count >= LEAST_NAME_USES);
        count.map_or(Cost::NEVER, |count| Cost::of_probability((count - 2.0) / self.total))
    }
}

/// The characters of foreign names, of Chinese surnames and of given names.
fn name_characters(sources: &Sources) -> Result<[Tally; 3]> {
    let [mut foreign, mut surname, mut given] = <[Tally; 3]>::default();
    if sources.chinese.is_none() {
        return Ok([foreign, surname, given]);
    }
    let mut readings = FxHashSet::default();
    sources.inputs.tables.read("zh-transliterations", ["chinese", "latin"], |[chinese, latin]| {
        match chinese.chars().count() {
            1 => drop(readings.insert((chinese.to_owned(), phrase_key(latin, None)))),
            2 => {}
            _ => foreign.add(chinese.chars()),
        }
        Ok(())
    })?;
    // A Chinese person's English title is the surname and the given name in pinyin.
    for (title, english) in &sources.titles {
        let (name, english) = (split_brackets(title).0, split_brackets(english).0);
        let Some((family, _)) = english.split_once(' ').filter(|_| (2..=3).contains(&name.chars().count()))
        else {
            continue;
        };
        let name = sources.key(name);
        if readings.contains(&(name.chars().take(1).collect(), phrase_key(family, None))) {
            surname.add(name.chars().take(1));
            given.add(name.chars().skip(1));
        }
    }
    for (word, _) in sources.words.iter().filter(|(word, uses)| uses.tag == "nr" && word.chars().count() == 3)
    {
        if word.starts_with(|first| surname.cost(first) < Cost::nats(7)) {
            given.add(word.chars().skip(1));
        }
    }
    Ok([foreign, surname, given])
}
