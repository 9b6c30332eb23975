//! The shorter names that follow from a Spanish title.

use linker_core::bundle::{Class, origin, trait_of};

use crate::build::catalog::Row;
use crate::build::catalog::ranking::popularity;

/// Below this popularity an organisation is not known by its initials or its bare function.
const WELL_KNOWN: f32 = 12.0;
const CLUB_WORDS: &str = "Club Fútbol Futbol Football Real Deportivo Deportiva Unión Sociedad Asociación Balompié Selección Baloncesto";
const PLACE_WORDS: &str = "Río Lago Isla Islas Monte Provincia Estado Departamento Región Ciudad Condado Comunidad Cordillera Océano Palacio Estadio";

fn is_listed(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

fn is_small(word: &str) -> bool {
    word.starts_with(char::is_lowercase)
}

pub fn short_forms(name: &str, row: &Row) -> Vec<(String, u8)> {
    let words: Vec<&str> = name.split(' ').collect();
    let mut forms = Vec::new();
    let mut add = |words: &[&str], origins| {
        let start = words.iter().position(|word| !is_small(word)).unwrap_or(words.len());
        let end = words.iter().rposition(|word| !is_small(word)).map_or(start, |last| last + 1);
        let form = words[start..end].join(" ");
        forms.extend((!form.is_empty() && form != name).then_some((form, origins)));
    };
    // "EE. UU." is also written "EEUU".
    if !name.contains(char::is_lowercase) && name.contains('.') {
        add(&[&name.replace(['.', ' '], "")], origin::ALIAS);
    }
    match row.class {
        _ if words.len() < 2 || row.traits & (trait_of::WORK | trait_of::DATED) != 0 => {}
        _ if row.traits & trait_of::TEAM != 0 => {
            let proper: Vec<&str> =
                words.iter().copied().filter(|word| !is_listed(word, CLUB_WORDS)).collect();
            add(&proper, origin::PART);
            add(
                proper.split(|word| is_small(word)).find(|part| !part.is_empty()).unwrap_or_default(),
                origin::PART,
            );
        }
        // People go by their first surname, which is the last word but one.
        Class::Per
            if (3..=4).contains(&words.len())
                && !words.iter().any(|word| is_small(word) || word.ends_with('.')) =>
        {
            add(&words[..words.len() - 1], origin::ALIAS);
            add(&words[words.len() - 2..], origin::PART);
        }
        Class::Gpe | Class::Loc | Class::Fac if is_listed(words[0], PLACE_WORDS) => {
            add(&words[1..], origin::PART)
        }
        Class::Org if popularity(row) >= WELL_KNOWN => {
            // "Tribunal Supremo de España" is the "Tribunal Supremo" there.
            if let Some(last) = words.iter().rposition(|word| matches!(*word, "de" | "del")) {
                add(&words[..last], origin::PART);
            }
            let initials: String =
                words.iter().filter(|word| !is_small(word)).flat_map(|word| word.chars().next()).collect();
            if (2..=5).contains(&initials.len()) {
                add(&[&initials], origin::PART);
            }
        }
        _ => {}
    }
    forms
}

#[cfg(test)]
mod tests {
    use super::*;

    fn forms(name: &str, class: Class, traits: u8) -> Vec<String> {
        let mut row = Row::default();
        (row.class, row.traits, row.links) = (class, traits, 100);
        short_forms(name, &row).into_iter().map(|form| form.0).collect()
    }

    #[test]
    fn shortens_people_bodies_clubs_and_places() {
        assert_eq!(forms("Benito Pérez Galdós", Class::Per, 0), ["Benito Pérez", "Pérez Galdós"]);
        assert_eq!(forms("Banco Central de Bolivia", Class::Org, 0), ["Banco Central", "BCB"]);
        assert_eq!(forms("Real Club Celta de Vigo", Class::Org, trait_of::TEAM), ["Celta de Vigo", "Celta"]);
        assert_eq!(forms("Provincia de Lugo", Class::Gpe, 0), ["Lugo"]);
    }
}
