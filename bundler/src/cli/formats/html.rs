//! HTML with a link around each mention. Only tags are added, so without them it is the input.

use std::borrow::Cow;
use std::io::{self, Write};

use html_escape::{encode_double_quoted_attribute as attribute, encode_text};

use super::LinkedDocument;

pub const HEADER: &str = r#"<!doctype html><meta charset="utf-8">"#;

pub fn write(document: &LinkedDocument, out: &mut Vec<u8>) -> io::Result<()> {
    if document.page.is_some() {
        return write_links(document, |markup| markup.into(), out);
    }
    let lang = document.linked.lang;
    write!(out, r#"<p lang="{lang}" dir="auto" style="white-space: pre-wrap">"#)?;
    write_links(document, encode_text, out)?;
    write!(out, "</p>")
}

fn write_links(document: &LinkedDocument, escape: fn(&str) -> Cow<str>, out: &mut Vec<u8>) -> io::Result<()> {
    let source = &document.source;
    let mut at = 0;
    for mention in document.outermost() {
        let Some(article) = &mention.article else { continue };
        let (url, title) = (attribute(&article.url), attribute(&article.title));
        let pieces = match &document.page {
            Some(page) => page.markable(&mention.span),
            None => vec![mention.span.clone()],
        };
        for piece in pieces {
            // Two mentions can share a character reference that stands for two characters.
            let Some(before) = source.get(at..piece.start).map(escape) else { continue };
            at = piece.end;
            write!(out, r#"{before}<a href="{url}" title="{title}">{}</a>"#, escape(&source[piece]))?;
        }
    }
    write!(out, "{}", escape(&source[at..]))
}
