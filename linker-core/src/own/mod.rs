//! The user's own entities.

mod custom;
mod list;
mod names;
mod sheet;

pub(crate) use custom::{Custom, FIRST_OWN_ID};
pub use list::{Entry, check_list, parse_list};
