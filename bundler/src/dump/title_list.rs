//! A user's list of articles: a title or an article's URL on each line.

use std::io::BufRead;
use std::path::Path;

use anyhow::{Context, Result};

use super::title::normalise;

pub struct Listed {
    pub line: usize,
    pub typed: String,
}

impl Listed {
    pub fn title(&self) -> Option<String> {
        let address = self.typed.split_once(".wikipedia.org/wiki/");
        // A shared link often ends in a query, while a title's own question mark is escaped.
        normalise(address.and_then(|(_, path)| path.split('?').next()).unwrap_or(&self.typed))
    }
}

/// Blank lines, and lines that start with `#`, are skipped.
pub fn read(path: &Path) -> Result<Vec<Listed>> {
    let mut list = Vec::new();
    for (line, text) in (1..).zip(super::open(path)?.lines()) {
        let text = text.with_context(|| format!("{}, line {line}", path.display()))?;
        let entries = text.split('\r').map(|entry| entry.trim_start_matches('\u{feff}').trim());
        let entries = entries.filter(|entry| !entry.is_empty() && !entry.starts_with('#'));
        list.extend(entries.map(|typed| Listed { line, typed: typed.to_owned() }));
    }
    Ok(list)
}
