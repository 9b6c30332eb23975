//! Builds a bundle from dumps, in cached stages.

pub mod cache;
pub mod corpus;
pub mod parallel;
pub mod progress;
pub mod spill;
