//! Learns each entity's class from its infobox, categories, description, title and anchors.
//!
//! Labels come from the title table, or else from a few unmistakable clues, so any dump can teach itself.

use linker_core::bundle::{Class, trait_of};
use linker_core::text::hash;

use super::title_parts::{description_head, split_qualifier};
use super::{Catalog, Role, Row};
use crate::dump::Page;

const CLASSES: usize = Class::Unknown as usize;
const FEATURE_BITS: u32 = 21;
/// A less certain entity stays [`Class::Unknown`].
const LEAST_PROBABILITY: f32 = 0.6;
/// The classifier is too sure of entities that have nothing but a title.
const LEAST_FROM_TITLE: f32 = 0.78;

const HEAVENLY_BODIES: [&str; 4] = ["planet", "moon", "galaxy", "constellation"];

const SEEDS: [(Class, &[&str]); 7] = [
    (Class::Loc, &HEAVENLY_BODIES),
    (
        Class::Per,
        &[
            "births",
            "deaths",
            "person",
            "officeholder",
            "biography",
            "politician",
            "footballer",
            "actor",
            "writer",
        ],
    ),
    (
        Class::Org,
        &[
            "company",
            "organization",
            "university",
            "school",
            "party",
            "club",
            "team",
            "agency",
            "band",
            "newspaper",
        ],
    ),
    (
        Class::Gpe,
        &[
            "settlement",
            "country",
            "city",
            "town",
            "village",
            "municipality",
            "commune",
            "province",
            "county",
        ],
    ),
    (Class::Loc, &["river", "mountain", "lake", "island", "islands", "sea", "desert"]),
    (Class::Fac, &["building", "airport", "station", "bridge", "road", "venue", "stadium", "museum"]),
    (
        Class::Misc,
        &[
            "film",
            "album",
            "song",
            "book",
            "novel",
            "television",
            "conflict",
            "software",
            "ship",
            "election",
            "language",
        ],
    ),
];

const WORKS: [&str; 18] = [
    "film",
    "album",
    "song",
    "single",
    "novel",
    "book",
    "series",
    "episode",
    "ep",
    "play",
    "musical",
    "sitcom",
    "comics",
    "opera",
    "poem",
    "soundtrack",
    "manga",
    "character",
];

/// The infobox's name, the lead's "is a …" and the head of each category.
pub(super) fn clues(page: &Page) -> String {
    let lead = page.text.split('\n').next().unwrap_or_default();
    let copulas = [" is a ", " was a ", " is an ", " was an ", " is the ", " was the "];
    let definition = copulas.iter().filter_map(|copula| lead.find(copula).map(|at| at + copula.len())).min();
    let lines = [page.infobox.as_deref().unwrap_or_default(), definition.map_or("", |at| &lead[at..])];
    let heads = page.categories.iter().take(8).filter_map(|category| description_head(category).pop());
    lines.map(|line| description_head(line).join(" ")).into_iter().chain(heads).collect::<Vec<_>>().join("\n")
}

/// The title table's classes are heuristic. A common concept is not always capitalised, and a planet is no state.
fn is_contradicted(row: &Row, head: &[String]) -> bool {
    match row.class {
        Class::Concept => row.capital_links > 6 * row.lower_links + 5,
        Class::Gpe | Class::Org => head.last().is_some_and(|noun| HEAVENLY_BODIES.contains(&noun.as_str())),
        _ => false,
    }
}

fn seed(row: &Row, head: &[String]) -> Class {
    let mut lines = row.clues.lines();
    let clues = [lines.next().unwrap_or_default(), head.last().map_or("", String::as_str)];
    let clues: Vec<&str> = clues
        .iter()
        .flat_map(|clue| clue.rsplit(' ').next())
        .chain(lines.filter(|&line| line == "births"))
        .collect();
    match SEEDS.iter().find(|(_, words)| clues.iter().any(|clue| words.contains(clue))) {
        _ if row.lower_links > 2 * row.capital_links + 3 && 2 * row.lower_links > row.links => Class::Concept,
        Some(&(class, _)) => class,
        None => Class::Unknown,
    }
}

