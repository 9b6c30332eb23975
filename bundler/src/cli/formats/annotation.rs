//! W3C Web Annotation in JSON-LD: one page of annotations for a document.

use std::io;
use std::ops::Range;

use linker_core::text::Offsets;
use serde::Serialize;
use serde_json::json;
use unicode_segmentation::UnicodeSegmentation;

use super::{LinkedDocument, Streamed, iri, write_json_line};

/// The most characters in a quote's prefix or suffix.
const CONTEXT: usize = 32;

#[derive(Serialize)]
struct AnnotationPage<Items> {
    #[serde(rename = "@context")]
    context: &'static str,
    id: String,
    r#type: &'static str,
    items: Items,
}

pub fn write(document: &LinkedDocument, out: &mut Vec<u8>) -> io::Result<()> {
    let (text, target) = (document.text(), iri::document(&document.id));
    let offsets = Offsets::code_points(text);
    let items = document.mentions().enumerate().filter_map(|(index, (mention, in_source))| {
        let article = mention.article.as_ref()?;
        // The standard counts text positions without markup, so a place in HTML is given in bytes.
        let (selector, Range { start, end }) = match document.page {
            Some(_) => ("DataPositionSelector", in_source),
            None => ("TextPositionSelector", offsets.units(&mention.span)),
        };
        let quote = json!({
            "type": "TextQuoteSelector",
            "exact": text[mention.span.clone()],
            "prefix": prefix(&text[..mention.span.start]),
            "suffix": suffix(&text[mention.span.end..]),
        });
        Some(json!({
            "id": format!("{target}#annotation-{index}"),
            "type": "Annotation",
            "motivation": "identifying",
            "body": iri::url(&article.url),
            "target": {
                "type": "SpecificResource",
                "source": target,
                "selector": [{ "type": selector, "start": start, "end": end }, quote],
            },
        }))
    });
    let page = AnnotationPage {
        context: "http://www.w3.org/ns/anno.jsonld",
        id: format!("{target}#annotations"),
        r#type: "AnnotationPage",
        items: Streamed(items),
    };
    write_json_line(&page, out)
}

/// Takes one character too many, then drops the outermost grapheme cluster, which may have been cut.
fn prefix(before: &str) -> &str {
    let Some((start, _)) = before.char_indices().nth_back(CONTEXT) else { return before };
    let mut clusters = before[start..].graphemes(true);
    clusters.next();
    clusters.as_str()
}

fn suffix(after: &str) -> &str {
    let Some((end, _)) = after.char_indices().nth(CONTEXT + 1) else { return after };
    let mut clusters = after[..end].graphemes(true);
    clusters.next_back();
    clusters.as_str()
}
