use serde::{Deserialize, Serialize};

use crate::{Error, Language};

/// The version of the bundle format that this release reads and writes.
pub const FORMAT_VERSION: u32 = 1;

/// The name of the manifest in a bundle's folder.
pub const MANIFEST_FILE: &str = "manifest.json";

/// The most that one section may unpack to.
pub const MAX_SECTION_BYTES: usize = 256 << 20;

/// The most sections in a manifest. With [`MAX_SECTION_BYTES`] it bounds what opening a bundle can take.
const MOST_SECTIONS: usize = 24;

/// The table of contents of a bundle or a language pack, stored as JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Manifest {
    pub format: u32,
    pub name: String,
    /// English for a bundle, another language for a pack.
    pub language: Language,
    /// Names the entity numbering and the vector space. A pack opens only beside a bundle that shares it.
    pub build: String,
    pub entities: u32,
    pub licence: String,
    pub sources: Vec<Source>,
    pub sections: Vec<Section>,
}

/// A file that the bundle was built from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    pub name: String,
    pub date: Option<String>,
}

/// One gzip file of the folder.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Section {
    pub name: String,
    pub file: String,
    /// The size of the file.
    pub packed: usize,
    /// The size after inflating.
    pub size: usize,
    /// XXH3-128 of the inflated bytes, in hex.
    pub hash: String,
}

impl Manifest {
    /// Refuses a manifest that is not safe to follow. Call it before reading any file that it names.
    pub fn check(&self) -> Result<(), Error> {
        if self.format != FORMAT_VERSION {
            return Err(Error::Version { expected: FORMAT_VERSION, found: self.format });
        }
        if self.sections.len() > MOST_SECTIONS {
            return Err(Error::damaged(MANIFEST_FILE, format!("it lists over {MOST_SECTIONS} sections")));
        }
        for section in &self.sections {
            let plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte);
            if section.file.starts_with('.') || !section.file.bytes().all(plain) {
                return Err(Error::damaged(&section.name, "its file lies outside the bundle's folder"));
            }
            if section.size.max(section.packed) > MAX_SECTION_BYTES {
                return Err(Error::damaged(&section.name, format!("it is over {MAX_SECTION_BYTES} bytes")));
            }
        }
        Ok(())
    }
}

impl Section {
    /// Checks inflated bytes against the size and the hash.
    pub fn verify(&self, bytes: &[u8]) -> Result<(), Error> {
        if bytes.len() != self.size {
            return Err(Error::damaged(
                &self.name,
                format!("it has {} bytes, not {}", bytes.len(), self.size),
            ));
        }
        if content_hash(bytes) != self.hash {
            return Err(Error::damaged(&self.name, "its hash differs from the manifest's"));
        }
        Ok(())
    }
}

pub fn content_hash(bytes: &[u8]) -> String {
    format!("{:032x}", twox_hash::XxHash3_128::oneshot(bytes))
}
