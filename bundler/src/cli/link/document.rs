//! Turns one record of the input into a linked document.

use std::ops::Range;

use anyhow::{Context, Result};
use linker_core::text::Offsets;
use linker_core::{Linker, Options};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::args::{Args, Input};
use super::input::Record;
use crate::cli::formats::LinkedDocument;
use crate::cli::page::Page;
use crate::documents::{Label, Line, given_bytes, language};

/// What is read of a given mention.
#[derive(Deserialize)]
#[serde(expecting = "a mention with \"start\" and \"end\"")]
struct Span {
    start: usize,
    end: usize,
}

/// A document before linking, with any given spans in bytes.
struct Request {
    id: Option<Label>,
    lang: Option<String>,
    text: String,
    spans: Option<Vec<Range<usize>>>,
}

pub fn link(
    Record { file, line, number, content }: Record,
    args: &Args,
    linker: &Linker,
) -> Result<LinkedDocument> {
    let link = || -> Result<_> {
        let Request { id, lang, text: source, spans } = match line {
            Some(_) => parse(&content?, args.given)?,
            None => Request { id: None, lang: None, text: content?, spans: None },
        };
        let page = (args.input == Input::Html).then(|| Page::read(&source));
        let options = Options {
            lang: args.lang.as_ref().or(lang.as_ref()).and_then(|tag| language(tag)),
            spans: match (&page, &spans) {
                (Some(page), Some(spans)) => Some(spans.iter().map(|span| page.text_span(span)).collect()),
                _ => spans.clone(),
            },
            ..args.options()
        };
        let linked = linker.link(page.as_ref().map_or(&source, |page| &page.text), &options)?;
        let id = id.unwrap_or_else(|| match line {
            Some(line) if args.files.len() == 1 => Label::Number(line.into()),
            Some(line) => Label::Text(format!("{file}:{line}")),
            None => Label::Text(file.to_string()),
        });
        Ok(LinkedDocument {
            id,
            number,
            source,
            page,
            given: spans,
            options,
            linked,
            clusters_are_shared: false,
        })
    };
    link().with_context(|| line.map_or_else(|| file.to_string(), |line| format!("{file}, line {line}")))
}

fn parse(line: &str, given: bool) -> Result<Request> {
    if !given {
        let Line::<IgnoredAny> { id, lang, text, .. } = Line::parse(line)?;
        return Ok(Request { id, lang, text, spans: None });
    }
    let Line::<Vec<Span>> { id, lang, text, mentions, .. } = Line::parse(line)?;
    let offsets = Offsets::code_points(&text);
    let mentions = mentions.context("--given needs \"mentions\" in every document")?;
    let spans =
        mentions.iter().map(|span| given_bytes(&offsets, span.start..span.end)).collect::<Result<_>>()?;
    Ok(Request { id, lang, text, spans: Some(spans) })
}
