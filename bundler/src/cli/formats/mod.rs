//! The output formats. Each writes one document, so that any number of them can be streamed.

mod annotation;
mod html;
mod iri;
mod json;
mod nif;
mod spotlight;
mod tac;
mod text;

use std::cmp::Reverse;
use std::io;
use std::ops::Range;

use linker_core::{Collection, Linked, Linker, Mention, Options};
use serde::{Serialize, Serializer};

use super::page::Page;
use crate::documents::Label;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    /// A document a line, with its mentions
    Json,
    /// The text, with each title after its mention
    Text,
    /// The text or the page, with links
    Html,
    /// TAC KBP entity discovery and linking, a mention a line
    Tac,
    /// NIF 2.0 in Turtle
    Nif,
    /// DBpedia Spotlight's JSON, a document a line
    Spotlight,
    /// W3C Web Annotation, a page of annotations a line
    Annotation,
}

impl Format {
    pub fn candidates_needed(self) -> usize {
        if matches!(self, Self::Spotlight) { spotlight::CANDIDATES } else { 0 }
    }

    /// What comes once, before the documents.
    pub fn header(self, input_is_html: bool) -> &'static str {
        match self {
            Self::Html if !input_is_html => html::HEADER,
            Self::Nif => nif::HEADER,
            _ => "",
        }
    }

    pub fn write(self, document: &LinkedDocument, out: &mut Vec<u8>) -> io::Result<()> {
        match self {
            Self::Json => json::write(document, out),
            Self::Text => text::write(document, out),
            Self::Html => html::write(document, out),
            Self::Tac => tac::write(document, out),
            Self::Nif => nif::write(document, out),
            Self::Spotlight => spotlight::write(document, out),
            Self::Annotation => annotation::write(document, out),
        }
    }
}

pub struct LinkedDocument {
    pub id: Label,
    /// Unlike `id`, unique within a run.
    pub number: usize,
    /// The input as given: plain text or HTML.
    pub source: String,
    pub page: Option<Page>,
    /// Given spans, in bytes of `source`.
    pub given: Option<Vec<Range<usize>>>,
    pub options: Options,
    /// Its spans are bytes of [`Self::text`].
    pub linked: Linked,
    /// Cluster ids hold across documents.
    pub clusters_are_shared: bool,
}

impl LinkedDocument {
    /// What the linker read.
    pub fn text(&self) -> &str {
        self.page.as_ref().map_or(&self.source, |page| &page.text)
    }

    /// Makes the cluster ids hold across the documents of a collection.
    pub fn cluster_across(&mut self, linker: &Linker, collection: &mut Collection) {
        let text = self.page.as_ref().map_or(&self.source, |page| &page.text);
        linker.cluster_across(collection, text, &mut self.linked);
        self.clusters_are_shared = true;
    }

    fn source_span(&self, span: &Range<usize>) -> Range<usize> {
        self.page.as_ref().map_or_else(|| span.clone(), |page| page.source_span(span))
    }

    /// Each mention with its bytes in `source`.
    fn mentions(&self) -> impl Iterator<Item = (&Mention, Range<usize>)> + Clone {
        self.linked.mentions.iter().enumerate().map(|(index, mention)| match &self.given {
            Some(given) => (mention, given[index].clone()),
            None => (mention, self.source_span(&mention.span)),
        })
    }

    /// The mentions that can be marked within the text: of given spans that overlap, the first and longest.
    fn outermost(&self) -> Vec<&Mention> {
        let mut mentions: Vec<_> = self.linked.mentions.iter().collect();
        mentions.sort_by_key(|mention| (mention.span.start, Reverse(mention.span.end)));
        mentions.dedup_by(|later, kept| later.span.start < kept.span.end);
        mentions
    }

    /// A name for an entity without an article that no other entity of the run has.
    fn nil_id(&self, mention: &Mention) -> String {
        if self.clusters_are_shared {
            format!("NIL{}", mention.cluster)
        } else {
            format!("NIL{}_{}", self.number, mention.cluster)
        }
    }
}

/// A JSON list whose items are made as they are written, so that a book's are never all in memory.
struct Streamed<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Streamed<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

fn write_json_line(value: &impl Serialize, out: &mut Vec<u8>) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.push(b'\n');
    Ok(())
}
