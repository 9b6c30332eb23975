//! How much more a language writes about an entity than the English corpus does, and so which names a pack keeps.

use linker_core::Language;
use linker_core::bundle::{Class, origin, trait_of};

use super::sources::Sources;
use crate::build::catalog::ranking::popularity;
use crate::build::lexicon::{Entry, is_title};

const SPANISH_LANDS: &str = "Spain Spanish Catalonia Catalan Basque Madrid Barcelona Mexico Mexican Argentina \
    Argentine Colombia Colombian Chile Chilean Peru Peruvian Venezuela Venezuelan";
const CHINESE_LANDS: &str = "China Chinese Taiwan Taiwanese Kong Macau Beijing Shanghai";
pub const AT_HOME: f32 = 6.0;
/// Editors list the regional names of what they write about, so each further name counts.
const PER_NAME: f32 = 0.35;
const MOST_NAMES: u8 = 7;

/// By entity.
pub fn estimate(sources: &Sources) -> Vec<f32> {
    let lands = if sources.language == Language::Zh { CHINESE_LANDS } else { SPANISH_LANDS };
    let lands: Vec<&str> = lands.split(' ').collect();
    let mut names = vec![0; sources.knowledge.ranking.rows.len()];
    for &(_, entity, _) in &sources.names {
        names[entity as usize] = MOST_NAMES.min(names[entity as usize] + 1);
    }
    let interest = sources.knowledge.entities().zip(names).map(|((title, row), names)| {
        let mut words =
            [title, &row.description].into_iter().flat_map(|text| text.split([' ', ',', '(', ')']));
        let is_home = words.any(|word| lands.contains(&word));
        (1.0 + PER_NAME * f32::from(names.saturating_sub(1))) * if is_home { AT_HOME } else { 1.0 }
    });
    interest.collect()
}

/// A pack cannot hold every title. A phrase is worth more if the language uses it, and less if the English
/// lexicon gives its entity as well.
pub fn reprice(entry: &mut Entry, sources: &Sources) {
    let english = sources.english;
    let in_english = english.get(&entry.key).and_then(|entry| english.postings(entry).next());
    let is_redundant =
        entry.postings.len() == 1 && in_english.is_some_and(|top| top.entity == entry.postings[0].0.entity);
    let uses = (sources.count(&entry.key) as f32).min(400.0);
    for (rank, (posting, worth)) in entry.postings.iter_mut().enumerate() {
        let row = sources.knowledge.row(posting.entity);
        if is_title(posting, rank) {
            *worth = popularity(row) + posting.capital_links.count() + posting.lower_links.count();
        }
        *worth *= sources.interest[posting.entity as usize];
        if sources.language == Language::Zh {
            *worth *= match row.class {
                // Chinese gives a surname alone where English would give the full name.
                Class::Per if posting.origins == origin::PART => 2.0,
                // Places abound in the language links, and are spelt by their sound.
                Class::Gpe | Class::Concept => 0.5,
                _ if row.traits & (trait_of::TEAM | trait_of::DATED) != 0
                    && posting.origins & origin::ALIAS != 0 =>
                {
                    2.5
                }
                _ => 1.0,
            };
        }
        *worth *= if is_redundant { 0.1 } else { 1.0 + 2.0 * uses.sqrt() };
    }
}
