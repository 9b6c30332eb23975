//! The readers of dumps and tables, and the storage under the build's stages.

mod fixtures;
mod mutation;
mod sql;
mod storage;
mod tables;
mod wikitext;
mod xml;
