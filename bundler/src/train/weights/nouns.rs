//! Labels for everyday nouns, which editors do not link. Without them, a learner sees "music" and "Monday"
//! only where they are the titles of albums.

use anyhow::Result;
use linker_core::bundle::Class;
use linker_core::text::{Document, Shape, hash};
use rustc_hash::FxHashMap;

use super::examples::Label;
use super::variants::Synonyms;
use crate::build::catalog::ranking::Knowledge;
use crate::build::inputs::Inputs;
use crate::dump::title::normalise;

/// One in this many of the nouns that could be labelled is.
const LABEL_EVERY: u64 = 6;
/// A word after one of these is seldom a verb.
const OPENERS: [&str; 10] = ["the", "a", "an", "of", "in", "for", "with", "its", "their", "on"];

#[derive(Default)]
pub(super) struct Nouns {
    /// For a noun, the concept that has it as a title or redirect, or else its first sense.
    usual: FxHashMap<String, u32>,
    pub synonyms: Synonyms,
}

impl Nouns {
    pub fn read(inputs: &Inputs, knowledge: &Knowledge) -> Result<Self> {
        let mut nouns = Self::default();
        let is_concept = |&entity: &u32| knowledge.row(entity).class == Class::Concept;
        inputs.tables.read(
            "en-senses",
            ["word", "title", "rank", "count"],
            |[word, title, rank, count]| {
                let sense = knowledge.id(title);
                if let Some(titled) =
                    normalise(word).and_then(|title| knowledge.id(&title)).filter(is_concept)
                {
                    nouns.usual.insert(word.to_owned(), titled);
                } else if let Some(first) =
                    sense.filter(|sense| rank == "1" && count != "0" && is_concept(sense))
                {
                    nouns.usual.insert(word.to_owned(), first);
                }
                // A word whose first sense it is teaches nothing, and one that was never seen in this sense is obscure.
                if let Some(entity) = sense.filter(|_| rank != "1" && count != "0") {
                    nouns.synonyms.entry(entity).or_default().push(word.to_owned());
                }
                Ok(())
            },
        )?;
        Ok(nouns)
    }

    /// Adds labels between those that the text has, for nouns that no editor linked in it.
    pub fn label(&self, document: &Document, labels: &mut Vec<Label>) {
        let mut is_linked = vec![false; document.words.len()];
        for token in labels.iter().flat_map(|label| document.tokens_in(label.span.clone())) {
            is_linked[document.tokens[token].word as usize] = true;
        }
        let seed = hash(document.text);
        for token in 1..document.tokens.len() {
            let (word, key) = (document.word(token), document.key(token));
            let is_drawn = (word.hash ^ seed).is_multiple_of(LABEL_EVERY);
            let is_open = word.shape == Shape::Lower && !is_linked[document.tokens[token].word as usize];
            if is_drawn
                && is_open
                && OPENERS.contains(&document.key(token - 1))
                && let Some(&entity) = self.usual.get(key).or_else(|| self.usual.get(key.strip_suffix('s')?))
            {
                labels.push(Label {
                    span: document.span(token..token + 1),
                    entity: Some(entity),
                    is_assumed: true,
                });
            }
        }
        labels.sort_by_key(|label| label.span.start);
    }
}
