//! The files that a build reads.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use linker_core::Language;
use linker_core::bundle::Source;
use linker_core::text::hash;

use super::cache::{Cache, Key};
use super::corpus::Corpus;
use super::spill::Counter;
use super::sql_dumps::SqlDumps;
use super::topic::Topic;
use crate::dump::{self, Page, PageKind, sql::Fact};

/// One article in this many, and one month of news in this many, trains the weights and nothing else.
const HELD_OUT_ARTICLES: u64 = 36;
const HELD_OUT_MONTHS: u64 = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Genre {
    Article,
    /// Linked text whose pages are not entities.
    News,
}

/// The files of one folder, such as `en-titles.tsv.zst`, by the part of their name before the first dot.
#[derive(Default)]
pub struct Folder(Vec<(String, PathBuf)>);

impl Folder {
    pub fn open(folder: Option<&Path>) -> Result<Self> {
        let Some(folder) = folder else { return Ok(Self::default()) };
        let mut files = Vec::new();
        for entry in fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))? {
            let entry = entry?;
            files.extend(
                entry
                    .file_name()
                    .to_string_lossy()
                    .split('.')
                    .next()
                    .map(|stem| (stem.to_owned(), entry.path())),
            );
        }
        files.sort();
        Ok(Self(files))
    }

    /// Reads a table, if the folder has it.
    pub fn read<const N: usize>(
        &self,
        name: &str,
        columns: [&str; N],
        visit: impl FnMut([&str; N]) -> Result<()>,
    ) -> Result<()> {
        match self.0.iter().find(|(stem, _)| stem == name) {
            Some((_, path)) => dump::table::read_table(path, columns, visit),
            None => Ok(()),
        }
    }

    /// A language's files, less the splits that are kept for measuring.
    pub fn files(&self, language: Language) -> Vec<PathBuf> {
        let wanted = |stem: &str| {
            stem.strip_prefix(language.name()).is_some_and(|rest| rest.starts_with('-'))
                && !["-dev", "-test", "-pud"].iter().any(|split| stem.ends_with(split))
        };
        self.0.iter().filter(|(stem, _)| wanted(stem)).map(|(_, path)| path.clone()).collect()
    }

    pub fn key(&self, language: Language) -> Result<Key> {
        Key::of(&self.files(language).iter().map(|path| Key::of_file(path)).collect::<Result<Vec<_>>>()?)
    }
}

pub struct Inputs {
    pub cache: Cache,
    pub corpora: Vec<(Corpus, Genre)>,
    pub sql: SqlDumps,
    pub tables: Folder,
    pub treebanks: Folder,
    pub annotated: Folder,
    /// The bundle whose tagger and weights are taken where there is nothing to train them on.
    pub models: PathBuf,
    /// Limits the entities to a topic.
    pub topic: Option<Topic>,
    pub seed: u64,
    /// What counting may use before it spills to disk.
    pub memory_bytes: usize,
}

impl Inputs {
    /// Whether this build trains its own weights.
    pub fn trains(&self) -> bool {
        !self.annotated.files(Language::En).is_empty()
    }

    pub fn corpora(&self, language: Language) -> impl Iterator<Item = &(Corpus, Genre)> {
        self.corpora.iter().filter(move |(corpus, _)| corpus.language == language)
    }

    /// Stands for a language's dumps and tables.
    pub fn key(&self, language: Language) -> Result<Key> {
        let corpora: Vec<_> =
            self.corpora(language).map(|(corpus, genre)| (corpus.key, *genre as u8)).collect();
        Key::of(&(corpora, self.sql.keys(language), self.tables.key(language)?, self.trains()))
    }

    pub fn sources(&self, language: Language) -> Vec<Source> {
        let files = [&self.tables, &self.treebanks, &self.annotated].map(|folder| folder.files(language));
        let dumps = self.corpora(language).map(|(corpus, _)| corpus.source.clone());
        dumps
            .chain(
                self.sql.paths(language).iter().chain(files.iter().flatten()).map(|path| dump::source(path)),
            )
            .collect()
    }

    /// Visits a language's titles with their English ones, from its table and from both wikis' SQL dumps.
    pub fn langlinks(&self, language: Language, mut visit: impl FnMut(&str, &str)) -> Result<()> {
        self.tables.read(&format!("{language}-langlinks"), ["title", "en_title"], |[title, english]| {
            visit(title, if english.is_empty() { title } else { english });
            Ok(())
        })?;
        for (wiki, other) in [(language, Language::En), (Language::En, language)] {
            self.sql.read(wiki, |own, fact| {
                match fact {
                    Fact::Translation { language, .. } if language != other.name() => {}
                    Fact::Translation { title, .. } if wiki == Language::En => visit(title, own),
                    Fact::Translation { title, .. } => visit(own, title),
                    _ => {}
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    pub fn counter<const N: usize>(&self) -> Counter<N> {
        Counter::new(self.cache.folder(), self.memory_bytes)
    }

    /// A learner that has seen a text's own links in the counts would learn to trust them blindly.
    pub fn is_held_out(&self, page: &Page, genre: Genre, language: Language) -> bool {
        // Neighbouring days tell the same stories, so news is held out by the month that ends its title.
        let month = page.title.rmatch_indices(' ').nth(1).map_or(&*page.title, |(at, _)| &page.title[at..]);
        let (name, one_in) =
            if genre == Genre::News { (month, HELD_OUT_MONTHS) } else { (&*page.title, HELD_OUT_ARTICLES) };
        language == Language::En && hash(name).is_multiple_of(one_in) && self.trains()
    }

    /// Scans a language's running text, less the held-out pages. See [`Corpus::scan`].
    pub fn scan<T: Send>(
        &self,
        language: Language,
        map: impl Fn(Vec<Page>, Genre) -> T + Sync,
        mut fold: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        self.corpora(language).try_for_each(|&(ref corpus, genre)| {
            let map_text = |mut pages: Vec<Page>| {
                pages.retain(|page| {
                    page.kind == PageKind::Article && !self.is_held_out(page, genre, language)
                });
                map(pages, genre)
            };
            corpus.scan(map_text, &mut fold)
        })
    }
}
