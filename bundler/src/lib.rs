//! The `scopelink` command: reads dumps, trains, packs, evaluates and links files.

pub mod build;
pub mod cli;
pub mod documents;
pub mod dump;
pub mod eval;
pub mod store;
pub mod train;
