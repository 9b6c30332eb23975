//! Trains the small learned models.

pub mod coreference;
//! Trains the learned parts.

pub mod weights;
