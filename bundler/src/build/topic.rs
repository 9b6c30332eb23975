//! A topic: some given articles, and the entities that are linked with them.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use linker_core::Language;
use rustc_hash::FxHashSet;

use super::cache::Key;
use super::catalog::ranking::{Knowledge, Ranking, Reach, popularity};
use super::catalog::{Catalog, RowId};
use super::inputs::{Genre, Inputs};
use super::lexicon::Entry;
use crate::dump::Page;
use crate::dump::title_list::{self, Listed};

/// What an entity earns when a given article links to it, when its article links to a given one, and
/// when a paragraph links to both. The last serves the given articles that a partial dump lacks.
const LINKED_FROM: f32 = 1.0;
const LINKS_TO: f32 = 0.5;
const LINKED_BESIDE: f32 = 0.25;

pub struct Topic {
    path: PathBuf,
    lines: Vec<Listed>,
}

impl Topic {
    pub fn read(path: &Path) -> Result<Self> {
        let lines = title_list::read(path)?;
        ensure!(!lines.is_empty(), "{} holds no title", path.display());
        Ok(Self { path: path.to_owned(), lines })
    }

    pub fn size(&self) -> usize {
        self.lines.len()
    }

    pub fn key(&self) -> Result<Key> {
        let mut lines: Vec<_> = self.lines.iter().map(Listed::title).collect();
        lines.sort_unstable();
        Key::of(&(code!("topic.rs"), lines))
    }

    /// The given articles that the dumps know. They get the first ids.
    pub fn entities(&self, catalog: &Catalog) -> FxHashSet<RowId> {
        self.lines.iter().filter_map(|listed| entity(listed, catalog)).collect()
    }

    /// A message for each line that names no article.
    pub fn unknown(&self, catalog: &Catalog) -> impl Iterator<Item = String> {
        let unknown = self.lines.iter().filter(|listed| entity(listed, catalog).is_none());
        unknown.map(|Listed { line, typed }| {
            let path = self.path.display();
            format!("{path}, line {line}: {typed:?} is left out: it is not in the dumps, or is a disambiguation page")
        })
    }

    pub fn rank(&self, inputs: &Inputs, catalog: &Catalog, reaches: &[Reach]) -> Result<Ranking> {
        let relevance = self.relevance(inputs, catalog)?;
        Ok(Ranking::new(catalog, reaches, |id, _| relevance[id as usize]))
    }

    /// A name's worth grows with its entity's popularity. In a topic, relevance takes popularity's place,
    /// so that a singer's surname comes before a country's tenth alias.
    pub fn reprice(&self, entries: &mut [Entry], inputs: &Inputs, knowledge: &Knowledge) -> Result<()> {
        let relevance = self.relevance(inputs, &knowledge.catalog)?;
        for (posting, worth) in entries.iter_mut().flat_map(|entry| &mut entry.postings) {
            let row = knowledge.ranking.rows[posting.entity as usize];
            *worth *= relevance[row as usize] / (3.0 + popularity(knowledge.catalog.row(row)));
        }
        Ok(())
    }

    /// By row: 0 outside the neighbourhood, and highest for the given articles.
    fn relevance(&self, inputs: &Inputs, catalog: &Catalog) -> Result<Vec<f32>> {
        let given = self.entities(catalog);
        ensure!(
            !given.is_empty(),
            "no line of {} is the title of an article in the dumps",
            self.path.display()
        );
        let measure_closeness = || {
            let mut closeness = vec![0.0; catalog.rows().len()];
            let map = |pages: Vec<Page>, genre| -> Vec<_> {
                pages.iter().flat_map(|page| neighbours(page, genre, &given, catalog)).collect()
            };
            inputs.scan(Language::En, map, |neighbours| {
                neighbours.into_iter().for_each(|(id, earned)| closeness[id as usize] += earned);
                Ok(())
            })?;
            Ok(closeness)
        };
        let (mut relevance, _): (Vec<f32>, _) =
            inputs.cache.stage("topic", &(self.key()?, Catalog::key(inputs)?), measure_closeness)?;
        // Of two equally close entities, a text is likelier to name the better known.
        catalog.rows().for_each(|(id, _, row)| relevance[id as usize] *= libm::logf(3.0 + popularity(row)));
        let highest = relevance.iter().copied().fold(1.0, f32::max).next_up();
        given.iter().for_each(|&id| relevance[id as usize] = highest);
        Ok(relevance)
    }
}

fn entity(listed: &Listed, catalog: &Catalog) -> Option<RowId> {
    catalog.resolve(&listed.title()?)
}

/// What each entity earns from one page.
fn neighbours(page: &Page, genre: Genre, given: &FxHashSet<RowId>, catalog: &Catalog) -> Vec<(RowId, f32)> {
    let subject = catalog.subject(page, genre);
    let links: Vec<_> = page
        .links
        .iter()
        .filter_map(|link| Some((link.span.start, catalog.resolve(&link.target)?)))
        .collect();
    let is_given = |&(_, id): &(usize, RowId)| given.contains(&id);
    let mut earned: Vec<(RowId, f32)> = if subject.is_some_and(|subject| given.contains(&subject)) {
        links.iter().map(|&(_, id)| (id, LINKED_FROM)).collect()
    } else {
        let paragraphs = links.chunk_by(|a, b| !page.text[a.0..b.0].contains('\n'));
        let shared = paragraphs.filter(|links| links.iter().any(is_given));
        shared.flatten().map(|&(_, id)| (id, LINKED_BESIDE)).collect()
    };
    earned.sort_unstable_by_key(|&(id, _)| id);
    earned.dedup();
    let backlinks = earned.iter().filter(|(id, _)| given.contains(id)).count();
    earned.extend(subject.map(|subject| (subject, LINKS_TO * backlinks as f32)));
    earned
}
