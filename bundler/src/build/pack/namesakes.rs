//! English spells alike much that Chinese keeps apart: a river and a surname, a firm and its founder. So a
//! Chinese word does not take all the entities of its English spelling.

use linker_core::bundle::{Class, origin, trait_of};
use linker_core::text::phrase_key;
use rustc_hash::FxHashMap;

use super::sources::Sources;
use crate::build::catalog::title_parts::split_qualifier;

/// Values of [`Namesakes::agreement`]. A person's name is spelt in more ways than a place's.
const UNNAMED: f32 = 0.3;
const OTHER_PERSON: f32 = 0.4;
const ALIASED_THING: f32 = 0.15;
pub const OTHER_THING: f32 = 0.05;

pub struct Namesakes<'a> {
    sources: &'a Sources<'a>,
    /// The keys and origins of each entity's Chinese names.
    known: FxHashMap<u32, Vec<(String, u8)>>,
}

impl<'a> Namesakes<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        let mut known: FxHashMap<u32, Vec<_>> = FxHashMap::default();
        for (name, entity, origins) in &sources.names {
            known.entry(*entity).or_default().push((sources.key(name), *origins));
        }
        Self { sources, known }
    }

    /// How likely an entity is to be called `name`, given what else Chinese calls it.
    pub fn agreement(&self, name: &str, entity: u32) -> f32 {
        let Some(known) = self.known.get(&entity) else { return UNNAMED };
        let holding = known.iter().filter(|(known, _)| known.contains(name));
        let origins = holding.fold(0, |all, (_, origins)| all | origins);
        match self.sources.knowledge.row(entity).class {
            Class::Concept => 1.0,
            _ if origins & (origin::TITLE | origin::BASE_TITLE) != 0 => 1.0,
            Class::Per if origins != 0 => 1.0,
            Class::Per => OTHER_PERSON,
            _ if origins != 0 => ALIASED_THING,
            _ => OTHER_THING,
        }
    }
}

/// Whether `key` is the entity's English title, its surname, or the town that a team is named after.
pub fn bears(sources: &Sources, entity: u32, key: &str) -> bool {
    let title = phrase_key(split_qualifier(sources.english_title(entity)).0, None);
    let is_team = sources.knowledge.row(entity).traits & trait_of::TEAM != 0;
    title == key || title.ends_with(&format!(" {key}")) || is_team && title.starts_with(key)
}