fn features(title: &str, row: &Row, head: &[String]) -> Vec<u32> {
    let mut features = Vec::with_capacity(32);
    let mut add = |kind: u64, text: &str| {
        features.push((hash(text).wrapping_mul(2 * kind + 1) >> (64 - FEATURE_BITS)) as u32)
    };
    let (name, qualifier) = split_qualifier(title);
    let words: Vec<&str> = name.split(' ').collect();
    let shape = |word: &&str| match word.chars().next() {
        Some(first) if first.is_lowercase() => 'x',
        Some(first) if first.is_numeric() => '0',
        _ if word.contains(char::is_lowercase) => 'X',
        _ => 'A',
    };
    let comma = title[name.len()..].starts_with(',');
    add(1, &words.iter().take(5).map(shape).chain(comma.then_some(',')).collect::<String>());
    let last = words[words.len() - 1];
    add(2 + u64::from(words.len() == 1), words[0]);
    add(4, last);
    add(5, &last[last.floor_char_boundary(last.len().saturating_sub(3))..]);
    words.iter().for_each(|word| add(6, word));
    add(7 + u64::from(comma), qualifier.rsplit(' ').next().unwrap_or_default());
    let clues = row.clues.lines().flat_map(|line| line.rsplit(' ').next());
    head.last().map(String::as_str).into_iter().chain(clues).for_each(|word| add(9, word));
    head.iter().for_each(|word| add(10, word));
    let level = |links: u32| (links + 1).ilog2().min(3) as u64;
    add(
        11 + 4 * level(row.lower_links) + level(row.capital_links),
        if words.len() == 1 { "word" } else { "phrase" },
    );
    features
}

/// Multinomial logistic regression over hashed features.
struct Classifier(Vec<[f32; CLASSES]>);

impl Classifier {
    fn probabilities(&self, features: &[u32]) -> [f32; CLASSES] {
        let mut scores = std::array::from_fn(|class| {
            features.iter().map(|&feature| self.0[feature as usize][class]).sum()
        });
        linker_core::math::softmax(&mut scores);
        scores
    }

    fn learn(&mut self, features: &[u32], class: Class) {
        const RATE: f32 = 0.08;
        let mut errors = self.probabilities(features);
        errors[class as usize] -= 1.0;
        for &feature in features {
            self.0[feature as usize]
                .iter_mut()
                .zip(errors)
                .for_each(|(weight, error)| *weight -= RATE * error);
        }
    }
}

pub(super) fn assign(catalog: &mut Catalog) {
    let mut order: Vec<_> =
        catalog.rows().filter(|(_, _, row)| row.role == Role::Entity).map(|(id, _, _)| id).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut order);
    let mut classifier = Classifier(vec![[0.0; CLASSES]; 1 << FEATURE_BITS]);
    for learning in [true, false] {
        for &id in &order {
            let (title, row) = (catalog.titles.get(id), &mut catalog.rows[id as usize]);
            let head = description_head(&row.description);
            if learning && (row.class == Class::Unknown || is_contradicted(row, &head)) {
                row.class = seed(row, &head);
            }
            if learning && row.class != Class::Unknown {
                classifier.learn(&features(title, row, &head), row.class);
                // Most unlabelled entities have nothing but a title.
                let bare = Row {
                    lower_links: row.lower_links.min(1),
                    capital_links: row.capital_links.min(1),
                    ..Row::default()
                };
                classifier.learn(&features(title, &bare, &[]), row.class);
            } else if !learning {
                if row.class == Class::Unknown {
                    let probabilities = classifier.probabilities(&features(title, row, &head));
                    let least = if head.is_empty() && row.clues.is_empty() {
                        LEAST_FROM_TITLE
                    } else {
                        LEAST_PROBABILITY
                    };
                    row.class = Class::ALL[probabilities.iter().position(|&p| p > least).unwrap_or(CLASSES)];
                }
                row.traits = traits(title, row, &head);
                row.clues = Box::default();
            }
        }
    }
}

fn traits(title: &str, row: &Row, head: &[String]) -> u8 {
    let (name, qualifier) = split_qualifier(title);
    let qualifier = qualifier.to_lowercase();
    let kinds = [
        qualifier.rsplit(' ').next(),
        head.last().map(String::as_str),
        row.clues.lines().next().and_then(|line| line.rsplit(' ').next()),
    ];
    let is = |words: &[&str]| kinds.iter().flatten().any(|kind| words.contains(kind));
    let ends = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
    let is_year = |word: &str| {
        word.len() == 4 && word.starts_with(['1', '2']) && word.bytes().all(|byte| byte.is_ascii_digit())
    };
    let dated = name.split([' ', '–']).any(is_year) || name.starts_with("List");
    let team = ends(&[" team", " F.C.", " FC", " CF", " A.F.C.", " football", " basketball"])
        && row.class != Class::Concept
        || is(&["team", "club", "franchise"]) && row.class == Class::Org;
    [
        (
            trait_of::WORK,
            matches!(row.class, Class::Misc | Class::Unknown)
                && (is(&WORKS) || qualifier.ends_with("video game")),
        ),
        (trait_of::TEAM, team && !dated),
        (trait_of::DATED, dated),
        (trait_of::UNSEEN, row.year == 0),
        (
            trait_of::CULTURE,
            name.contains(' ') && ends(&[" language", " people"])
                || is(&["language", "group"]) && row.class != Class::Org,
        ),
    ]
    .iter()
    .fold(0, |traits, &(flag, holds)| if holds { traits | flag } else { traits })
}
