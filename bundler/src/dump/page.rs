//! What the build keeps of a Wikipedia page.

use std::ops::Range;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Page {
    pub title: String,
    pub kind: PageKind,
    /// Prose without markup or headings. `\n\n` separates paragraphs and list items.
    pub text: String,
    /// In the order of the text. They never overlap.
    pub links: Vec<Link>,
    /// The bold terms of the first paragraph, as bytes of `text`.
    pub bold: Vec<Range<usize>>,
    pub description: Option<String>,
    /// What follows "Infobox" in the name of the first one, in lower case: `musical artist`.
    pub infobox: Option<String>,
    pub categories: Vec<String>,
    /// The revision's comment says `title guessed`.
    pub title_guessed: bool,
    /// The year of the revision.
    pub year: Option<u16>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum PageKind {
    #[default]
    Article,
    /// A disambiguation page or a list of namesakes.
    Disambiguation,
    Redirect(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    /// Bytes of the page's text, with the link trail.
    pub span: Range<usize>,
    /// A normalised title without its section.
    pub target: String,
}
