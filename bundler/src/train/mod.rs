//! Trains the small learned models.

pub mod coreference;
