//! Rewrites encyclopedic text the ways that people write: short names, unknown namesakes, typos, no capitals.

use fastrand::Rng;
use linker_core::bundle::{Class, trait_of};
use linker_core::candidates::is_company_suffix;
use linker_core::text::{Document, phrase_key};
use rustc_hash::FxHashMap;

use super::examples::{Example, Label};
use crate::build::catalog::ranking::{Knowledge, popularity};
use crate::build::catalog::title_parts::{split_qualifier, surname};

/// Writers use a surname alone only for someone about this well known.
const FAMOUS: f32 = 60.0;

/// For a concept, the nouns that have it as a lesser sense: "paper" for a newspaper.
pub(super) type Synonyms = FxHashMap<u32, Vec<String>>;
type Sources<'a> = (&'a Knowledge, &'a Synonyms);

/// How all the mentions of one entity are rewritten in one copy.
#[derive(Clone, Copy, PartialEq)]
enum Change {
    None,
    /// The short form everywhere.
    Shorten,
    /// The full name once, then the short form.
    Introduce,
    /// Another first name, which makes it someone unknown.
    Namesake,
    LegalForm,
    Misspell,
    Hide,
}

/// The first copy is the text as it is.
pub(super) fn vary(original: &Example, copy: usize, sources: Sources, random: &mut Rng) -> Vec<Example> {
    if copy == 0 {
        return vec![original.clone()];
    }
    let renamed = rename(original, sources, random);
    let mut examples = vec![match random.u8(..12) {
        0 | 1 => recase(&renamed, str::to_ascii_lowercase),
        2 => recase(&renamed, str::to_ascii_uppercase),
        _ => renamed.clone(),
    }];
    // Posts and search queries: a sentence, or a few words.
    let document = Document::new(&renamed.text, None);
    for _ in 0..(renamed.labels.len() + random.usize(..16)) / 16 {
        let tokens = document.tokens_in(renamed.labels[random.usize(..renamed.labels.len())].span.clone());
        let Some(sentence) =
            document.sentences.get(document.sentence_of(tokens.start)).map(|sentence| &sentence.tokens)
        else {
            continue;
        };
        let words = tokens.start.saturating_sub(random.usize(..4)).max(sentence.start)
            ..(tokens.end + random.usize(1..4)).min(sentence.end);
        let is_query = random.bool();
        let excerpt = renamed.excerpt(document.span(if is_query { words } else { sentence.clone() }));
        examples.push(if is_query || random.u8(..4) == 0 {
            recase(&excerpt, str::to_ascii_lowercase)
        } else {
            excerpt
        });
    }
    examples
}

fn recase(example: &Example, change: fn(&str) -> String) -> Example {
    Example { text: change(&example.text), ..example.clone() }
}

fn rename(original: &Example, sources: Sources, random: &mut Rng) -> Example {
    let (mut example, mut copied) = (Example::default(), 0);
    let mut changes: FxHashMap<u32, (Change, String)> = FxHashMap::default();
    for label in &original.labels {
        example.text.push_str(&original.text[copied..label.span.start]);
        copied = label.span.end;
        let (start, anchor) = (example.text.len(), &original.text[label.span.clone()]);
        let mut entity = label.entity;
        let mut name = anchor.to_owned();
        if let Some(id) = entity {
            let is_first = !changes.contains_key(&id);
            let (change, other) = changes.entry(id).or_insert_with(|| choose(id, anchor, sources, random));
            match change {
                Change::Shorten => name.clone_from(other),
                Change::Introduce if !is_first => name.clone_from(other),
                Change::LegalForm | Change::Misspell if is_first => name.clone_from(other),
                Change::Namesake if is_first || anchor.contains(' ') => name.clone_from(other),
                Change::Hide if is_first => example.hidden.push(id),
                _ => {}
            }
            entity = entity.filter(|_| !matches!(change, Change::Namesake | Change::Hide));
        }
        example.text.push_str(if name.is_empty() { anchor } else { &name });
        example.labels.push(Label { span: start..example.text.len(), entity, ..*label });
    }
    example.text.push_str(&original.text[copied..]);
    example.hidden.sort_unstable();
    example
}

/// A change for an entity whose first mention is `anchor`, and the name that it brings.
fn choose(id: u32, anchor: &str, (knowledge, synonyms): Sources, random: &mut Rng) -> (Change, String) {
    let (row, title) = (knowledge.row(id), knowledge.title(id));
    let (name, is_famous) = (split_qualifier(title).0, popularity(row) > FAMOUS);
    let words: Vec<&str> = anchor.split(' ').collect();
    let (first, last, is_long) = (words[0], words[words.len() - 1], words.len() > 1);
    let family = surname(title).filter(|family| row.is_person() && is_long && anchor.ends_with(family));
    let is_team = row.traits & trait_of::TEAM != 0 && is_long && anchor == name;
    let is_company = row.class == Class::Org
        && (is_company_suffix(&phrase_key(last, None)) || row.description.contains("company"));
    let chance = random.u8(..100);
    match family {
        Some(family) if chance < if is_famous { 35 } else { 4 } => (Change::Shorten, family.into()),
        Some(family) if chance < 43 && (is_famous || chance < 12) => {
            (Change::Namesake, format!("{} {family}", given_name(knowledge, first, random)))
        }
        Some(_) if chance > 92 => (Change::Introduce, first.into()),
        _ if chance < 40
            && let Some(word) = synonyms.get(&id).and_then(|words| random.choice(words)) =>
        {
            (Change::Shorten, word.clone())
        }
        _ if is_team && chance < 30 => (Change::Shorten, words[..words.len() - 1].join(" ")),
        _ if is_team && chance < 50 => (Change::Shorten, last.into()),
        _ if is_team => {
            (Change::Introduce, if chance < 75 { last.into() } else { words[..words.len() - 1].join(" ") })
        }
        _ if is_company && !is_long && chance < 40 => (
            Change::LegalForm,
            format!("{anchor} {}", ["Inc", "Corp.", "Co", "Ltd"][usize::from(chance % 4)]),
        ),
        _ if is_company && is_long && chance < 70 && first.len() > 3 => (Change::Introduce, first.into()),
        _ if row.class == Class::Org && words.len() > 2 && chance < 40 => {
            (Change::Introduce, anchor.matches(char::is_uppercase).collect())
        }
        _ if matches!(row.class, Class::Org | Class::Fac) && words.len() > 2 && chance > 95 => {
            (Change::Shorten, words[..words.len() - 1].join(" "))
        }
        _ if row.class == Class::Concept && words.len() == 2 && chance < 4 => (Change::Shorten, last.into()),
        _ if (84..86).contains(&chance) && anchor.len() > 6 && anchor.is_ascii() => {
            let place = random.usize(2..anchor.len() - 1);
            (Change::Misspell, [&anchor[..place], &anchor[place + 1..]].concat())
        }
        _ if (86..90).contains(&chance) && !is_famous && row.class != Class::Concept => {
            (Change::Hide, String::new())
        }
        _ => (Change::None, String::new()),
    }
}

/// The first name of some other person.
fn given_name<'a>(knowledge: &'a Knowledge, not: &str, random: &mut Rng) -> &'a str {
    let ids = std::iter::repeat_with(|| random.u32(..knowledge.ranking.rows.len() as u32)).take(100);
    let mut names =
        ids.filter(|&id| knowledge.row(id).is_person()).filter_map(|id| knowledge.title(id).split_once(' '));
    names.find(|(first, _)| *first != not).map_or("Someone", |(first, _)| first)
}
