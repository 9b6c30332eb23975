//! Links the names and concepts in a text to English Wikipedia.
//!
//! `text → tokens → tags → mentions → candidates → features → ILP → clusters → result`

mod api;
pub mod bundle;
pub mod candidates;
pub mod clusters;
pub mod ilp;
pub mod language;
pub mod features;
pub mod mentions;
pub mod model;
mod result;
mod linker;
pub mod math;
pub mod own;
pub mod phrases;
pub mod tags;
pub mod text;
pub mod vector;

pub use api::*;
pub use bundle::{Bundle, Manifest};
pub use clusters::Collection;
pub use linker::{Linker, Passage};
