//! Finds bundles by name or folder, and opens them.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow, bail, ensure};
use bytes::Bytes;
use linker_core::bundle::{MANIFEST_FILE, Section};
use linker_core::{Bundle, Language, Linker, Manifest};
use rayon::prelude::*;

const MAX_MANIFEST_BYTES: u64 = 4 << 20;

/// A bundle or pack inside the binary, unpacked and verified by the build script.
pub struct Embedded {
    pub name: &'static str,
    /// The manifest and the sections, or why they were left out.
    pub content: Result<(&'static str, &'static [&'static [u8]]), &'static str>,
}

static EMBEDDED: OnceLock<&[Embedded]> = OnceLock::new();

/// Hands over the binary's bundles. They are not in this library, which would then be slow to compile.
pub fn embed(bundles: &'static [Embedded]) {
    EMBEDDED.get_or_init(|| bundles);
}

fn embedded(name: &str) -> Option<&'static Embedded> {
    EMBEDDED.get()?.iter().find(|embedded| embedded.name == name)
}

/// `full`, or `lite` in a binary that carries it alone.
pub fn default_name() -> &'static str {
    if embedded("lite").is_some() && embedded("full").is_none() { "lite" } else { "full" }
}

/// A linker for `full`, `lite` or a folder, with its language packs.
pub fn open(name_or_folder: impl AsRef<Path>) -> Result<Linker> {
    let name = name_or_folder.as_ref();
    let bundle = bundle(name)?;
    let packs = packs(name, bundle.manifest())?;
    assemble(bundle, packs).with_context(|| format!("cannot open the bundle {}", name.display()))
}

pub fn assemble(bundle: Bundle, packs: Vec<Bundle>) -> Result<Linker> {
    let mut linker = Linker::new(bundle)?;
    for pack in packs {
        linker.add_pack(pack)?;
    }
    Ok(linker)
}

/// The embedded bundle or pack of that name, else the one in that folder.
pub fn bundle(name_or_folder: impl AsRef<Path>) -> Result<Bundle> {
    let path = name_or_folder.as_ref();
    let Some(embedded) = path.to_str().and_then(embedded) else {
        let is_missing = matches!(path.to_str(), Some("full" | "lite")) && !path.exists();
        ensure!(!is_missing, "this binary was compiled without `{}`; give a bundle's folder", path.display());
        return read_bundle(path);
    };
    embedded
        .bundle()
        .with_context(|| format!("cannot use the embedded `{}`; give a bundle's folder", embedded.name))
}

/// The packs of the same build as a bundle: embedded with it, or inside or beside its folder.
pub fn packs(name_or_folder: &Path, manifest: &Manifest) -> Result<Vec<Bundle>> {
    let fits = |pack: &Manifest| pack.build == manifest.build;
    let is_embedded = name_or_folder.to_str().and_then(embedded).is_some();
    let mut packs = Vec::new();
    for language in Language::ALL.into_iter().filter(|&language| language != manifest.language) {
        if is_embedded {
            let pack = embedded(language.name()).and_then(|pack| pack.bundle().ok());
            packs.extend(pack.filter(|pack| fits(pack.manifest())));
            continue;
        }
        let inside = name_or_folder.join(language.name());
        let beside = name_or_folder.join("..").join(language.name());
        if inside.join(MANIFEST_FILE).exists() {
            packs.push(read_bundle(&inside)?);
        } else if read_manifest(&beside).is_ok_and(|pack| fits(&pack)) {
            packs.push(read_bundle(&beside)?);
        }
    }
    Ok(packs)
}

impl Embedded {
    fn bundle(&self) -> Result<Bundle> {
        let (manifest, sections) = self.content.map_err(|reason| anyhow!(reason))?;
        let sections = sections.iter().map(|bytes| Bytes::from_static(bytes)).collect();
        Ok(Bundle::already_verified(serde_json::from_str(manifest)?, sections)?)
    }
}

/// Reads and verifies the bundle or pack in a folder.
pub fn read_bundle(folder: &Path) -> Result<Bundle> {
    let manifest = read_manifest(folder)?;
    let sections = manifest.sections.par_iter().map(|section| read_section(folder, section));
    // Collected in two steps, so that the error is always the first damaged section's.
    let sections = sections.collect::<Vec<_>>().into_iter().collect::<Result<_>>()?;
    Ok(Bundle::already_verified(manifest, sections)?)
}

pub fn read_manifest(folder: &Path) -> Result<Manifest> {
    let path = folder.join(MANIFEST_FILE);
    if !path.exists() {
        bail!("{} is not a bundle: there is no {}", folder.display(), path.display());
    }
    let read = || -> Result<Manifest> {
        let mut json = Vec::new();
        File::open(&path)?.take(MAX_MANIFEST_BYTES).read_to_end(&mut json)?;
        let manifest: Manifest = serde_json::from_slice(&json)?;
        manifest.check()?;
        Ok(manifest)
    };
    read().with_context(|| path.display().to_string())
}

fn read_section(folder: &Path, section: &Section) -> Result<Bytes> {
    let path = folder.join(&section.file);
    let read = || -> Result<Bytes> {
        // One byte more than promised is enough to fail the check, however much the file inflates to.
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(section.size + 1)?;
        flate2::read::GzDecoder::new(File::open(&path)?)
            .take(section.size as u64 + 1)
            .read_to_end(&mut bytes)?;
        section.verify(&bytes)?;
        Ok(bytes.into())
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}
