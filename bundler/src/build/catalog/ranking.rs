//! Numbers the entities by how likely a text is to name them, so that any budget keeps a prefix.

use linker_core::bundle::{Class, Facts, LogCount, qualifier_code, trait_of};
use linker_core::text::{hash, phrase_key, write_sort_key};

use super::title_parts::split_qualifier;
use super::{Catalog, Role, Row, RowId};

const FIRST_TIER: usize = 1000;
/// Beyond this, tiers are large: their titles then share longer prefixes, and their ids compress better.
const FINE_TIERS: usize = 120_000;
const UNRANKED: u32 = u32::MAX;

/// How many entities a bundle is meant to hold.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Reach {
    /// Those that have a vector, and their titles in the lexicon.
    pub head: usize,
    /// With the tail, whose entities cost a quarter as much and are found by a search of the titles.
    pub all: usize,
}

pub struct Ranking {
    /// By entity id.
    pub rows: Vec<RowId>,
    /// Where each tier of ids ends. Within a tier, ids are in title order.
    pub tiers: Vec<u32>,
    /// The longest head of any bundle.
    pub head: usize,
    ids: Vec<u32>,
}

/// Roughly, the links that an unskewed corpus of this size would give the entity.
pub fn popularity(row: &Row) -> f32 {
    let links = row.links as f32;
    let listed = (row.table_links as f32).min(2.0 * links + 6.0);
    let editions = f32::from(row.editions.saturating_sub(1));
    let evidence = 0.5 * links
        + 0.5 * listed
        + 0.5 * (row.lower_links + row.capital_links) as f32
        + 3.0 * row.news as f32
        + editions * if row.class == Class::Gpe { 0.5 } else { 1.2 }
        + 1.2 * (row.names as f32).min(40.0)
        + (row.views as f32).sqrt() / 40.0
        + f32::from(
            u8::from(row.qid.is_some()) * 2 + u8::from(!row.description.is_empty()) + u8::from(row.has_page),
        );
    let evidence = evidence
        * match row.class {
            Class::Org => 1.5,
            Class::Concept => 1.2,
            Class::Misc => 0.75,
            _ => 1.0,
        };
    let discounts =
        [(trait_of::UNSEEN, 0.75), (trait_of::DATED, 0.3), (trait_of::WORK, 0.8), (trait_of::TEAM, 0.7)];
    discounts
        .iter()
        .filter(|(flag, _)| row.traits & flag != 0)
        .fold(evidence, |score, (_, factor)| score * factor)
}

/// Orders the entities. An obscure one is found by its title alone, and a long title is seldom written out.
pub fn merit(title: &str, row: &Row) -> f32 {
    let popularity = popularity(row);
    let may_be_red_link = row.year == 0 && row.table_links == 0 && row.links < 2;
    let doubt =
        split_qualifier(title).0.len().saturating_sub(24) as f32 / 8.0 + 4.0 * f32::from(may_be_red_link);
    popularity * (popularity + 0.1) / (popularity + 0.1 + doubt)
}

pub fn facts(title: &str, row: &Row, link_scale: f32) -> Facts {
    let qualifier = phrase_key(split_qualifier(title).1, None);
    Facts {
        class: row.class,
        traits: row.traits,
        links: LogCount::new(
            link_scale * row.links.max(row.has_page.into()) as f32 + 0.25 * row.table_links as f32,
        ),
        editions: LogCount::new(f32::from(row.editions)),
        news: LogCount::new(row.news as f32),
        names: LogCount::new(row.names as f32),
        qualifier: qualifier
            .rsplit(' ')
            .next()
            .filter(|word| !word.is_empty())
            .map_or(0, |word| qualifier_code(hash(word))),
    }
}

impl Ranking {
    /// Ranks enough entities for every bundle by `score`, leaving out those that score 0.
    pub fn new(catalog: &Catalog, reaches: &[Reach], score: impl Fn(RowId, &Row) -> f32) -> Self {
        let entities = catalog.rows().filter(|(_, _, row)| row.role == Role::Entity);
        let mut scored: Vec<_> = entities
            .map(|(id, title, row)| (score(id, row), hash(title), id))
            .filter(|entry| entry.0 > 0.0)
            .collect();
        scored.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        let mut rows: Vec<RowId> = scored.into_iter().map(|(_, _, id)| id).collect();
        let tiers = tiers(reaches, rows.len());
        let mut start = 0;
        for &end in &tiers {
            rows[start..end as usize].sort_by_cached_key(|&id| {
                let mut key = String::new();
                write_sort_key(catalog.title(id), &mut key);
                (key, catalog.title(id))
            });
            start = end as usize;
        }
        rows.truncate(start);
        let head = reaches.iter().map(|reach| reach.head).fold(FIRST_TIER, usize::max).min(start);
        let mut ids = vec![UNRANKED; catalog.rows().len()];
        rows.iter().zip(0..).for_each(|(&row, id)| ids[row as usize] = id);
        Self { rows, tiers, head, ids }
    }

    pub fn id(&self, row: RowId) -> Option<u32> {
        Some(self.ids[row as usize]).filter(|&id| id != UNRANKED)
    }
}

/// The tiers' ends. Each head and tail ends with a tier, and a tail is cut no further, since it is searched tier by tier.
fn tiers(reaches: &[Reach], entities: usize) -> Vec<u32> {
    let ends =
        reaches.iter().flat_map(|reach| [reach.head, reach.all]).map(|end| end.max(FIRST_TIER).min(entities));
    let next = |&start: &usize| {
        let size = match start {
            _ if reaches.iter().any(|reach| (reach.head..reach.all).contains(&start)) => entities,
            ..FINE_TIERS => (start / 8).max(FIRST_TIER),
            _ => 3 * start / 2,
        };
        Some(ends.clone().filter(|&end| end > start).min()?.min(start + size))
    };
    std::iter::successors(Some(0), next).skip(1).map(|end| end as u32).collect()
}

/// The catalog with its ranking.
pub struct Knowledge {
    pub catalog: Catalog,
    pub ranking: Ranking,
    /// Multiplies link counts. The weights were learned on a corpus of a certain size, and read counts on its scale.
    pub link_scale: f32,
}

impl Knowledge {
    pub fn new(catalog: Catalog, ranking: Ranking) -> Self {
        const LEARNED_LINKS: f32 = 6e6;
        let links: u64 = catalog.rows().map(|(_, _, row)| u64::from(row.links)).sum();
        let ratio = LEARNED_LINKS / links.max(1) as f32;
        let link_scale = if (0.5..2.0).contains(&ratio) { 1.0 } else { ratio.clamp(0.1, 30.0) };
        Self { catalog, ranking, link_scale }
    }

    /// The id of the entity that a title stands for.
    pub fn id(&self, title: &str) -> Option<u32> {
        self.ranking.id(self.catalog.resolve(title)?)
    }

    pub fn row(&self, id: u32) -> &Row {
        self.catalog.row(self.ranking.rows[id as usize])
    }

    pub fn title(&self, id: u32) -> &str {
        self.catalog.title(self.ranking.rows[id as usize])
    }

    /// Titles and rows, by id.
    pub fn entities(&self) -> impl Iterator<Item = (&str, &Row)> + Clone {
        self.ranking.rows.iter().map(|&row| (self.catalog.title(row), self.catalog.row(row)))
    }
}
