//! The sections that only a language pack has.

use super::{Chinese, Rewrites, SEGMENTER_SECTION};
use crate::bundle::{Bundle, Strings};
use crate::text::Segmenter;
use crate::{Error, Language};

/// Words and phrases of names, translated.
pub const GLOSSARY_SECTION: &str = "glossary";
/// Characters and groups of them, spelt in English.
pub const TRANSLITERATIONS_SECTION: &str = "transliterations";
/// Pinyin.
pub const READINGS_SECTION: &str = "readings";
pub const LOCAL_TITLES_SECTION: &str = "local-titles";
/// In a local title, stands for the whole English one.
pub const ENGLISH_TITLE: &str = "=";

pub struct Pack {
    pub(super) chinese: Option<Chinese>,
    pub(super) glossary: Rewrites,
    pub(super) transliterations: Rewrites,
    pub(super) readings: Rewrites,
    local_titles: Strings,
}

impl Pack {
    pub fn open(bundle: &Bundle) -> Result<Self, Error> {
        let rewrites = |name| Rewrites::open(name, bundle.section(name)?);
        let is_chinese = bundle.manifest().language == Language::Zh;
        Ok(Self {
            chinese: is_chinese.then(|| Chinese::open(bundle.section(SEGMENTER_SECTION)?)).transpose()?,
            glossary: rewrites(GLOSSARY_SECTION)?,
            transliterations: rewrites(TRANSLITERATIONS_SECTION)?,
            readings: rewrites(READINGS_SECTION)?,
            local_titles: Strings::open(bundle, LOCAL_TITLES_SECTION)?,
        })
    }

    pub fn transliterations(&self) -> &Rewrites {
        &self.transliterations
    }

    pub fn segmenter(&self) -> Option<&dyn Segmenter> {
        self.chinese.as_ref().map(|chinese| chinese as _)
    }

    /// The title of the entity's article in this language's Wikipedia.
    pub fn local_title(&self, entity: u32, english_title: &str) -> Option<String> {
        let title = self.local_titles.get(entity as usize)?;
        Some(if title == ENGLISH_TITLE { english_title.to_owned() } else { title })
    }
}
