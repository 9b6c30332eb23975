//! A build's SQL dumps, by wiki.

use std::path::PathBuf;

use anyhow::Result;
use linker_core::Language;

use super::cache::Key;
use crate::dump::{self, sql, sql::Fact};

pub struct SqlDumps(Vec<SqlDump>);

struct SqlDump {
    language: Language,
    path: PathBuf,
    key: Key,
}

impl SqlDumps {
    pub fn open(mut paths: Vec<PathBuf>) -> Result<Self> {
        paths.sort_by_key(|path| dump::source(path).name);
        let open = |path: PathBuf| {
            let language = dump::language(&path, &sql::language(&path)?)?;
            Ok(SqlDump { language, key: Key::of_file(&path)?, path })
        };
        let dumps = Self(paths.into_iter().map(open).collect::<Result<_>>()?);
        Language::ALL.into_iter().try_for_each(|language| sql::check(&dumps.paths(language)))?;
        Ok(dumps)
    }

    fn of(&self, language: Language) -> impl Iterator<Item = &SqlDump> {
        self.0.iter().filter(move |dump| dump.language == language)
    }

    /// If so, all of that wiki's titles are known, since the other dumps need `page`.
    pub fn has(&self, language: Language) -> bool {
        self.of(language).next().is_some()
    }

    pub fn paths(&self, language: Language) -> Vec<PathBuf> {
        self.of(language).map(|dump| dump.path.clone()).collect()
    }

    /// Stands for the files' content and year.
    pub fn keys(&self, language: Language) -> (Vec<Key>, Option<u16>) {
        (self.of(language).map(|dump| dump.key).collect(), self.year(language))
    }

    /// The year in the files' names.
    pub fn year(&self, language: Language) -> Option<u16> {
        self.of(language).filter_map(|dump| dump::source(&dump.path).date?[..4].parse().ok()).max()
    }

    pub fn read(&self, language: Language, visit: impl FnMut(&str, Fact) -> Result<()>) -> Result<()> {
        sql::read_facts(&self.paths(language), visit)
    }
}
