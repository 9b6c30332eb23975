//! Links the names and concepts in a text to English Wikipedia.
//!
//! `text → tokens → tags → mentions → candidates → features → ILP → clusters → result`
//!
//! The crate does no I/O. A bundle is a folder with a JSON manifest and gzipped sections, which the caller
//! reads and inflates; here with `serde_json` and `flate2`. The `scopelink` crate and npm package both
//! carry the `lite` bundle.
//!
//! ```
//! use std::{fs, io::Read, path::Path};
//!
//! use linker_core::{Bundle, Linker, Manifest, Options};
//!
//! let folder = Path::new("../bundler/bundles/lite");
//! let manifest: Manifest = serde_json::from_slice(&fs::read(folder.join("manifest.json"))?)?;
//! manifest.check()?;
//! let mut sections = Vec::new();
//! for section in &manifest.sections {
//!     let (file, mut bytes) = (fs::File::open(folder.join(&section.file))?, Vec::new());
//!     flate2::read::GzDecoder::new(file).take(section.size as u64).read_to_end(&mut bytes)?;
//!     sections.push(bytes.into());
//! }
//! let linker = Linker::new(Bundle::new(manifest, sections)?)?;
//!
//! let text = "Obama flew from Chicago to Berlin.";
//! let first = &linker.link(text, &Options::default())?.mentions[0];
//! assert_eq!(&text[first.span.clone()], "Obama");
//! assert_eq!(first.article.as_ref().map(|article| &*article.title), Some("Barack Obama"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod api;
pub mod bundle;
pub mod candidates;
pub mod clusters;
pub mod features;
pub mod ilp;
pub mod language;
mod linker;
pub mod math;
pub mod mentions;
pub mod model;
mod near;
pub mod own;
pub mod phrases;
mod result;
pub mod tags;
pub mod text;
pub mod vector;

pub use api::*;
pub use bundle::{Bundle, Manifest};
pub use clusters::Collection;
pub use linker::{Linker, Passage};
pub use near::Neighbours;
