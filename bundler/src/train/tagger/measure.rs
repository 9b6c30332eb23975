//! Scores a tagger against treebanks and annotated documents.

use std::fmt;
use std::path::Path;

use anyhow::Result;
use linker_core::bundle::Lexicon;
use linker_core::phrases::Phrases;
use linker_core::tags::{ModifierKind, Relation, Tagger, Tags};
use linker_core::text::{Document, Segmenter};
use linker_core::{EntityType, Kind};

use super::data::{annotated, treebank};
use crate::documents::{Annotation, read_documents};

/// For parts of speech, precision, recall and F1 all equal the accuracy.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Score {
    pub task: String,
    pub right: usize,
    pub found: usize,
    pub gold: usize,
}

impl Score {
    fn new(task: impl Into<String>) -> Self {
        Self { task: task.into(), ..Self::default() }
    }

    fn count(&mut self, found: bool, gold: bool) {
        self.right += usize::from(found && gold);
        self.found += usize::from(found);
        self.gold += usize::from(gold);
    }

    pub fn f1(&self) -> f32 {
        percent(2 * self.right, self.found + self.gold)
    }
}

fn percent(part: usize, whole: usize) -> f32 {
    100.0 * part as f32 / whole.max(1) as f32
}

impl fmt::Display for Score {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (precision, recall) = (percent(self.right, self.found), percent(self.right, self.gold));
        write!(
            formatter,
            "{:<22} P {precision:5.1}  R {recall:5.1}  F1 {:5.1}  of {}",
            self.task,
            self.f1(),
            self.gold
        )
    }
}

/// A tagger with what it needs to read a text.
pub struct Measure<'a> {
    pub tagger: &'a Tagger,
    pub lexicon: &'a Lexicon,
    pub segmenter: Option<&'a dyn Segmenter>,
}

impl Measure<'_> {
    pub fn tag<'t>(&self, text: &'t str) -> (Document<'t>, Tags) {
        let document = Document::new(text, self.segmenter);
        let tags = self.tagger.tag(&document, &Phrases::find(&document, self.lexicon));
        (document, tags)
    }

    /// Parts of speech, each relation, and each kind of modifier, from the raw text.
    pub fn treebank(&self, path: &Path) -> Result<Vec<Score>> {
        let mut pos = Score::new("parts of speech");
        let mut relations = Relation::ALL.map(|relation| (relation, Score::new(format!("{relation:?}"))));
        let kinds = [ModifierKind::Prepositional, ModifierKind::Genitive];
        let mut modifiers = kinds.map(|kind| (kind, Score::new(format!("{kind:?}"))));
        for parsed in treebank::read(path, self.segmenter)? {
            let (_, tags) = self.tag(&parsed.text.text);
            for (token, gold) in parsed.text.gold.iter().enumerate() {
                pos.count(true, gold.pos == Some(tags.pos[token]));
                for (relation, score) in &mut relations {
                    let holds = gold.syntax.is_some_and(|(relations, _)| relations.has(*relation));
                    score.count(tags.relations[token].has(*relation), holds);
                }
            }
            for (kind, score) in &mut modifiers {
                let found = tags.modifiers.iter().filter(|modifier| modifier.kind == *kind);
                score.found += found.clone().count();
                score.right += found.filter(|modifier| parsed.modifiers.contains(modifier)).count();
                score.gold += parsed.modifiers.iter().filter(|modifier| modifier.kind == *kind).count();
            }
        }
        pos.gold = pos.found;
        Ok([pos]
            .into_iter()
            .chain(relations.map(|(_, score)| score))
            .chain(modifiers.map(|(_, score)| score))
            .collect())
    }

    /// Names and nominals by their exact spans, each untyped and then typed.
    pub fn annotated(&self, path: &Path) -> Result<[Score; 4]> {
        let mut scores = ["names", "names, typed", "nominals", "nominals, typed"].map(Score::new);
        for annotated in read_documents(path)? {
            let (document, tags) = self.tag(&annotated.text);
            let scored = annotated.evaluation_span.unwrap_or(0..annotated.text.len());
            let names = tags.names.iter().map(|name| (name.tokens.clone(), name.entity_type)).collect();
            let nominals =
                tags.nominals.iter().map(|noun| (noun.token..noun.token + 1, noun.entity_type)).collect();
            let found: [(Kind, Vec<(_, EntityType)>); 2] = [(Kind::Name, names), (Kind::Nominal, nominals)];
            for ((kind, found), [untyped, typed]) in found.into_iter().zip(scores.as_chunks_mut().0) {
                let gold: Vec<&Annotation> =
                    annotated.mentions.iter().filter(|mention| annotated::kind_of(mention) == kind).collect();
                for (tokens, entity_type) in found {
                    let span = document.span(tokens);
                    let matched = gold.iter().find(|mention| mention.span() == span);
                    if scored.contains(&span.start) && !matched.is_some_and(|mention| mention.optional) {
                        untyped.found += 1;
                        untyped.right += usize::from(matched.is_some());
                        let fits =
                            |mention: &&Annotation| annotated::types_of(mention).admits(entity_type as usize);
                        typed.right += usize::from(matched.is_some_and(fits));
                    }
                }
                untyped.gold += gold.iter().filter(|mention| !mention.optional).count();
                (typed.found, typed.gold) = (untyped.found, untyped.gold);
            }
        }
        Ok(scores)
    }
}
