//! Labelled text: read, brought to one convention, and varied.

pub mod annotated;
pub mod linked;
pub mod passage;
mod press;
pub mod reconcile;
pub mod rename;
pub mod treebank;
mod vary;

use std::ops::Range;

use linker_core::EntityType;
use linker_core::tags::{Attachment, Pos, Relations};
use linker_core::text::Document;

/// The types that a label admits, one bit each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Types(u8);

impl Types {
    pub const ANY: Self = Self((1 << EntityType::ALL.len()) - 1);

    pub fn matching(admits: impl Fn(EntityType) -> bool) -> Self {
        Self(EntityType::ALL.into_iter().map(|known| u8::from(admits(known)) << known as u8).sum())
    }

    pub fn only(entity_type: EntityType) -> Self {
        Self(1 << entity_type as u8)
    }

    pub fn single(self) -> Option<EntityType> {
        EntityType::ALL.into_iter().find(|&known| self == Self::only(known))
    }

    pub fn admits(self, index: usize) -> bool {
        self.0 >> index & 1 == 1
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum NameLabel {
    #[default]
    Unknown,
    Outside,
    Begins(Types),
    Continues,
}

impl NameLabel {
    pub fn is_in_name(self) -> bool {
        matches!(self, Self::Begins(_) | Self::Continues)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum NominalLabel {
    #[default]
    Unknown,
    No,
    Yes(Types),
}

/// What is known of a token. No set marks everything.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gold {
    pub pos: Option<Pos>,
    /// For a treebank's nouns.
    pub syntax: Option<(Relations, Attachment)>,
    pub name: NameLabel,
    pub nominal: NominalLabel,
}

/// A labelled document, in the core's own tokens.
pub struct Text {
    pub text: String,
    /// Whether its source says so.
    pub is_english: bool,
    pub spans: Vec<Range<u32>>,
    pub gold: Vec<Gold>,
    pub sentences: Vec<Range<usize>>,
}

impl Text {
    pub fn new(document: &Document, gold: Vec<Gold>) -> Self {
        Self {
            text: document.text.to_owned(),
            is_english: false,
            spans: document.tokens.iter().map(|token| token.start..token.end).collect(),
            gold,
            sentences: document.sentences.iter().map(|sentence| sentence.tokens.clone()).collect(),
        }
    }

    pub fn spelling(&self, tokens: Range<usize>) -> &str {
        &self.text[self.spans[tokens.start].start as usize..self.spans[tokens.end - 1].end as usize]
    }
}

/// The tokens of the name that begins at `start`.
pub fn name_at(labels: impl Fn(usize) -> Option<NameLabel>, start: usize) -> Range<usize> {
    let length = (start + 1..).take_while(|&token| labels(token) == Some(NameLabel::Continues)).count();
    start..start + 1 + length
}

/// Every name, with its types.
pub fn names(gold: &[Gold]) -> impl Iterator<Item = (Range<usize>, Types)> {
    gold.iter().enumerate().filter_map(move |(start, token)| match token.name {
        NameLabel::Begins(types) => {
            Some((name_at(|token| gold.get(token).map(|gold| gold.name), start), types))
        }
        _ => None,
    })
}

/// Labels a range of tokens as one name.
pub fn mark_name(gold: &mut [Gold], types: Types) {
    for (index, token) in gold.iter_mut().enumerate() {
        token.name = if index == 0 { NameLabel::Begins(types) } else { NameLabel::Continues };
    }
}
