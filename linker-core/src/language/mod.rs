//! What differs between languages: telling them apart, Chinese words, and finding a name's English form.

mod detect;

pub use detect::{UNDETERMINED, detect};
