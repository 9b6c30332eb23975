//! The shorter names that follow from a Chinese title.

use std::collections::BTreeMap;

use linker_core::bundle::{Class, origin, trait_of};
use linker_core::text::{is_han, phrase_key};
use rustc_hash::FxHashSet;

use super::abbreviations::Abbreviations;
use super::sources::{Sources, word_keys};
use crate::build::catalog::title_parts::{split_brackets, split_qualifier};

/// Below this [`Sources::fame`] a place does not start other names, and a body has no abbreviation.
const WELL_KNOWN: f32 = 15.0;
/// From this fame, a person or a club goes by a character or two.
const FAMOUS: f32 = 40.0;
const NATIONAL_TEAM_WORDS: &str = "国家 男子 女子 足球 篮球 排球 代表 奥林匹克 队";
const CLUB_ENDINGS: &str = "俱乐部 队 会 足球 篮球 体育 竞技 职业 集团";
const FIRM_ENDINGS: &str = "公司 有限 责任 股份 集团 控股 科技 技术 电子 汽车 证券 电脑 国际 通信 网络 银行";
const PLACE_ENDINGS: &str = "特别行政区 自治区 自治州 共和国 群岛 地区 球场 省 市 县 州 区 岛 郡";
const EVENT_ENDINGS: &str = "奖 赛 足球 足球锦标";
/// Words that an abbreviated competition leaves out.
const SPORTS: &str = "足球 篮球 排球 职业 协会";
/// The press is familiar with people of these trades.
const STARS: [&str; 8] =
    ["footballer", "player", "manager", "coach", "actor", "actress", "singer", "director"];
const PEOPLES_REPUBLIC: &str = "中华人民共和国";

pub struct Shortener<'a> {
    sources: &'a Sources<'a>,
    /// The keys of well-known countries, regions and cities.
    places: FxHashSet<String>,
    /// The same by their English keys, each with its commonest Chinese one.
    hosts: BTreeMap<String, String>,
    abbreviations: Abbreviations<'a>,
}

/// Names with their origins.
#[derive(Default)]
struct Forms(Vec<(String, u8)>);

impl Forms {
    fn add(&mut self, form: &str, origins: u8) {
        self.0.extend(is_long_enough(form).then(|| (form.to_owned(), origins)));
    }
}

fn is_long_enough(name: &str) -> bool {
    name.chars().nth(1).is_some()
}

fn start_of(name: &str, characters: usize) -> String {
    name.chars().take(characters).collect()
}

/// What is left as the endings come off, one after another.
fn without_endings<'n>(name: &'n str, endings: &str) -> impl Iterator<Item = &'n str> {
    let shorten = |name: &&'n str| endings.split(' ').find_map(|ending| name.strip_suffix(ending));
    std::iter::successors(Some(name), shorten).skip(1).take_while(|name| is_long_enough(name))
}

fn without_words(name: &str, words: &str) -> String {
    words.split(' ').fold(name.to_owned(), |rest, word| rest.replace(word, ""))
}

