use js_sys::Uint8Array;
use linker_core::{Bundle, Manifest};
use wasm_bindgen::prelude::*;

use crate::Failure;

/// The most that a bundle may unpack to, so that a forged manifest cannot claim all memory.
const MAX_BUNDLE_BYTES: u64 = 1 << 30;

/// A bundle whose sections are arriving. Each is written once, to the place where it is then used.
#[wasm_bindgen]
pub struct Loading {
    manifest: Manifest,
    sections: Vec<Vec<u8>>,
}

#[wasm_bindgen]
impl Loading {
    #[wasm_bindgen(constructor)]
    pub fn new(manifest: JsValue) -> Result<Self, Failure> {
        let manifest: Manifest = serde_wasm_bindgen::from_value(manifest).map_err(|error| {
            Failure::bundle(format!("this is no manifest that this release reads ({error})"))
        })?;
        manifest.check()?;
        let size: u64 = manifest.sections.iter().map(|section| section.size as u64).sum();
        if size > MAX_BUNDLE_BYTES {
            let message = format!("the bundle unpacks to {size} bytes, and the limit is {MAX_BUNDLE_BYTES}");
            return Err(Failure::bundle(message));
        }
        let sections = manifest.sections.iter().map(|section| Vec::with_capacity(section.size)).collect();
        Ok(Self { manifest, sections })
    }

    /// Empties a section, to be written afresh.
    pub fn clear(&mut self, section: usize) {
        self.sections[section].clear();
    }

    /// Appends inflated bytes to a section.
    pub fn write(&mut self, section: usize, chunk: &Uint8Array) -> Result<(), Failure> {
        let (entry, bytes) = (&self.manifest.sections[section], &mut self.sections[section]);
        let (start, length) = (bytes.len(), chunk.length() as usize);
        if length > entry.size - start {
            return Err(Failure::bundle(format!(
                "the section `{}` is over {} bytes",
                entry.name, entry.size
            )));
        }
        bytes.resize(start + length, 0);
        chunk.copy_to(&mut bytes[start..]);
        Ok(())
    }

    pub fn verify(&self, section: usize) -> Result<(), Failure> {
        Ok(self.manifest.sections[section].verify(&self.sections[section])?)
    }

    /// A copy of a section, for the cache.
    pub fn copy(&self, section: usize) -> Uint8Array {
        Uint8Array::from(&self.sections[section][..])
    }
}

impl Loading {
    /// The loader has called `verify` on every section, to name the file that is at fault.
    pub fn finish(self) -> Result<Bundle, Failure> {
        Ok(Bundle::already_verified(self.manifest, self.sections.into_iter().map(Into::into).collect())?)
    }
}
