//! Learns each entity's class from its infobox, categories, description, title and anchors.
//!
//! Labels come from the title table, or else from a few unmistakable clues, so any dump can teach itself.

use linker_core::bundle::{Class, trait_of};
use linker_core::text::hash;

use super::nouns::{self, Noun};
use super::title_parts::{description_head, split_brackets, split_qualifier};
use super::{Catalog, Role, Row};
use crate::dump::Page;

const CLASSES: usize = Class::Unknown as usize;
const FEATURE_BITS: u32 = 21;
/// A less certain entity stays [`Class::Unknown`].
const LEAST_PROBABILITY: f32 = 0.6;
/// The classifier is too sure of entities that have nothing but a title.
const LEAST_FROM_TITLE: f32 = 0.78;

/// The infobox's name, the lead's "is a …" and the head of each category.
pub(super) fn clues(page: &Page) -> String {
    let lead = page.text.split('\n').next().unwrap_or_default();
    let copulas = [" is a ", " was a ", " is an ", " was an ", " is the ", " was the "];
    let definition = copulas.iter().filter_map(|copula| lead.find(copula).map(|at| at + copula.len())).min();
    let lines = [page.infobox.as_deref().unwrap_or_default(), definition.map_or("", |at| &lead[at..])];
    let heads = page.categories.iter().take(8).filter_map(|category| description_head(category).pop());
    lines.map(|line| description_head(line).join(" ")).into_iter().chain(heads).collect::<Vec<_>>().join("\n")
}

/// What the infobox, the description, the title's qualifier and the lead call it, the surest first.
fn called(title: &str, row: &Row, head: &[String]) -> impl Iterator<Item = Noun> {
    let last = |words: &str| nouns::find(words.rsplit(' ').next()?);
    let mut lines = row.clues.lines();
    let (infobox, lead) = (lines.next().and_then(last), lines.next().and_then(last));
    let born = lines.find(|&line| line == "births").and_then(last);
    let is_people = head.iter().any(|word| word.starts_with("ethn"));
    let described =
        head.last().and_then(|noun| last(if is_people && noun == "group" { "people" } else { noun }));
    let titled = title
        .rsplit_once(' ')
        .and_then(|(_, word)| last(word))
        .filter(|noun| noun.traits == trait_of::CULTURE);
    [born, titled, infobox, described, last(&split_brackets(title).1.to_lowercase()), lead]
        .into_iter()
        .flatten()
}

/// The title table's class, where the other evidence does not speak against it.
fn label(title: &str, row: &Row, head: &[String]) -> Class {
    let is_common = row.lower_links > 2 * row.capital_links + 3 && 2 * row.lower_links > row.links;
    let is_open = row.class == Class::Unknown
        || row.class == Class::Concept && row.capital_links > 6 * row.lower_links + 5;
    match called(title, row, head).next() {
        _ if is_open && is_common => Class::Concept,
        Some(noun) if is_open || noun.is_sure && !matches!(row.class, Class::Per | Class::Concept) => {
            noun.class
        }
        None if is_open && is_date(title) => Class::Misc,
        None if is_open => Class::Unknown,
        _ => row.class,
    }
}

/// "1066", "44 BC" and "June 29".
fn is_date(title: &str) -> bool {
    const WORDS: &str =
        "January February March April May June July August September October November December BC AD";
    let is_number = |word: &str| word.trim_end_matches('s').parse::<u16>().is_ok();
    title.split(' ').any(is_number)
        && title.split(' ').all(|word| is_number(word) || WORDS.split(' ').any(|known| known == word))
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
            if learning {
                row.class = label(title, row, &head);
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
    let named = called(title, row, head).fold(0, |traits, noun| traits | noun.traits);
    let is = |flag: u8| named & flag != 0;
    let ends = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
    let is_year = |word: &str| {
        word.len() == 4 && word.starts_with(['1', '2']) && word.bytes().all(|byte| byte.is_ascii_digit())
    };
    let dated = name.split([' ', '–']).any(is_year) || name.starts_with("List");
    let team = ends(&[" team", " F.C.", " FC", " CF", " A.F.C.", " football", " basketball"])
        && row.class != Class::Concept
        || is(trait_of::TEAM) && row.class == Class::Org;
    [
        (
            trait_of::WORK,
            matches!(row.class, Class::Misc | Class::Unknown)
                && (is(trait_of::WORK) || qualifier.ends_with("video game")),
        ),
        (trait_of::TEAM, team && !dated),
        (trait_of::DATED, dated),
        (trait_of::UNSEEN, row.year == 0),
        (trait_of::CULTURE, is(trait_of::CULTURE) && row.class != Class::Org),
    ]
    .iter()
    .fold(0, |traits, &(flag, holds)| if holds { traits | flag } else { traits })
}
