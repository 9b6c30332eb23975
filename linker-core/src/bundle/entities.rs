//! What a bundle knows of each entity, by its id.

use bytes::Bytes;
use serde::{Deserialize, Serialize};

use super::{Bundle, LogCount, Strings, decode, touch};
use crate::text::write_sort_key;
use crate::{EntityType, Error};

const FACTS_SECTION: &str = "entities";
const TITLES_SECTION: &str = "titles";
const DESCRIPTIONS_SECTION: &str = "descriptions";
const FACT_BYTES: usize = 7;
/// Tiers grow geometrically, so a build has a few dozen. Each costs [`Entities::find`] a search.
const MOST_TIERS: usize = 256;
/// A tail has one, and one more for each other bundle of its build that ends inside it.
const MOST_TAIL_TIERS: usize = 12;
/// The most titles that a search reads in one tier.
const MOST_LINES: usize = 48;

/// An entity's type, or that it is a common concept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Class {
    Per,
    Org,
    Gpe,
    Loc,
    Fac,
    Misc,
    Concept,
    #[default]
    Unknown,
}

impl Class {
    pub const ALL: [Self; 8] =
        [Self::Per, Self::Org, Self::Gpe, Self::Loc, Self::Fac, Self::Misc, Self::Concept, Self::Unknown];

    #[inline]
    pub fn from_bits(bits: u8) -> Self {
        Self::ALL[usize::from(bits & 7)]
    }

    pub fn entity_type(self) -> Option<EntityType> {
        EntityType::ALL.get(self as usize).copied()
    }
}

impl From<EntityType> for Class {
    fn from(entity_type: EntityType) -> Self {
        Self::ALL[entity_type as usize]
    }
}

/// What the features read of an entity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Facts {
    pub class: Class,
    /// The [`trait_of`] flags.
    pub traits: u8,
    /// Articles that link to it.
    pub links: LogCount,
    /// Editions of Wikipedia that have it.
    pub editions: LogCount,
    /// News items that link to it.
    pub news: LogCount,
    /// Its redirects and aliases.
    pub names: LogCount,
    /// The [`qualifier_code`] of the last word of its title's qualifier, or 0.
    pub qualifier: u16,
}

/// Qualifier codes are below this.
pub const QUALIFIER_CODES: usize = 1 << 14;

/// A short hash, from a word's [`crate::text::hash`]. It is never 0.
#[inline]
pub fn qualifier_code(word_hash: u64) -> u16 {
    (word_hash as u16 % QUALIFIER_CODES as u16).max(1)
}

/// Flags of [`Facts::traits`].
pub mod trait_of {
    /// A film, song, book or other work, which borrows its title from ordinary words.
    pub const WORK: u8 = 8;
    /// A sports team, which reports call by its place.
    pub const TEAM: u8 = 16;
    /// An event or season with a year in its title, or a list.
    pub const DATED: u8 = 32;
    /// Never seen as an article, so perhaps a redirect or a red link.
    pub const UNSEEN: u8 = 64;
    /// A language or a people, which shares its adjective with a country.
    pub const CULTURE: u8 = 128;
}

#[derive(Serialize, Deserialize)]
struct Stored<'a> {
    /// Ids run through tiers of falling popularity, and by [`write_sort_key`] within each. These are the tiers' ends.
    tiers: Vec<u32>,
    /// The first id of the tail: entities that have no vector, and whose titles the lexicon may lack.
    tail: u32,
    facts: &'a [u8],
}

pub struct Entities {
    tiers: Vec<u32>,
    tail: u32,
    facts: Bytes,
    /// Each title, and then a tab and the number of its Wikidata id where that is known.
    titles: Strings,
    descriptions: Strings,
}

impl Entities {
    pub fn open(bundle: &Bundle) -> Result<Self, Error> {
        let section = bundle.section(FACTS_SECTION)?;
        let stored: Stored = decode(FACTS_SECTION, section)?;
        if stored.tiers.len() > MOST_TIERS {
            return Err(Error::damaged(FACTS_SECTION, format!("it has over {MOST_TIERS} tiers")));
        }
        Ok(Self {
            tiers: stored.tiers,
            tail: stored.tail,
            facts: section.slice_ref(stored.facts),
            titles: Strings::open(bundle, TITLES_SECTION)?,
            descriptions: Strings::open(bundle, DESCRIPTIONS_SECTION)?,
        })
    }

    pub fn count(&self) -> u32 {
        (self.facts.len() / FACT_BYTES) as u32
    }

