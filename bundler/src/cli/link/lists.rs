//! The files of `--entities` and `--block`.

use std::path::Path;

use anyhow::{Context, Result};
use linker_core::{OwnEntity, own};

use super::input::read_text;
use crate::dump::title_list::{self, Listed};

pub fn entities(path: &Path) -> Result<Vec<OwnEntity>> {
    let read = || -> Result<_> {
        let text = read_text(path)?;
        if text.trim_start().starts_with(['[', '{']) {
            Ok(own::check_list(serde_json::from_str(&text).context("not a JSON list of entities")?)?)
        } else {
            Ok(own::parse_list(&text)?)
        }
    };
    read().with_context(|| path.display().to_string())
}

pub fn blocked(path: &Path) -> Result<Vec<String>> {
    Ok(title_list::read(path)?.iter().filter_map(Listed::title).collect())
}
