//! The entries of the English lexicon that a Spanish or Chinese name may stand for.

use std::borrow::Cow;
use std::ops::Range;

use super::translation::{MOST_UNITS, Piece, translate};
use super::{Cost, Pack, Spelling, spell};
use crate::bundle::{EntryId, Lexicon, Posting, origin};
use crate::text::{Document, Shape, is_han};

const MOST_QUERIES: usize = 5;
/// Queries that cost this much more than the best are dropped.
const MARGIN: u32 = Cost::nats(3).wide();
const TRANSLATION_LIMIT: u32 = Cost::nats(7).wide();
/// Two or three Chinese characters translate to something by chance.
const SHORT_LIMIT: u32 = Cost::nats(4).wide();
/// What each further word takes off the cost of a translation.
const SUPPORT: u32 = 6;
const SURE_TRANSLATION: u32 = Cost::nats(1).wide();
/// What a character of a foreign name costs: at most, and at most on average.
const RARE_IN_NAMES: Cost = Cost::nats(13);
const USUAL_IN_NAMES: u32 = Cost::nats(8).wide();
const SHORTEST_SPELLING: usize = 4;
const SPELLINGS_PER_PIECE: usize = 4;
/// A word that English keeps as it is.
const BORROWING: u32 = Cost::STEPS_PER_NAT / 2;
const PLURAL: u32 = Cost::nats(1).wide();
const PINYIN: u32 = Cost::nats(1).wide();

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EnglishQuery {
    pub entry: EntryId,
    /// In nats: how unlikely it is that the entry renders the name.
    pub cost: f32,
    /// Found by its sound, and not by its meaning.
    spelt: bool,
}

impl EnglishQuery {
    /// No name sounds or translates like an acronym, and only names are written by their sound.
    pub fn admits(&self, posting: &Posting) -> bool {
        posting.origins & origin::ACRONYM == 0 && !(self.spelt && posting.lower_links > posting.capital_links)
    }
}

/// The most that spelling a name may cost: one that needs more is some other name.
pub fn spelling_limit(name: &str) -> u32 {
    let allowance = |character| if is_han(character) { 26 } else { 2 };
    Cost::nats(2).wide() + name.chars().map(allowance).sum::<u32>()
}

impl Pack {
    /// Transliterations, cognates and translations of a name, the cheapest first.
    /// It takes some 20 µs, so it is for names that no lexicon has as they stand.
    pub fn english_queries(
        &self,
        document: &Document,
        tokens: Range<usize>,
        english: &Lexicon,
    ) -> Vec<EnglishQuery> {
        // Unlike a phrase key, this keeps the dots between the parts of a Chinese name, as spaces.
        let mut name = String::new();
        for token in tokens.filter(|&token| !document.word(token).silent) {
            let is_han = |token| document.word(token).shape == Shape::Han;
            if !(name.is_empty() || is_han(token) && is_han(token - 1)) {
                name.push(' ');
            }
            name.push_str(document.key(token));
        }
        self.render(&name, english)
    }

    /// Like [`Pack::english_queries`], for folded words with spaces between them.
    pub fn render(&self, name: &str, english: &Lexicon) -> Vec<EnglishQuery> {
        let units = units(name);
        if units.is_empty() || units.len() > MOST_UNITS {
            return Vec::new();
        }
        let pieces = self.pieces(name, &units, english);
        let limit = if units.len() <= 3 && name.contains(is_han) { SHORT_LIMIT } else { TRANSLATION_LIMIT };
        let translations = translate(&pieces, (1 << units.len()) - 1, english, limit);
        // Several pieces seldom make a key by chance.
        let support = (units.len() as u32 - 1) * if name.contains(is_han) { SUPPORT / 3 } else { SUPPORT };
        let mut found: Vec<_> = translations
            .into_iter()
            .map(|(entry, cost)| (entry, cost.saturating_sub(support).max(cost / 4), false))
            .collect();
        // A sure translation makes the search by sound needless.
        let is_translated = units.len() > 3 && found.iter().any(|found| found.1 <= SURE_TRANSLATION);
        let spellings =
            if is_translated { Vec::new() } else { self.spell_foreign(name, english, spelling_limit(name)) };
        // A long name has more letters to spell, and is no less certain for it. Two parts seldom match by chance.
        let allowed = spelling_limit(name) / if name.contains(' ') && name.contains(is_han) { 2 } else { 4 };
        for spelling in spellings.iter().filter(|spelling| spelling.text.len() >= SHORTEST_SPELLING) {
            found.extend(
                english
                    .entry_at(spelling.cursor)
                    .map(|entry| (entry, spelling.cost.saturating_sub(allowed), true)),
            );
        }

        let mut queries: Vec<EnglishQuery> = Vec::new();
        let limit = found.iter().map(|found| found.1 + MARGIN).min().unwrap_or(0);
        while queries.len() < MOST_QUERIES
            && let Some(&(entry, cost, spelt)) =
                found.iter().min_by_key(|found| found.1).filter(|found| found.1 <= limit)
        {
            queries.push(EnglishQuery { entry, cost: cost as f32 / Cost::STEPS_PER_NAT as f32, spelt });
            found.retain(|found| found.0 != entry);
        }
        queries
    }

