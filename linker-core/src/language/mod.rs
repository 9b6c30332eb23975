//! What differs between languages: telling them apart, Chinese words, and finding a name's English form.

mod chinese;
mod cost;
mod detect;
mod fork;
mod nominals;
mod pack;
mod queries;
mod rewrites;
mod short_forms;
mod spelling;
mod translation;

pub use chinese::*;
pub use cost::Cost;
pub use detect::{UNDETERMINED, detect};
pub(crate) use nominals::chinese_nominals;
pub use pack::*;
pub use queries::*;
pub use rewrites::*;
pub(crate) use short_forms::{abbreviations, bare_name, short_forms, short_key};
pub use spelling::*;
