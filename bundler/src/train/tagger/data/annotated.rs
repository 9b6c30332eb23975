//! Reads names and nominals from annotated documents.

use std::path::Path;

use anyhow::Result;
use linker_core::Kind;
use linker_core::text::{Document, Segmenter};

use super::{Gold, NameLabel, NominalLabel, Text, Types, mark_name};
use crate::documents::{Annotation, read_documents};

pub fn types_of(mention: &Annotation) -> Types {
    mention.entity_type.map_or(Types::ANY, |annotated| Types::matching(|known| annotated.admits(known)))
}

/// A mention with no kind is taken for a name.
pub fn kind_of(mention: &Annotation) -> Kind {
    mention.kind.unwrap_or(Kind::Name)
}

pub fn read(path: &Path, segmenter: Option<&dyn Segmenter>) -> Result<Vec<Text>> {
    let documents = read_documents(path)?;
    let mut mentions = documents.iter().flat_map(|document| &document.mentions);
    let marks_nominals = mentions.any(|mention| kind_of(mention) == Kind::Nominal);
    let nominal = if marks_nominals { NominalLabel::No } else { NominalLabel::Unknown };

    let texts = documents.iter().map(|annotated| {
        let document = Document::new(&annotated.text, segmenter);
        let mut gold =
            vec![Gold { name: NameLabel::Outside, nominal, ..Gold::default() }; document.tokens.len()];
        for mention in &annotated.mentions {
            let tokens = &mut gold[document.tokens_in(mention.span())];
            match (kind_of(mention), tokens) {
                (Kind::Name, tokens) => mark_name(tokens, types_of(mention)),
                (Kind::Nominal, [.., head]) => head.nominal = NominalLabel::Yes(types_of(mention)),
                _ => {}
            }
        }
        Text { is_english: annotated.lang.as_deref() == Some("en"), ..Text::new(&document, gold) }
    });
    Ok(texts.collect())
}
