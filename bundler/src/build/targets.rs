//! Decides which bundles to write, and refuses a budget that cannot be met before any work is done.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use linker_core::Language;
use linker_core::clusters::COREFERENCE_SECTION;
use linker_core::model::WEIGHTS_SECTION;
use linker_core::tags::TAGGER_SECTION;

use super::inputs::Folder;
use super::sizing::SMALL_SECTIONS;
use super::topic::Topic;
use crate::store;

const DEFAULT_BUDGET: usize = 36_000_000;
/// Holds the first tier of entities, with their names and a few thousand words.
const LEAST_ROOM: usize = 180_000;
/// A topic's default budget grows by this for each given article, which buys it and a neighbour or two.
const ROOM_PER_TITLE: usize = 250;
const MANIFEST_BYTES: usize = 5_000;

/// One bundle to write.
pub struct Target {
    pub name: String,
    pub folder: PathBuf,
    /// The most bytes to download, if the small sections were to take [`SMALL_SECTIONS`].
    pub budget: usize,
}

/// The most bytes to download, for the only bundle or for a named one.
pub type Budget = (Option<String>, usize);

/// The bytes that the tagger, the weights and the manifest will take: known if they are taken from `models`.
pub fn small_sections(models: &Path, annotated: &Folder) -> Result<usize> {
    if !annotated.files(Language::En).is_empty() {
        return Ok(SMALL_SECTIONS);
    }
    let bundle = store::bundle(models).context("there is no tagger to take, and nothing to train one on")?;
    let taken = (bundle.manifest().sections.iter())
        .filter(|section| [TAGGER_SECTION, WEIGHTS_SECTION, COREFERENCE_SECTION].contains(&&*section.name));
    Ok(MANIFEST_BYTES + taken.map(|section| section.packed).sum::<usize>())
}

pub fn plan(
    out: &Path,
    mut budgets: Vec<Budget>,
    topic: Option<&Topic>,
    small: usize,
) -> Result<Vec<Target>> {
    let least = small + LEAST_ROOM;
    if budgets.is_empty() {
        let for_topic = |topic: &Topic| (least + ROOM_PER_TITLE * topic.size()).max(1_000_000);
        budgets.push((None, topic.map_or(DEFAULT_BUDGET, for_topic)));
    }
    let mut targets: Vec<Target> = Vec::new();
    for (name, budget) in budgets {
        ensure!(
            budget >= least,
            "the smallest budget is {:.2} MB, of which the tagger and the weights take {:.2}",
            least.div_ceil(10_000) as f64 / 100.0,
            small as f64 / 1e6
        );
        let folder = name.map_or(out.to_owned(), |name| out.join(name));
        ensure!(
            targets.iter().all(|other| other.folder != folder),
            "two budgets are for {}: give each its own NAME=",
            folder.display()
        );
        ensure!(!folder.is_file(), "{} is a file, and a bundle is a folder", folder.display());
        let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        targets.push(Target { name, folder, budget: budget - small + SMALL_SECTIONS });
    }
    Ok(targets)
}
