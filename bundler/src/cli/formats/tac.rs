//! TAC KBP entity discovery and linking, as neleval's `prepare-tac15` reads it.

use std::io::{self, Write};

use linker_core::text::Offsets;
use linker_core::{EntityType, Kind};

use super::{LinkedDocument, iri};

/// The format takes no confidence of 0.
const LEAST_CONFIDENCE: f32 = 0.001;

pub fn write(document: &LinkedDocument, out: &mut Vec<u8>) -> io::Result<()> {
    let offsets = Offsets::code_points(&document.source);
    let id = iri::name(&document.id.to_string()).replace(':', "%3A");
    for (index, (mention, span)) in document.mentions().enumerate() {
        // The task has neither concepts nor MISC.
        let Some(entity_type) = mention.entity_type.filter(|&found| found != EntityType::Misc) else {
            continue;
        };
        let span = offsets.units(&span);
        let (start, last) = (span.start, span.end.saturating_sub(1));
        let words = document.text()[mention.span.clone()].replace(breaks_a_field, " ");
        let (link, confidence) = match &mention.article {
            Some(article) => (link(&article.title), mention.confidence.max(LEAST_CONFIDENCE)),
            None => (document.nil_id(mention), 1.0),
        };
        let kind = if mention.kind == Kind::Nominal { "NOM" } else { "NAM" };
        write!(out, "scopelink\tM{}_{index}\t{words}\t{id}:{start}-{last}\t", document.number)?;
        writeln!(out, "{link}\t{entity_type}\t{kind}\t{confidence:.3}")?;
    }
    Ok(())
}

fn breaks_a_field(character: char) -> bool {
    character.is_control() || character.is_whitespace()
}

/// Any link that starts with `NIL` would be read as having no article.
fn link(title: &str) -> String {
    let guard = if title.starts_with("NIL") { "_" } else { "" };
    format!("{guard}{}", title.replace(breaks_a_field, "_"))
}
