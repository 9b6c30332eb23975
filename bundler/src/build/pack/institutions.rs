//! Every country has its government, senate and ministries, which its own news names without the country.

use std::collections::BTreeMap;

use linker_core::bundle::{Class, origin, trait_of};
use linker_core::language::Pack;
use linker_core::text::is_han;

use super::sources::Sources;
use crate::build::catalog::ranking::popularity;

/// A name is generic if this many places have one.
const LEAST_PLACES: usize = 3;
/// The places that the language writes most about get every generic name, and this many links for it.
const MAIN_PLACES: usize = 10;
const MOST_LINKS: f64 = 40.0;
const WELL_KNOWN_PLACE: f32 = 100.0;
const MOST_COST: f32 = 4.0;

/// Generic names, with an entity that each may stand for and its estimated links.
pub fn find(sources: &Sources, pack: &Pack) -> Vec<(String, u32, u32)> {
    let english = sources.english;
    let places = places(sources);
    let mut generic: BTreeMap<String, BTreeMap<&str, u32>> = BTreeMap::new();
    for (name, entity, _) in &sources.names {
        let row = sources.knowledge.row(*entity);
        if matches!(row.class, Class::Org | Class::Unknown | Class::Concept)
            && row.traits & (trait_of::TEAM | trait_of::DATED) == 0
        {
            let key = sources.key(name);
            if let Some((body, (place, _))) =
                splits(&key).find_map(|(body, place)| Some((body, places.get_key_value(place)?)))
            {
                generic.entry(body.to_owned()).or_default().insert(place, *entity);
            }
        }
    }
    let mut main: Vec<(&String, &u64)> = places.iter().collect();
    main.sort_by_key(|&(_, uses)| std::cmp::Reverse(uses));
    main.truncate(MAIN_PLACES);
    let most_uses = main.first().map_or(1, |place| *place.1).max(1) as f64;

    let mut found = Vec::new();
    let is_body = |entity: &u32| sources.knowledge.row(*entity).class == Class::Org;
    for (body, mut entities) in generic {
        let bodies = entities.values().filter(|entity| is_body(entity)).count();
        if bodies < LEAST_PLACES.max(entities.len() / 4) {
            continue;
        }
        let kind = commonest_word(entities.values().map(|&entity| sources.english_title(entity)));
        for (place, _) in &main {
            let name =
                if body.contains(is_han) { format!("{place}{body}") } else { format!("{body} {place}") };
            let queries = pack.render(&name, english).into_iter().filter(|query| query.cost <= MOST_COST);
            let mut rendered = queries.filter_map(|query| Some(english.postings(query.entry).next()?.entity));
            if let Some(entity) = rendered.find(|&entity| sources.english_title(entity).contains(kind)) {
                entities.entry(place).or_insert(entity);
            }
        }
        for (place, entity) in entities {
            let links = MOST_LINKS * libm::pow(places[place] as f64 / most_uses, 0.8);
            // Reports call a ministry by its field alone.
            let field = body.strip_prefix("ministerio ").and_then(|rest| rest.split_once(' '));
            found.extend(field.map(|(_, field)| (field.to_owned(), entity, (links / 3.0) as u32)));
            found.push((body.clone(), entity, links as u32));
            // The linker tries a generic name with the places of its text.
            let whole =
                if body.contains(is_han) { format!("{place}{body}") } else { format!("{body} de {place}") };
            found.push((whole, entity, links as u32));
        }
    }
    found
}

fn commonest_word<'t>(titles: impl Iterator<Item = &'t str>) -> &'t str {
    let mut counts: BTreeMap<&str, u32> = BTreeMap::new();
    for word in titles.flat_map(|title| title.split(' ')).filter(|word| word.starts_with(char::is_uppercase))
    {
        *counts.entry(word).or_default() += 1;
    }
    counts.into_iter().max_by_key(|&(_, count)| count).map_or("", |(word, _)| word)
}

/// The keys of well-known places, with how much more the language writes about each than English does.
fn places(sources: &Sources) -> BTreeMap<String, u64> {
    let is_place = |entity| {
        let row = sources.knowledge.row(entity);
        row.class == Class::Gpe && popularity(row) >= WELL_KNOWN_PLACE
    };
    let names = sources.names.iter().filter(|(name, entity, origins)| {
        is_place(*entity)
            && (*origins == origin::TITLE || name.contains(is_han) && *origins != origin::DEMONYM)
    });
    let interest = |(name, entity, _): &(String, u32, u8)| {
        let key = sources.key(name);
        let uses = key.split(' ').map(|word| sources.count(word)).min().unwrap_or(0) as f32;
        (key, (1000.0 * uses / (popularity(sources.knowledge.row(*entity)) + 1500.0)) as u64)
    };
    names.map(interest).filter(|(key, _)| key.chars().nth(1).is_some()).collect()
}

/// The ways to read a key as a body and a place: "senado de chile", "senado chile", "智利参议院".
fn splits(key: &str) -> impl Iterator<Item = (&str, &str)> {
    key.char_indices().rev().filter_map(move |(cut, character)| {
        let (start, end) = key.split_at(cut);
        match character {
            ' ' => Some((
                [" de los", " de la", " del", " de"]
                    .iter()
                    .find_map(|of| start.strip_suffix(of))
                    .unwrap_or(start),
                &end[1..],
            )),
            _ => (is_han(character) && end.chars().nth(1).is_some()).then_some((end, start)),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_a_body_and_its_place() {
        assert!(splits("senado de costa rica").any(|split| split == ("senado", "costa rica")));
        assert!(splits("智利参议院").any(|split| split == ("参议院", "智利")));
    }
}
