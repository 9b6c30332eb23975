//! Makes bundles of sections, in memory and on disk.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use linker_core::bundle::{FORMAT_VERSION, MANIFEST_FILE, RawSection, Section};
use linker_core::{Bundle, Language, Manifest};
use rayon::prelude::*;

const LICENCE: &str =
    "CC BY-SA 4.0. Derived from Wikipedia, by its contributors, and from the other sources listed.";

/// A manifest with no name, sources or sections yet.
pub fn blank_manifest(language: Language) -> Manifest {
    let (name, build, licence) = (String::new(), String::new(), LICENCE.to_owned());
    Manifest {
        format: FORMAT_VERSION,
        name,
        language,
        build,
        entities: 0,
        licence,
        sources: Vec::new(),
        sections: Vec::new(),
    }
}

/// A bundle for the stages that run the core on the sections built so far.
pub fn in_memory(language: Language, sections: impl IntoIterator<Item = RawSection>) -> Result<Bundle> {
    with_sections(&Bundle::already_verified(blank_manifest(language), Vec::new())?, sections)
}

/// The same bundle with further sections.
pub fn with_sections(bundle: &Bundle, sections: impl IntoIterator<Item = RawSection>) -> Result<Bundle> {
    let mut manifest = bundle.manifest().clone();
    let mut all = manifest
        .sections
        .iter()
        .map(|section| Ok(bundle.section(&section.name)?.clone()))
        .collect::<Result<Vec<_>>>()?;
    for (name, bytes) in sections {
        manifest.sections.push(Section {
            name,
            file: String::new(),
            packed: 0,
            size: 0,
            hash: String::new(),
        });
        all.push(bytes.into());
    }
    Ok(Bundle::already_verified(manifest, all)?)
}

fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let partial = path.with_extension("partial");
    let write = || {
        let mut file = fs::File::create(&partial)?;
        file.write_all(bytes)?;
        file.sync_data()?;
        fs::rename(&partial, path)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Writes a bundle's folder. An old bundle there stays whole until the new manifest replaces its own.
pub fn write(folder: &Path, mut manifest: Manifest, sections: &[RawSection]) -> Result<Manifest> {
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let old = crate::store::read_manifest(folder).map_or(Vec::new(), |old| old.sections);
    let write_section = |(name, bytes): &RawSection| {
        let mut packed = Vec::new();
        let section = Section::pack(name, bytes, &mut packed)?;
        replace(&folder.join(&section.file), &packed)?;
        Ok(section)
    };
    manifest.sections = sections.par_iter().map(write_section).collect::<Result<_>>()?;
    replace(&folder.join(MANIFEST_FILE), (serde_json::to_string_pretty(&manifest)? + "\n").as_bytes())?;
    for stale in old.iter().filter(|old| manifest.sections.iter().all(|new| new.file != old.file)) {
        // It may be gone already, and a leftover harms nothing.
        let _ = fs::remove_file(folder.join(&stale.file));
    }
    Ok(manifest)
}
