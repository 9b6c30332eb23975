//! Parts of speech, syntactic relations, names and nominals.

mod result;

pub use result::*;

use crate::phrases::Phrases;
use crate::text::{Document, Shape};
use crate::{Bundle, EntityType, Error};

pub const TAGGER_SECTION: &str = "tagger";

/// Tags by the words' shapes alone, until the learned model replaces it.
pub struct Tagger;

impl Tagger {
    pub fn open(bundle: &Bundle) -> Result<Self, Error> {
        bundle.section(TAGGER_SECTION).map(|_| Self)
    }

    pub fn tag(&self, document: &Document, _: &Phrases) -> Tags {
        let mut tags = Tags::default();
        for token in 0..document.tokens.len() {
            let shape = document.word(token).shape;
            tags.pos.push(if shape == Shape::Lower { Pos::Noun } else { Pos::Other });
            tags.relations.push(Relations::default());
            tags.evidence.push(NameEvidence::default());
            if shape.is_capitalised() {
                tags.names.push(Name {
                    tokens: token..token + 1,
                    entity_type: EntityType::Misc,
                    confidence: 0.5,
                });
            }
        }
        tags
    }
}