    /// Brings facts that are about to be read into the cache together.
    #[inline]
    pub fn prepare(&self, entities: impl Iterator<Item = u32>) {
        touch(entities.map(|entity| self.facts.get(entity as usize * FACT_BYTES)));
    }

    /// `None` for an entity that only a larger bundle has.
    #[inline]
    pub fn facts(&self, entity: u32) -> Option<Facts> {
        let &[first, links, editions, news, names, low, high] =
            self.facts.as_chunks::<FACT_BYTES>().0.get(entity as usize)?;
        let [links, editions, news, names] = [links, editions, news, names].map(LogCount);
        Some(Facts {
            class: Class::from_bits(first),
            traits: first & !7,
            links,
            editions,
            news,
            names,
            qualifier: u16::from_le_bytes([low, high]),
        })
    }

    /// The title, and the number of the Wikidata id.
    pub fn title(&self, entity: u32) -> (String, Option<u32>) {
        let mut line = self.titles.get(entity as usize).unwrap_or_default();
        let (title, number) = split_line(&line);
        let qid = number.parse().ok();
        line.truncate(title.len());
        (line, qid)
    }

    pub fn description(&self, entity: u32) -> Option<String> {
        self.descriptions.get(entity as usize)
    }

    /// The entity with exactly this title.
    pub fn find(&self, title: &str) -> Option<u32> {
        self.find_by(title, |other| other == title)
    }

    /// The first entity whose title has the name's sort key, and `is_right`.
    pub fn find_by(&self, name: &str, is_right: impl Fn(&str) -> bool) -> Option<u32> {
        let mut found = None;
        self.search(name, (0, MOST_TIERS), &mut |entity, title, rest| {
            found = found.or((rest.is_empty() && is_right(title)).then_some(entity))
        });
        found
    }

    /// Visits the first few of the tail's titles whose sort keys start with the name's. It gives each one's
    /// entity, the title, and the rest of its key.
    pub fn search_tail(&self, name: &str, mut visit: impl FnMut(u32, &str, &str)) {
        self.search(name, (self.tail, MOST_TAIL_TIERS), &mut visit);
    }

    fn search(&self, name: &str, (first, most_tiers): (u32, usize), visit: &mut dyn FnMut(u32, &str, &str)) {
        let [mut wanted, mut probe, mut key] = std::array::from_fn(|_| String::with_capacity(64));
        write_sort_key(name, &mut wanted);
        let starts = std::iter::once(0).chain(self.tiers.iter().copied());
        for (start, &end) in starts.zip(&self.tiers).filter(|&(start, _)| start >= first).take(most_tiers) {
            let is_before = |line: &str| {
                write_sort_key(split_line(line).0, &mut probe);
                probe < wanted
            };
            let mut lines = 0;
            self.titles.seek(start as usize..end as usize, is_before, |entity, line| {
                let title = split_line(line).0;
                write_sort_key(title, &mut key);
                let rest = key.strip_prefix(&wanted).inspect(|rest| visit(entity as u32, title, rest));
                lines += 1;
                lines < MOST_LINES && (rest.is_some() || key < wanted)
            });
        }
    }

    /// `entities` gives each id's title, Wikidata number and facts; `descriptions` those of the first ids.
    #[cfg(feature = "write")]
    pub fn write<'a>(
        tiers: Vec<u32>,
        tail: u32,
        entities: impl Iterator<Item = (&'a str, Option<u32>, Facts)> + Clone,
        descriptions: impl Iterator<Item = &'a str>,
    ) -> [super::RawSection; 3] {
        let row = |facts: Facts| {
            let [low, high] = facts.qualifier.to_le_bytes();
            [
                facts.class as u8 | facts.traits,
                facts.links.0,
                facts.editions.0,
                facts.news.0,
                facts.names.0,
                low,
                high,
            ]
        };
        let facts: Vec<u8> = entities.clone().flat_map(|(_, _, facts)| row(facts)).collect();
        let titles = entities
            .map(|(title, qid, _)| qid.map_or_else(|| title.to_owned(), |qid| format!("{title}\t{qid}")));
        [
            (FACTS_SECTION.into(), super::encode(&Stored { tiers, tail, facts: &facts })),
            (TITLES_SECTION.into(), Strings::write(titles)),
            (DESCRIPTIONS_SECTION.into(), Strings::write(descriptions)),
        ]
    }
}

/// A title, and its Wikidata number or nothing.
fn split_line(line: &str) -> (&str, &str) {
    line.bytes().rposition(|byte| byte == b'\t').map_or((line, ""), |tab| (&line[..tab], &line[tab + 1..]))
}
