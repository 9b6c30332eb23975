//! The shorter names that follow from a Chinese title.

use linker_core::bundle::{Class, origin, trait_of};
use linker_core::text::is_han;
use rustc_hash::{FxHashMap, FxHashSet};

use super::sources::{Sources, word_keys};
use crate::build::catalog::Row;
use crate::build::catalog::ranking::popularity;
use crate::build::catalog::title_parts::split_brackets;

/// Below this popularity a place does not start other names, and a body has no abbreviation.
const WELL_KNOWN: f32 = 15.0;
const NATIONAL_TEAM_WORDS: [&str; 9] =
    ["国家", "男子", "女子", "足球", "篮球", "排球", "代表", "奥林匹克", "队"];
const CLUB_ENDINGS: [&str; 8] = ["俱乐部", "队", "会", "足球", "篮球", "体育", "竞技", "职业"];
const FIRM_ENDINGS: [&str; 12] =
    ["公司", "有限", "责任", "股份", "集团", "控股", "科技", "电子", "汽车", "证券", "电脑", "国际"];
const PLACE_ENDINGS: [&str; 14] = [
    "特别行政区",
    "自治区",
    "自治州",
    "共和国",
    "群岛",
    "地区",
    "球场",
    "省",
    "市",
    "县",
    "州",
    "区",
    "岛",
    "郡",
];

/// The keys of well-known countries, regions and cities.
pub fn places(sources: &Sources) -> FxHashSet<String> {
    let mut places = FxHashSet::default();
    for (name, entity, _) in &sources.names {
        let row = sources.knowledge.row(*entity);
        if name.starts_with(is_han) && row.class == Class::Gpe && popularity(row) >= WELL_KNOWN {
            let key = sources.key(split_brackets(name).0);
            places.extend(without_endings(&key, &PLACE_ENDINGS).take(1).map(str::to_owned));
            places.insert(key);
        }
    }
    places
}

fn is_long_enough(name: &str) -> bool {
    name.chars().nth(1).is_some()
}

/// What is left as the endings come off, one after another.
fn without_endings<'n>(name: &'n str, endings: &[&str]) -> impl Iterator<Item = &'n str> {
    let shorten = |name: &&'n str| endings.iter().find_map(|ending| name.strip_suffix(ending));
    std::iter::successors(Some(name), shorten).skip(1).take_while(|name| is_long_enough(name))
}

/// The name without the longest place that it starts with.
fn without_place<'n>(name: &'n str, places: &FxHashSet<String>) -> Option<&'n str> {
    let mut cuts = name.char_indices().skip(2).map(|(cut, _)| name.split_at(cut));
    cuts.by_ref().filter(|(place, _)| places.contains(*place)).last().map(|(_, rest)| rest)
}

pub fn short_forms(
    name: &str,
    row: &Row,
    sources: &Sources,
    places: &FxHashSet<String>,
    abbreviations: &Abbreviations,
) -> Vec<(String, u8)> {
    let key = sources.key(name);
    let mut forms = Vec::new();
    let mut add = |form: &str, origins| {
        forms.extend((is_long_enough(form) && form != key).then(|| (form.to_owned(), origins)))
    };
    match row.class {
        _ if row.traits & trait_of::WORK != 0 => {
            name.split('：').for_each(|part| add(&sources.key(part), origin::PART))
        }
        _ if row.traits & trait_of::TEAM != 0 && (key.contains("国家") || key.contains("代表")) => {
            let country = NATIONAL_TEAM_WORDS.iter().fold(key.clone(), |rest, word| rest.replace(word, ""));
            let origins = if key.contains("女子") { origin::PART } else { origin::ALIAS };
            ["队", "国家队"].iter().for_each(|ending| add(&format!("{country}{ending}"), origins));
        }
        _ if row.traits & trait_of::TEAM != 0 => {
            let club = without_endings(&key, &CLUB_ENDINGS).last().unwrap_or(&key);
            add(club, origin::ALIAS);
            add(&format!("{club}队"), origin::ALIAS);
            if let Some(nickname) = without_place(club, places).filter(|nickname| is_long_enough(nickname)) {
                add(nickname, origin::ALIAS);
                add(&format!("{nickname}队"), origin::ALIAS);
                // A sponsor's name may stand between the place and the nickname.
                let document = sources.document(nickname);
                for word in word_keys(&document).filter(|word| sources.count(word) < 1000) {
                    add(word, origin::PART);
                    add(&club.replace(nickname, word), origin::PART);
                }
            }
        }
        Class::Per => {
            let parts: Vec<String> = name.split(['·', '•', '‧']).map(|part| sources.key(part)).collect();
            if let [first, .., last] = &parts[..] {
                add(last, origin::PART);
                add(&format!("{first}{last}"), origin::ALIAS);
            }
        }
        Class::Org => {
            let firm = without_endings(&key, &FIRM_ENDINGS).inspect(|firm| add(firm, origin::ALIAS)).last();
            let rest = without_place(firm.unwrap_or(&key), places);
            rest.filter(|rest| rest.chars().count() > 2 || firm.is_some())
                .into_iter()
                .for_each(|rest| add(rest, origin::PART));
        }
        Class::Gpe | Class::Loc | Class::Fac => {
            without_endings(&key, &PLACE_ENDINGS).take(1).for_each(|place| add(place, origin::PART));
        }
        _ => {}
    }
    if matches!(row.class, Class::Org | Class::Misc) && row.traits & (trait_of::WORK | trait_of::DATED) == 0 {
        let club = without_endings(&key, &CLUB_ENDINGS).last().filter(|_| row.traits & trait_of::TEAM != 0);
        let full_names = [Some(key.as_str()), without_place(&key, places), club].into_iter().flatten();
        for document in full_names.map(|name| sources.document(name)) {
            let mut found = Vec::new();
            abbreviations.extend(String::new(), &word_keys(&document).collect::<Vec<_>>(), 1, &mut found);
            found.iter().for_each(|form| add(form, origin::PART));
        }
    }
    forms
}

/// The word list's abbreviations and their prefixes, with whether each is whole.
pub struct Abbreviations<'a>(FxHashMap<&'a str, bool>);

impl<'a> Abbreviations<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        let mut prefixes = FxHashMap::default();
        for (word, uses) in &sources.words {
            // The list's tags are noisy: a frequent word that the dictionary lacks is likely one too.
            let is_unexplained = uses.count >= 100 && !sources.dictionary.contains_key(word);
            if (matches!(uses.tag.as_str(), "j" | "nt" | "nz") || is_unexplained) && word.chars().count() <= 5
            {
                for (cut, _) in word.char_indices() {
                    prefixes.entry(&word[..cut]).or_insert(false);
                }
                prefixes.insert(word.as_str(), true);
            }
        }
        Self(prefixes)
    }

    /// An abbreviation takes the first or the last character of each word, or all of it, and skips few words.
    fn extend(&self, start: String, words: &[&str], skips: usize, found: &mut Vec<String>) {
        let Some(&is_whole) = self.0.get(start.as_str()) else { return };
        let Some((word, rest)) = words.split_first() else {
            return found.extend(is_whole.then_some(start));
        };
        let (first, last) = (word.ceil_char_boundary(1), word.floor_char_boundary(word.len() - 1));
        let mut parts = vec![&word[..first], word, &word[last..]];
        parts.dedup();
        parts.into_iter().for_each(|part| self.extend(format!("{start}{part}"), rest, skips, found));
        if skips > 0 && !start.is_empty() {
            self.extend(start, rest, skips - 1, found);
        }
    }
}
