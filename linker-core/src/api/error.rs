/// Why a bundle did not open or a text was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("the bundle has format version {found}, and this release reads version {expected}")]
    Version { expected: u32, found: u32 },
    #[error("the bundle lacks its section `{0}`")]
    MissingSection(String),
    #[error("the bundle's section `{section}` is damaged: {reason}")]
    DamagedSection { section: String, reason: String },
    #[error("the `{0}` pack comes from another build than the bundle")]
    ForeignPack(String),
    #[error("option `{option}`: {reason}")]
    Option { option: &'static str, reason: String },
    #[error("the text has {found} bytes, and the limit is {limit}")]
    TextTooLong { limit: usize, found: usize },
}

impl Error {
    pub(crate) fn damaged(section: &str, reason: impl ToString) -> Self {
        Self::DamagedSection { section: section.to_owned(), reason: reason.to_string() }
    }

    pub(crate) fn option(option: &'static str, reason: impl ToString) -> Self {
        Self::Option { option, reason: reason.to_string() }
    }
}
