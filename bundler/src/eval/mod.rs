//! Measures a bundle on annotated documents, through `Linker::link` as any caller would.

mod causes;
mod clusters;
mod counts;
mod discovery;
mod linking;
mod markdown;
mod statistics;
mod tables;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use linker_core::bundle::Entities;
use linker_core::{Kind, Linked, Linker, Mention, Model, Options};
use rayon::prelude::*;
pub use tables::TableName;

use crate::documents::{Annotation, Document, language, read_documents};

/// More than any mention has.
const ALL_CANDIDATES: usize = 300;

/// One file of annotated documents.
pub struct Set {
    name: String,
    documents: Vec<Document>,
}

impl Set {
    pub fn read(path: &Path) -> Result<Self> {
        let documents = read_documents(path)?;
        let is_annotated = documents.iter().any(|document| !document.mentions.is_empty());
        ensure!(is_annotated, "{}: no document has \"mentions\" to measure against", path.display());
        let name = path.file_prefix().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self { name, documents })
    }

    fn annotations(&self) -> impl Iterator<Item = &Annotation> {
        self.documents.iter().flat_map(|document| &document.mentions)
    }

    fn marks_types(&self) -> bool {
        self.annotations().any(|gold| gold.entity_type.is_some())
    }

    fn marks_nominals(&self) -> bool {
        self.annotations().any(|gold| gold.kind == Some(Kind::Nominal))
    }
}

pub struct Evaluation {
    pub linker: Linker,
    /// The linker's own, to tell what the bundle lacks.
    pub entities: Entities,
    pub sets: Vec<Set>,
    /// What a table uses unless it varies it.
    pub options: Options,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Spans {
    Given,
    Found,
}

/// A document and what the linker made of it. With given spans, the two lists of mentions run in step.
struct Outcome<'a> {
    gold: &'a Document,
    linked: Linked,
}

impl Outcome<'_> {
    /// The mentions in the part of the text that was annotated.
    fn assessed(&self) -> impl Iterator<Item = &Mention> {
        let part = self.gold.evaluation_span.clone().unwrap_or(0..self.gold.text.len());
        self.linked.mentions.iter().filter(move |m| part.start <= m.span.start && m.span.end <= part.end)
    }

    /// Each annotation with its answer, where the spans were given.
    fn pairs(&self) -> impl Iterator<Item = (&Annotation, &Mention)> {
        self.gold.mentions.iter().zip(&self.linked.mentions)
    }
}

impl Evaluation {
    fn run<'a>(&self, set: &'a Set, spans: Spans, options: &Options) -> Result<Vec<Outcome<'a>>> {
        let link = |gold: &'a Document| {
            let options = Options {
                lang: gold.lang.as_deref().and_then(language),
                spans: (spans == Spans::Given).then(|| gold.mentions.iter().map(Annotation::span).collect()),
                ..options.clone()
            };
            let linked = self.linker.link(&gold.text, &options);
            Ok(Outcome {
                gold,
                linked: linked.with_context(|| format!("{}, document {}", set.name, gold.id))?,
            })
        };
        // Collected in two steps, so that the error is always the first document's.
        set.documents.par_iter().map(link).collect::<Vec<_>>().into_iter().collect()
    }

    /// Every set's documents as one.
    fn run_pooled(&self, spans: Spans, options: &Options) -> Result<Vec<Outcome<'_>>> {
        let runs: Result<Vec<_>> = self.sets.iter().map(|set| self.run(set, spans, options)).collect();
        Ok(runs?.into_iter().flatten().collect())
    }

    fn with_model(&self, model: Model) -> Options {
        Options { model, ..self.options.clone() }
    }

    fn with_candidates(&self) -> Options {
        Options { candidates: ALL_CANDIDATES, ..self.options.clone() }
    }
}
