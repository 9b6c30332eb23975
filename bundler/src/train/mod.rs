//! Trains the learned parts.

pub mod coreference;
pub mod weights;