    /// Chinese writes foreign names with a few hundred characters, so other names need no search.
    fn spell_foreign(&self, name: &str, english: &Lexicon, limit: u32) -> Vec<Spelling> {
        let is_foreign = self.chinese.as_ref().is_none_or(|chinese| {
            let characters = name.chars().filter(|&character| is_han(character));
            let cost = |character| chinese.name_costs(character).foreign.min(RARE_IN_NAMES).wide();
            characters.clone().map(cost).sum::<u32>() <= USUAL_IN_NAMES * characters.count() as u32
        });
        if is_foreign { spell(&self.transliterations, name, english, limit) } else { Vec::new() }
    }

    fn pieces<'a>(&'a self, name: &'a str, units: &[Range<usize>], english: &Lexicon) -> Vec<Piece<'a>> {
        let mut pieces = Vec::new();
        let mut add = |units: Range<usize>, english: Cow<'a, [u8]>, cost| {
            pieces.push(Piece { covers: (1 << units.end) - (1 << units.start), english, cost });
        };
        let chinese = name.contains(is_han);
        // Where a word of the glossary starts, a Chinese name before it may end.
        let mut name_ends = vec![units.len()];
        for (first, unit) in units.iter().enumerate() {
            let mut known = false;
            for (length, forms) in self.glossary.prefixes(&name[unit.start..]) {
                let Some(last) = units.iter().position(|last| last.end == unit.start + length) else {
                    continue;
                };
                known = true;
                name_ends.extend((last + 1 == units.len()).then_some(first));
                for (form, cost) in forms {
                    add(first..last + 1, form.into(), cost);
                    if chinese && last > first && form.last().is_some_and(|&letter| letter != b's') {
                        add(first..last + 1, [form, b"s"].concat().into(), cost + PLURAL);
                    }
                }
            }
            let word = &name[unit.clone()];
            if !word.starts_with(is_han) {
                add(first..first + 1, word.as_bytes().into(), BORROWING);
                if !known && !chinese && units.len() > 1 && english.get(word).is_none() {
                    let cognates = spell(&self.transliterations, word, english, spelling_limit(word));
                    for cognate in cognates.into_iter().take(SPELLINGS_PER_PIECE) {
                        add(first..first + 1, cognate.text.into(), cognate.cost);
                    }
                }
            }
        }
        // A transliterated name before a generic word, as in "…郡" for "… County".
        name_ends.dedup();
        for &end in name_ends.iter().filter(|&&end| chinese && (3..units.len()).contains(&end)) {
            let start = &name[..units[end - 1].end];
            let spellings = self.spell_foreign(start, english, spelling_limit(start) / 2);
            for spelling in spellings.into_iter().take(SPELLINGS_PER_PIECE) {
                add(0..end, spelling.text.into(), spelling.cost / 2);
            }
        }
        for end in name_ends.into_iter().filter(|&end| chinese && (2..=4).contains(&end)) {
            let (surname, given) = name[..units[end - 1].end].split_at(units[0].end);
            let person = (end == units.len() && end <= 3).then(|| format!("{surname} {given}"));
            for words in person.into_iter().chain([[surname, given].concat()]) {
                for reading in spell(&self.readings, &words, english, PINYIN * 4) {
                    add(0..end, reading.text.into(), reading.cost + PINYIN);
                }
            }
        }
        pieces
    }
}

/// The bytes of each Chinese character and each other word.
fn units(name: &str) -> Vec<Range<usize>> {
    let mut units: Vec<Range<usize>> = Vec::new();
    let mut in_word = false;
    for (start, character) in name.char_indices() {
        let end = start + character.len_utf8();
        match units.last_mut() {
            _ if character == ' ' => {}
            Some(word) if in_word && !is_han(character) => word.end = end,
            _ => units.push(start..end),
        }
        in_word = character != ' ' && !is_han(character);
    }
    units
}
