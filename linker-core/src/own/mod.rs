//! The user's own entities.

mod list;
mod sheet;

pub use list::{Entry, check_list, parse_list};
