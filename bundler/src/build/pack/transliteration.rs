//! Learns how English spells foreign names: Chinese transliterations, and Spanish cognates.

use std::collections::BTreeMap;

use anyhow::Result;
use linker_core::Language;
use linker_core::bundle::Lexicon;
use linker_core::language::{Cost, Rewrites, WORD_END, WORD_START, spell, spelling_limit};
use linker_core::text::{is_han, phrase_key};
use rustc_hash::FxHashMap;

use super::alignment::align;
use super::glossary::Translation;
use super::sources::{Sources, is_held_out};
use crate::build::catalog::title_parts::split_brackets;

const HELD_OUT_NAMES: u64 = 50;
const LONGEST_WORD: usize = 24;
/// Spanish and English words count as cognates from this similarity of their letters.
const COGNATE_SIMILARITY: f64 = 0.6;
const LEAST_PROBABILITY: f64 = 0.002;
/// How far P(characters | letters) counts beside P(letters | characters).
const CHANNEL_WEIGHT: f64 = 0.3;

type Rule = (String, Cost, String);

/// Pinyin for each character.
pub fn readings(sources: &Sources) -> Result<Vec<Rule>> {
    let pinyin = table(sources)?.into_iter().filter(|(name, _)| name.chars().count() == 1);
    Ok(pinyin.map(|(character, reading)| (character, Cost::nats(0), reading)).collect())
}

fn table(sources: &Sources) -> Result<Vec<(String, String)>> {
    let mut rows = Vec::new();
    sources.inputs.tables.read(
        &sources.table("transliterations"),
        ["chinese", "latin"],
        |[name, latin]| {
            rows.push((sources.key(name), phrase_key(latin, None)));
            Ok(())
        },
    )?;
    Ok(rows)
}

/// Words with their English spellings, sorted.
pub fn pairs(sources: &Sources, aligned: &[Translation]) -> Result<Vec<(String, String)>> {
    let mut pairs = table(sources)?;
    if sources.language == Language::Zh {
        for (title, english) in sources.titles.iter().filter(|(title, _)| title.contains('·')) {
            let (parts, words) = (split_brackets(title).0.split('·'), split_brackets(english).0.split(' '));
            if parts.clone().count() == words.clone().count() {
                pairs
                    .extend(parts.zip(words).map(|(part, word)| (sources.key(part), phrase_key(word, None))));
            }
        }
        pairs.retain(|(name, _)| name.chars().all(is_han));
    } else {
        pairs.extend(aligned.iter().map(|(word, english, _)| (word.clone(), english.clone())));
        for (word, forms) in &sources.dictionary {
            pairs.extend(
                forms
                    .iter()
                    .filter(|_| sources.count(word) > 0)
                    .map(|form| (word.clone(), phrase_key(form, None))),
            );
        }
        let names = sources.titles.iter().filter(|(title, english)| title != english);
        pairs.extend(names.map(|(title, english)| (sources.key(title), phrase_key(english, None))));
        pairs.retain(|(word, english)| {
            word.bytes().all(|letter| letter.is_ascii_lowercase())
                && strsim::normalized_levenshtein(word, english) >= COGNATE_SIMILARITY
        });
    }
    pairs.retain(|(name, english)| {
        (2..=LONGEST_WORD).contains(&name.chars().count())
            && (2..=LONGEST_WORD).contains(&english.len())
            && english.bytes().all(|letter| letter.is_ascii_lowercase())
    });
    pairs.sort_unstable();
    pairs.dedup();
    Ok(pairs)
}

fn prior(character: char, letters: &str) -> f64 {
    let by_length: &[f64] = match () {
        _ if is_han(character) => &[0.02, 0.6, 1.0, 0.6, 0.2, 0.05, 0.01],
        _ if letters.starts_with(character) => &[0.0, 1.0, 0.03, 0.002],
        _ => &[0.03, 0.03, 0.002],
    };
    by_length.get(letters.len()).copied().unwrap_or(0.0)
}

/// Rules for runs of characters, from the pairs that are not held out.
pub fn train(pairs: &[(String, String)], language: Language) -> Vec<Rule> {
    let pairs: Vec<_> =
        pairs.iter().filter(|(name, _)| !is_held_out(name, HELD_OUT_NAMES)).cloned().collect();
    let longest_run = if language == Language::Zh { 2 } else { 3 };
    let mut counts: BTreeMap<(String, &str), f64> = BTreeMap::new();
    for ((name, english), ends) in pairs.iter().zip(align(&pairs, prior)) {
        let (Some(ends), characters) = (ends, name.chars().collect::<Vec<_>>()) else { continue };
        for (first, last) in (0..ends.len())
            .flat_map(|first| (first..ends.len()).take(longest_run).map(move |last| (first, last)))
        {
            let letters = &english[first.checked_sub(1).map_or(0, |before| ends[before])..ends[last]];
            let run: String = characters[first..=last].iter().collect();
            let opening = (first == 0).then(|| format!("{WORD_START}{run}"));
            let closing = (last + 1 == ends.len()).then(|| format!("{run}{WORD_END}"));
            for run in [opening, closing, Some(run)].into_iter().flatten() {
                *counts.entry((run, letters)).or_default() += 1.0;
            }
        }
    }

    let marks = |run: &str| (run.starts_with(WORD_START), run.ends_with(WORD_END));
    let (mut of_run, mut of_letters) = (FxHashMap::<_, f64>::default(), FxHashMap::<_, f64>::default());
    for ((run, letters), count) in &counts {
        *of_run.entry(run).or_default() += count;
        *of_letters.entry((letters, marks(run))).or_default() += count;
    }
    let rules = counts.iter().filter_map(|((run, letters), &count)| {
        let is_character = run.chars().count() == 1;
        let forward = (count - 0.6) / (of_run[run] + 1.0);
        let backward = (count - 0.6) / (of_letters[&(letters, marks(run))] + 1.0);
        let probability = forward * libm::pow(backward, CHANNEL_WEIGHT);
        (forward >= LEAST_PROBABILITY && (is_character || count >= 2.0))
            .then(|| (run.clone(), Cost::of_probability(probability), (*letters).to_owned()))
    });
    rules.collect()
}

/// Reports how often a held-out name's spelling is among the first that the search of `english` finds.
pub fn measure(pairs: &[(String, String)], rules: &Rewrites, english: &Lexicon) -> String {
    let (mut names, mut findable, mut first, mut top_five) = (0, 0, 0, 0);
    for group in pairs.chunk_by(|a, b| a.0 == b.0).filter(|group| is_held_out(&group[0].0, HELD_OUT_NAMES)) {
        let mut spellings = spell(rules, &group[0].0, english, spelling_limit(&group[0].0));
        spellings.retain(|spelling| english.entry_at(spelling.cursor).is_some());
        let rank =
            spellings.iter().position(|spelling| group.iter().any(|pair| pair.1.as_bytes() == spelling.text));
        names += 1;
        findable += usize::from(group.iter().any(|pair| english.get(&pair.1).is_some()));
        first += usize::from(rank == Some(0));
        top_five += usize::from(rank.is_some_and(|rank| rank < 5));
    }
    let [first, top_five] = [first, top_five].map(|right| 100.0 * right as f64 / findable.max(1) as f64);
    format!(
        "spelling: top-1 {first:.1}%, top-5 {top_five:.1}% on the {findable} of {names} held-out words that the English lexicon has"
    )
}
