//! Links the names and concepts in a text to English Wikipedia.
//!
//! `text → tokens → tags → mentions → candidates → features → ILP → clusters → result`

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
#[macro_export]
macro_rules! knob {
    ($n:literal, $d:expr) => {{
        static V: std::sync::LazyLock<f32> =
            std::sync::LazyLock::new(|| std::env::var($n).map_or($d as f32, |v| v.parse().unwrap()));
        *V
    }};
} // KNOB
