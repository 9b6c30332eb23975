//! The English names: anchors, titles, redirects, the side tables, and names derived from them.

use anyhow::Result;
use linker_core::Language;
use linker_core::bundle::{Class, origin};
use rustc_hash::FxHashMap;

use super::{Entry, Names, derived};
use crate::build::catalog::ranking::{Knowledge, popularity};
use crate::build::catalog::title_parts::{split_brackets, split_qualifier};
use crate::build::catalog::{Case, Role, is_lower_case};
use crate::build::inputs::Inputs;
use crate::dump::title::normalise;

/// Postings worth less than this share of the least popularity in the head never fit a budget.
const LEAST_WORTH: f32 = 0.1;

pub fn english(inputs: &Inputs, knowledge: &Knowledge) -> Result<Vec<Entry>> {
    let mut names = Names::new(inputs, Language::En, None);
    names.add_corpus(|title| knowledge.id(title))?;
    for ((title, row), entity) in knowledge.entities().zip(0..) {
        let (name, bracketed) = split_brackets(title);
        names.add(
            name,
            entity,
            if bracketed.is_empty() && !is_stylised(name) { origin::TITLE } else { origin::BASE_TITLE },
        )?;
        let base = split_qualifier(title).0;
        if base != name {
            names.add(base, entity, origin::BASE_TITLE)?;
        }
        derived::names(title, row, &mut |name, origins| names.add(name, entity, origins))?;
    }

    let mut heads = Heads::default();
    let mut add_synonym = |names: &mut Names, name: &str, entity: u32, origins| {
        let name = split_brackets(name).0;
        if knowledge.row(entity).class == Class::Concept {
            heads.add(name, entity);
        }
        derived::synonyms(name, knowledge.row(entity), &mut |name| names.add(name, entity, origins))?;
        names.add(name, entity, origins)
    };
    for (_, title, row) in knowledge.catalog.rows() {
        if let Role::Redirect(target) = row.role
            && let Some(entity) = knowledge.ranking.id(target)
        {
            add_synonym(&mut names, title, entity, origin::REDIRECT)?;
        }
    }
    let tables = &inputs.tables;
    for (table, columns, origins) in [
        ("en-redirects", ["from", "to"], origin::REDIRECT),
        ("en-aliases", ["alias", "title"], origin::ALIAS),
    ] {
        tables.read(table, columns, |[name, title]| {
            knowledge.id(title).map_or(Ok(()), |entity| add_synonym(&mut names, name, entity, origins))
        })?;
    }
    heads.add_to(&mut names)?;

    tables.read("en-anchors", ["anchor", "target", "count"], |[anchor, target, count]| {
        let Some(entity) = normalise(target).and_then(|target| knowledge.id(&target)) else { return Ok(()) };
        let anchor = if anchor.is_empty() { split_brackets(target).0 } else { anchor };
        names.add_links(anchor, entity, 0, Case::at_start(anchor), count.parse()?)
    })?;
    tables.read("en-demonyms", ["demonym", "title"], |[demonym, title]| {
        let Some(entity) = knowledge.id(title) else { return Ok(()) };
        let plural = demonym.ends_with(['n', 'i']).then(|| format!("{demonym}s"));
        plural
            .as_deref()
            .into_iter()
            .chain([demonym])
            .try_for_each(|name| names.add(name, entity, origin::DEMONYM))
    })?;
    tables.read("en-senses", ["word", "title", "rank", "count"], |[word, title, rank, count]| {
        let Some(entity) = knowledge.id(title) else { return Ok(()) };
        names.add_links(
            word,
            entity,
            origin::SENSE,
            Case::Lower,
            2 * count.parse::<u32>()? + 3 * u32::from(rank == "1"),
        )
    })?;

    // "Democratic" leads to Democracy, where no sense or link says more.
    tables.read("en-derivations", ["word", "derived"], |[noun, derived]| {
        let concept = normalise(noun).and_then(|noun| knowledge.id(&noun));
        let is_common = |&entity: &u32| {
            is_lower_case(noun) && noun != derived && knowledge.row(entity).class == Class::Concept
        };
        concept
            .filter(is_common)
            .map_or(Ok(()), |entity| names.add_links(derived, entity, origin::PART, Case::Lower, 1))
    })?;

    let last = knowledge
        .entities()
        .take(knowledge.ranking.head)
        .map(|(_, row)| popularity(row))
        .fold(f32::INFINITY, f32::min);
    names.finish(knowledge, LEAST_WORTH * last)
}

/// Whether a title has the key of a plain word without being that word: "Help!", ".net".
fn is_stylised(name: &str) -> bool {
    !name.contains(' ') && (name.ends_with(['!', '?']) || name.starts_with('.'))
}

/// A noun that heads several names of one concept can stand for it alone, though editors never link it so.
#[derive(Default)]
struct Heads(FxHashMap<(String, u32), Vec<u64>>);

impl Heads {
    const LEAST_MODIFIERS: usize = 3;

    fn add(&mut self, name: &str, entity: u32) {
        let Some((modifier, head)) =
            name.split_once(' ').filter(|(_, head)| !head.contains(' ') && is_lower_case(head))
        else {
            return;
        };
        let modifiers = self.0.entry((head.trim_end_matches('s').to_owned(), entity)).or_default();
        let modifier = linker_core::text::hash(&modifier.to_lowercase());
        if !modifiers.contains(&modifier) && !head.ends_with("ss") {
            modifiers.push(modifier);
        }
    }

    fn add_to(self, names: &mut Names) -> Result<()> {
        let mut frequent = self.0.iter().filter(|(_, modifiers)| modifiers.len() >= Self::LEAST_MODIFIERS);
        frequent.try_for_each(|((head, entity), modifiers)| {
            names.add_links(head, *entity, origin::PART, Case::Lower, modifiers.len() as u32)
        })
    }
}
