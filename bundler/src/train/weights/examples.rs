//! Linked text to train on: held-out articles and news, and annotated documents that have titles.

use std::ops::Range;

use anyhow::Result;
use linker_core::Language;
use linker_core::text::{Document, hash};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::nouns::Nouns;
use super::variants;
use crate::build::catalog::ranking::Knowledge;
use crate::build::inputs::{Genre, Inputs};
use crate::build::propagation;
use crate::documents::read_documents;
use crate::dump::{Page, PageKind};

/// The source of this stage, for its cache key.
pub const CODE: [&str; 3] =
    [include_str!("examples.rs"), include_str!("nouns.rs"), include_str!("variants.rs")];

/// Articles are cut into pieces of about this many bytes, the length of a news story.
const PIECE_BYTES: usize = 3000;
const PIECES_PER_ARTICLE: usize = 2;
/// Bounds the time and memory of training on a whole Wikipedia.
const MOST_PIECES: usize = 40_000;
/// How many varied copies each source gets. Users' text is least like the encyclopedia.
const ARTICLE_COPIES: usize = 2;
const NEWS_COPIES: usize = 3;
const ANNOTATED_COPIES: usize = 6;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Label {
    pub span: Range<usize>,
    /// `None` for NIL, or for an article that no bundle has.
    pub entity: Option<u32>,
    /// No one made this link: it is a noun's usual sense.
    pub is_assumed: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Example {
    pub text: String,
    /// In text order. They do not overlap.
    pub labels: Vec<Label>,
    /// Entities to leave out of the candidates, which teaches NIL. Sorted.
    pub hidden: Vec<u32>,
}

impl Example {
    pub(super) fn excerpt(&self, bytes: Range<usize>) -> Self {
        let inside =
            self.labels.iter().filter(|label| bytes.start <= label.span.start && label.span.end <= bytes.end);
        let moved = |label: &Label| Label {
            span: label.span.start - bytes.start..label.span.end - bytes.start,
            ..*label
        };
        Self {
            text: self.text[bytes.clone()].to_owned(),
            labels: inside.map(moved).collect(),
            hidden: self.hidden.clone(),
        }
    }

    /// Cuts it between paragraphs into pieces of at least `bytes`.
    fn pieces(&self, bytes: usize) -> impl Iterator<Item = Self> {
        let mut start = 0;
        let ends = self.text.match_indices("\n\n").map(|(at, _)| at).chain([self.text.len()]);
        let pieces = ends.filter_map(move |end| {
            let is_whole = end >= start + bytes || end == self.text.len() && end > start;
            is_whole.then(|| self.excerpt(std::mem::replace(&mut start, end + 2)..end))
        });
        pieces.filter(|piece| !piece.labels.is_empty())
    }
}

pub fn gather(inputs: &Inputs, knowledge: &Knowledge) -> Result<Vec<Example>> {
    let (mut originals, nouns) = (Vec::new(), Nouns::read(inputs, knowledge)?);
    for &(ref corpus, genre) in inputs.corpora(Language::En) {
        let held_out =
            |page: &&Page| page.kind == PageKind::Article && inputs.is_held_out(page, genre, Language::En);
        let map = |pages: Vec<Page>| {
            pages
                .iter()
                .filter(held_out)
                .flat_map(|page| from_page(page, genre, knowledge, &nouns))
                .collect::<Vec<_>>()
        };
        let copies = if genre == Genre::News { NEWS_COPIES } else { ARTICLE_COPIES };
        let parts = inputs.corpora(Language::En).filter(|part| part.1 == genre).count();
        let most = originals.len() + MOST_PIECES / parts;
        corpus.scan(map, |pieces| {
            originals.extend(pieces.into_iter().take(most - originals.len()).map(|piece| (piece, copies)));
            Ok(())
        })?;
    }
    for path in inputs.annotated.files(Language::En) {
        for document in read_documents(&path)? {
            let mut labels: Vec<Label> = (document.mentions.iter())
                .filter(|mention| mention.kind != Some(linker_core::Kind::Nominal))
                .filter_map(|mention| {
                    let entity = mention
                        .title
                        .as_ref()?
                        .iter()
                        .chain(&mention.alt_titles)
                        .find_map(|title| knowledge.id(title));
                    Some(Label { span: mention.span(), entity, is_assumed: false })
                })
                .collect();
            labels.sort_by_key(|label| label.span.start);
            labels.dedup_by(|later, earlier| later.span.start < earlier.span.end);
            if !labels.is_empty() {
                originals
                    .push((Example { text: document.text, labels, hidden: Vec::new() }, ANNOTATED_COPIES));
            }
        }
    }
    let mut examples = Vec::new();
    for (original, copies) in originals {
        let mut random = fastrand::Rng::with_seed(hash(&original.text));
        examples.extend(
            (0..copies)
                .flat_map(|copy| variants::vary(&original, copy, (knowledge, &nouns.synonyms), &mut random)),
        );
    }
    fastrand::Rng::with_seed(1).shuffle(&mut examples);
    Ok(examples)
}

fn from_page(page: &Page, genre: Genre, knowledge: &Knowledge, nouns: &Nouns) -> Vec<Example> {
    /// Later repeats of one string are all alike, and would swamp the rest.
    const MOST_REPEATS: usize = 4;
    let document = Document::new(&page.text, None);
    let mut repeats: FxHashMap<&str, usize> = FxHashMap::default();
    let mut labels = Vec::new();
    for mention in propagation::mark(page, genre, &document, &knowledge.catalog) {
        let span = document.span(mention.tokens);
        let count = repeats.entry(&page.text[span.clone()]).or_default();
        *count += 1;
        if mention.explicit || *count <= MOST_REPEATS && genre == Genre::Article {
            labels.push(Label { span, entity: knowledge.ranking.id(mention.entity), is_assumed: false });
        }
    }
    nouns.label(&document, &mut labels);
    let whole = Example { text: page.text.clone(), labels, hidden: Vec::new() };
    match genre {
        Genre::Article => whole.pieces(PIECE_BYTES).take(PIECES_PER_ARTICLE).collect(),
        // Each paragraph is a story of its own.
        Genre::News => whole.pieces(1).collect(),
    }
}
