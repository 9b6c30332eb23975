//! Trains the learned parts.

pub mod coreference;
pub mod tagger;
pub mod weights;
