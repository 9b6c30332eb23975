//! Numbers the entities by how likely a text is to name them, so that any budget keeps a prefix.

use linker_core::bundle::{Class, Facts, LogCount, qualifier_code, trait_of};
use linker_core::text::{hash, phrase_key};

use super::title_parts::split_qualifier;
use super::{Catalog, Role, Row, RowId};

const FIRST_TIER: usize = 1000;
/// Beyond this, tiers are large: their titles then share longer prefixes, and their ids compress better.
const FINE_TIERS: usize = 120_000;
const UNRANKED: u32 = u32::MAX;

pub struct Ranking {
    /// By entity id.
    pub rows: Vec<RowId>,
    /// Where each tier of ids ends. Within a tier, ids are in title order.
    pub tiers: Vec<u32>,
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
    /// Ranks at most `limit` entities by `score`, leaving out those that score 0.
    pub fn new(catalog: &Catalog, limit: usize, score: impl Fn(RowId, &Row) -> f32) -> Self {
        let entities = catalog.rows().filter(|(_, _, row)| row.role == Role::Entity);
        let mut scored: Vec<_> = entities
            .map(|(id, title, row)| (score(id, row), hash(title), id))
            .filter(|entry| entry.0 > 0.0)
            .collect();
        scored.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        let mut rows: Vec<RowId> = scored.into_iter().map(|(_, _, id)| id).collect();
        let (mut tiers, mut start) = (Vec::new(), 0);
        while start < rows.len().min(limit) {
            let size = if start < FINE_TIERS { (start / 8).max(FIRST_TIER) } else { 3 * start / 2 };
            let end = rows.len().min(limit.max(FIRST_TIER)).min(start + size);
            rows[start..end].sort_unstable_by_key(|&id| catalog.title(id));
            tiers.push(end as u32);
            start = end;
        }
        rows.truncate(start);
        let mut ids = vec![UNRANKED; catalog.rows().len()];
        rows.iter().zip(0..).for_each(|(&row, id)| ids[row as usize] = id);
        Self { rows, tiers, ids }
    }

    pub fn id(&self, row: RowId) -> Option<u32> {
        Some(self.ids[row as usize]).filter(|&id| id != UNRANKED)
    }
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
