//! The bundle format: a manifest, and sections that are used in place.

mod entities;
mod lexicon;
mod log_count;
mod manifest;
mod strings;
mod trie;
mod vectors;
mod vocabulary;
#[cfg(feature = "write")]
mod write;

use bytes::Bytes;
pub use entities::*;
pub use lexicon::*;
pub use log_count::LogCount;
pub use manifest::*;
use serde::Deserialize;
pub use strings::*;
pub use trie::{Cursor, Trie};
pub use vectors::*;
pub use vocabulary::*;
#[cfg(feature = "write")]
pub use write::*;

use crate::Error;

/// A manifest with its inflated sections: a bundle or a language pack.
#[derive(Clone)]
pub struct Bundle {
    manifest: Manifest,
    sections: Vec<Bytes>,
}

impl Bundle {
    /// Takes the inflated sections in the manifest's order, and verifies each.
    pub fn new(manifest: Manifest, sections: Vec<Bytes>) -> Result<Self, Error> {
        let bundle = Self::already_verified(manifest, sections)?;
        for (section, bytes) in bundle.manifest.sections.iter().zip(&bundle.sections) {
            section.verify(bytes)?;
        }
        Ok(bundle)
    }

    /// Like [`Bundle::new`], for sections that have each passed [`Section::verify`].
    pub fn already_verified(manifest: Manifest, sections: Vec<Bytes>) -> Result<Self, Error> {
        manifest.check()?;
        match manifest.sections.get(sections.len()) {
            Some(missing) => Err(Error::MissingSection(missing.name.clone())),
            None => Ok(Self { manifest, sections }),
        }
    }

    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    pub fn section(&self, name: &str) -> Result<&Bytes, Error> {
        let index = self.manifest.sections.iter().position(|section| section.name == name);
        index.map(|index| &self.sections[index]).ok_or_else(|| Error::MissingSection(name.to_owned()))
    }
}

/// Reads a postcard section. Byte slices in `T` point into `bytes`; keep them with `Bytes::slice_ref`.
pub fn decode<'a, T: Deserialize<'a>>(section: &str, bytes: &'a [u8]) -> Result<T, Error> {
    postcard::from_bytes(bytes).map_err(|error| Error::damaged(section, error))
}

/// Loads bytes that are needed soon, all at once. WebAssembly has no instruction to prefetch.
#[inline]
fn touch<'a>(bytes: impl Iterator<Item = Option<&'a u8>>) {
    std::hint::black_box(bytes.fold(0, |all, byte| all ^ byte.copied().unwrap_or(0)));
}