impl<'a> Shortener<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        let (mut places, mut hosts) = (FxHashSet::default(), BTreeMap::<String, String>::new());
        for &(ref name, entity, origins) in &sources.names {
            let is_place = sources.knowledge.row(entity).class == Class::Gpe && origins != origin::DEMONYM;
            if name.starts_with(is_han) && is_place && sources.fame(entity) >= WELL_KNOWN {
                let key = sources.key(split_brackets(name).0);
                let english = phrase_key(split_qualifier(sources.english_title(entity)).0, None);
                let usual = hosts.entry(english).or_default();
                for form in without_endings(&key, PLACE_ENDINGS).take(1).chain([&*key]) {
                    if is_long_enough(form)
                        && (usual.is_empty() || sources.count(form) > sources.count(usual))
                    {
                        form.clone_into(usual);
                    }
                    places.insert(form.to_owned());
                }
            }
        }
        Self { sources, places, hosts, abbreviations: Abbreviations::new(sources) }
    }

    pub fn short_forms(&self, name: &str, entity: u32) -> Vec<(String, u8)> {
        let (key, row) = (self.sources.key(name), self.sources.knowledge.row(entity));
        let (fame, has) = (self.sources.fame(entity), |traits| row.traits & traits != 0);
        let mut forms = Forms::default();
        match row.class {
            _ if has(trait_of::WORK) => {
                name.split('：').for_each(|part| forms.add(&self.sources.key(part), origin::PART))
            }
            _ if has(trait_of::DATED) => self.edition(&key, entity, &mut forms),
            _ if has(trait_of::TEAM) && self.sources.english_title(entity).contains(" national ") => {
                national_team(&key, &mut forms)
            }
            _ if has(trait_of::TEAM) => self.club(&key, fame, &mut forms),
            Class::Per => {
                let is_star = row.description.split([' ', ',']).any(|word| STARS.contains(&word));
                self.person(name, is_star && fame >= FAMOUS, &mut forms)
            }
            Class::Gpe | Class::Loc | Class::Fac => {
                without_endings(&key, PLACE_ENDINGS).take(1).for_each(|place| forms.add(place, origin::PART))
            }
            Class::Concept => {}
            Class::Org | Class::Misc | Class::Unknown => {
                self.body(&key, row.class, fame, &mut forms);
                if fame >= WELL_KNOWN {
                    self.competition(&key, &mut forms);
                }
            }
        }
        // What belongs to a league or a firm is named after its initials, which its own news leaves out.
        let owned = key.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
        if fame >= FAMOUS && key.len() >= owned.len() + 3 && owned.starts_with(is_han) && !has(trait_of::WORK)
        {
            forms.add(owned, origin::PART);
        }
        forms.0.retain(|(form, _)| *form != key);
        forms.0
    }

    /// The name without the longest place that it starts with.
    fn without_place<'n>(&self, name: &'n str) -> Option<&'n str> {
        let cuts = name.char_indices().skip(2).map(|(cut, _)| name.split_at(cut));
        cuts.filter(|(place, _)| self.places.contains(*place)).last().map(|(_, rest)| rest)
    }

    fn abbreviate(&self, name: &str, forms: &mut Forms) {
        let document = self.sources.document(name);
        let words: Vec<&str> = word_keys(&document).collect();
        self.abbreviations.of(&words).iter().for_each(|form| forms.add(form, origin::PART));
    }

    fn person(&self, name: &str, is_star: bool, forms: &mut Forms) {
        let parts: Vec<String> = name.split(['·', '•', '‧']).map(|part| self.sources.key(part)).collect();
        let (first, last) = (&parts[0], &parts[parts.len() - 1]);
        forms.add(last, origin::PART);
        if parts.len() > 2 {
            forms.add(&format!("{first}{last}"), origin::ALIAS);
        }
        if is_star {
            forms.add(first, origin::PART);
            // A run-together full name is no surname.
            if (4..=7).contains(&last.chars().count()) {
                forms.add(&start_of(last, 2), origin::PART);
                forms.add(&format!("小{}", start_of(last, 1)), origin::PART);
            }
        }
    }

    fn club(&self, key: &str, fame: f32, forms: &mut Forms) {
        let club = without_endings(key, CLUB_ENDINGS).last().unwrap_or(key);
        forms.add(club, origin::ALIAS);
        [key, club].iter().for_each(|name| self.abbreviate(name, forms));
        let document = self.sources.document(club);
        if fame >= FAMOUS {
            forms.add(&format!("{club}队"), origin::ALIAS);
            if let Some(first) = word_keys(&document).next().filter(|first| first.chars().count() > 3) {
                forms.add(&start_of(first, 2), origin::PART);
            }
        }
        let Some(nickname) = self.without_place(club) else { return };
        forms.add(nickname, origin::ALIAS);
        forms.add(&format!("{nickname}队"), origin::ALIAS);
        // A sponsor's name may stand between the place and the nickname.
        let document = self.sources.document(nickname);
        let words = word_keys(&document).filter(|word| is_long_enough(word));
        for word in words.filter(|word| self.sources.count(word) < 1000) {
            forms.add(word, origin::PART);
            forms.add(&club.replace(nickname, word), origin::PART);
        }
    }

    fn body(&self, key: &str, class: Class, fame: f32, forms: &mut Forms) {
        if let Some(organ) = key.strip_prefix(PEOPLES_REPUBLIC) {
            forms.add(organ, origin::ALIAS);
            forms.add(&format!("中国{organ}"), origin::ALIAS);
        }
        let firms = without_endings(key, FIRM_ENDINGS).filter(|firm| !self.places.contains(*firm));
        let firm = firms.inspect(|firm| forms.add(firm, origin::ALIAS)).last();
        if fame < WELL_KNOWN && firm.is_none() {
            return;
        }
        let rest = self.without_place(firm.unwrap_or(key)).filter(|_| class != Class::Misc);
        if let Some(rest) = rest.filter(|rest| rest.chars().count() > 2 || firm.is_some()) {
            forms.add(rest, origin::PART);
        }
        [Some(key), self.without_place(key)]
            .into_iter()
            .flatten()
            .for_each(|name| self.abbreviate(name, forms));
    }

    /// A league goes by the first characters of its land and its rank, as 荷甲; a championship as 亚锦赛.
    fn competition(&self, key: &str, forms: &mut Forms) {
        let name = without_words(key, SPORTS);
        let league = name.strip_suffix("联赛").map(|name| self.sources.document(name));
        if let Some([land, rank]) = league.as_ref().map(|name| word_keys(name).collect::<Vec<_>>()).as_deref()
        {
            let short = start_of(land, 1) + &start_of(rank, 1);
            forms.add(&format!("{short}联赛"), origin::ALIAS);
            forms.add(&short, origin::ALIAS);
        } else if name.ends_with("锦标赛") {
            forms.add(&format!("{}锦赛", start_of(&name, 1)), origin::PART);
        }
    }

    /// One year's games go by their host, as 悉尼奥运会.
    fn edition(&self, key: &str, entity: u32, forms: &mut Forms) {
        let Some((year, series)) = key.split_once('年').filter(|(year, _)| year.parse::<u16>().is_ok())
        else {
            return;
        };
        if self.sources.fame(entity) < WELL_KNOWN / 2.0 {
            return;
        }
        let mut names = Forms::default();
        names.add(without_endings(series, EVENT_ENDINGS).last().unwrap_or(series), 0);
        self.abbreviate(series, &mut names);
        self.abbreviate(series.trim_start_matches("夏季"), &mut names);
        let english = self.sources.english;
        let description = phrase_key(&self.sources.knowledge.row(entity).description, None) + " ";
        let is_host = |place: &str| {
            let is_edition = |year| {
                let entry = english.get(&format!("{place} {year}"));
                entry.is_some_and(|entry| english.postings(entry).any(|posting| posting.entity == entity))
            };
            is_edition(year)
                || is_edition(&year[year.len() / 2..])
                || description.contains(&format!(" in {place} "))
        };
        let hosts: Vec<_> = self.hosts.iter().filter(|(place, _)| is_host(place)).collect();
        for (series, _) in names.0.iter().filter(|(series, _)| series.chars().count() <= 5) {
            if self.without_place(series).is_some_and(is_long_enough) {
                forms.add(series, origin::PART);
            } else {
                forms.add(&format!("{year}年{series}"), origin::ALIAS);
                hosts.iter().for_each(|(_, host)| forms.add(&format!("{host}{series}"), origin::ALIAS));
            }
        }
    }
}

fn national_team(key: &str, forms: &mut Forms) {
    let country = without_words(key, NATIONAL_TEAM_WORDS);
    let is_womens = key.contains("女子");
    for ending in ["队", "国家队"] {
        forms.add(&format!("{country}{ending}"), if is_womens { origin::PART } else { origin::ALIAS });
    }
    if let Some(sport) = ["足球", "篮球", "排球"].iter().find(|sport| key.contains(**sport)) {
        let side = if is_womens { '女' } else { '男' };
        forms.add(&format!("{country}{side}{}", start_of(sport, 1)), origin::ALIAS);
    }
}
