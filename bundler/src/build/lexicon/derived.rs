//! Names that follow from a title. Most entities of a partial dump have no anchor but these.

use anyhow::Result;
use linker_core::bundle::{Class, origin, trait_of};
use linker_core::candidates::is_company_suffix;
use linker_core::text::phrase_key;

use crate::build::catalog::Row;
use crate::build::catalog::ranking::popularity;
use crate::build::catalog::title_parts::{split_qualifier, surname};

/// Below this popularity an entity is not known by its initials or a first name alone.
const WELL_KNOWN: f32 = 25.0;

/// Words that reports drop from the end of an organisation's name.
const TRADES: [&str; 24] = [
    "Airlines",
    "Airways",
    "Bank",
    "Motor",
    "Motors",
    "Systems",
    "Technologies",
    "Industries",
    "International",
    "Electronics",
    "Communications",
    "Pharmaceuticals",
    "Records",
    "Entertainment",
    "Financial",
    "Energy",
    "University",
    "College",
    "Party",
    "Stores",
    "Foods",
    "Petroleum",
    "Brothers",
    "Electric",
];

/// Other spellings of any name.
pub(super) fn synonyms(name: &str, row: &Row, add: &mut dyn FnMut(&str) -> Result<()>) -> Result<()> {
    if name.contains("'s") {
        add(&name.replace("'s", "s"))?;
    }
    if let Some(rest) = name
        .strip_prefix("The ")
        .or_else(|| name.strip_prefix("the "))
        .filter(|rest| row.traits & trait_of::WORK == 0 || rest.contains(' '))
    {
        add(rest)?;
    }
    let mut short = name;
    while row.class == Class::Org
        && let Some((rest, last)) = short.rsplit_once(' ')
        && is_company_suffix(&phrase_key(last, None))
    {
        short = rest.trim_end_matches([',', '&', ' ']).trim_start_matches("The ");
        add(short)?;
    }
    Ok(())
}

pub(super) fn names(title: &str, row: &Row, add: &mut dyn FnMut(&str, u8) -> Result<()>) -> Result<()> {
    let name = split_qualifier(title).0;
    synonyms(name, row, &mut |name| add(name, origin::BASE_TITLE))?;
    let words: Vec<&str> = name.split(' ').collect();
    let well_known = popularity(row) >= WELL_KNOWN;
    let mut part = |name: &str| add(name, origin::PART);
    match row.class {
        _ if row.traits & trait_of::TEAM != 0 => team(&words, &mut part)?,
        _ if row.traits & trait_of::DATED != 0 || words.len() < 2 => return Ok(()),
        Class::Per if row.is_person() => return person(name, &words, well_known, add),
        Class::Org => {
            let last = words
                .iter()
                .rposition(|word| !TRADES.contains(word) && !is_company_suffix(&phrase_key(word, None)));
            last.filter(|&last| last + 1 < words.len())
                .map_or(Ok(()), |last| part(&words[..=last].join(" ")))?;
            if let Some(place) = name.strip_prefix("University of ") {
                part(place)?;
                part(&format!("{place} University"))?;
            }
        }
        Class::Gpe | Class::Loc | Class::Fac => {
            let generic = [
                "City",
                "County",
                "Province",
                "Region",
                "District",
                "Prefecture",
                "Governorate",
                "Oblast",
                "State",
                "Island",
                "Islands",
                "River",
                "Airport",
            ];
            if generic.contains(&words[words.len() - 1]) {
                part(&words[..words.len() - 1].join(" "))?;
            }
        }
        _ => name
            .split_once(": ")
            .map_or(Ok(()), |(series, subtitle)| part(series).and_then(|()| part(subtitle)))?,
    }
    if let Some(rest) =
        name.strip_prefix("United States ").filter(|rest| rest.starts_with(char::is_uppercase))
    {
        add(&format!("US {rest}"), origin::ALIAS)?;
        if well_known || rest.contains(' ') {
            add(rest, origin::ALIAS)?;
        }
    }
    // "Department of Justice" is also the "Justice Department".
    let bodies = ["Department", "Ministry"];
    if let Some((body, field)) =
        bodies.iter().find_map(|body| Some((body, name.split_once(&format!("{body} of "))?.1)))
    {
        add(&format!("{} {body}", field.trim_start_matches("the ")), origin::ALIAS)?;
    }
    let initials: String =
        words.iter().filter_map(|word| word.chars().next()).filter(|first| first.is_uppercase()).collect();
    if well_known && row.class == Class::Org && (3..=5).contains(&initials.len()) {
        add(&initials, origin::PART)?;
    }
    Ok(())
}

fn person(
    name: &str,
    words: &[&str],
    well_known: bool,
    add: &mut dyn FnMut(&str, u8) -> Result<()>,
) -> Result<()> {
    let Some(family) = surname(name) else {
        return name.split_once(" of ").map_or(Ok(()), |(regnal, _)| add(regnal, origin::PART));
    };
    add(family, origin::PART)?;
    if well_known {
        add(words[0], origin::PART)?;
        add(family.rsplit(' ').next().unwrap_or(family), origin::PART)?;
    }
    let short = format!("{} {family}", words[0]);
    if short != name && !words[0].ends_with('.') { add(&short, origin::ALIAS) } else { Ok(()) }
}

/// A team goes by its place and by its nickname.
fn team(words: &[&str], part: &mut dyn FnMut(&str) -> Result<()>) -> Result<()> {
    let is_initials = |word: &&str| !word.contains(char::is_lowercase);
    let proper: Vec<&str> = words
        .iter()
        .copied()
        .take_while(|word| !word.starts_with(char::is_lowercase))
        .filter(|word| !is_initials(word))
        .collect();
    part(&proper.join(" "))?;
    if words.contains(&"national") {
        return Ok(());
    }
    (1..proper.len())
        .try_for_each(|cut| part(&proper[..cut].join(" ")).and_then(|()| part(&proper[cut..].join(" "))))
}
