//! A vector for every entity before the tail. Most are too rare to train, so theirs comes from the words and
//! entities around their links, their description and their title.

use anyhow::Result;
use linker_core::Language;
use linker_core::bundle::{Class, WordFacts};
use linker_core::text::Document;
use linker_core::vector::DIMENSIONS;

use super::terms::Terms;
use super::{Dense, add, unit};
use crate::build::catalog::ranking::Knowledge;
use crate::build::catalog::title_parts::split_qualifier;
use crate::build::inputs::{Genre, Inputs};
use crate::dump::Page;

const NEAR_TOKENS: usize = 20;
const NEAR_LINKS: usize = 3;
const LEAD_TOKENS: usize = 300;
/// An entity's own page counts as this many links to it.
const PAGE_WEIGHT: f32 = 5.0;

struct Composer<'a> {
    terms: &'a Terms,
    vectors: &'a [Dense],
    knowledge: &'a Knowledge,
}

/// By entity id; zero where nothing is known.
pub fn compose(
    inputs: &Inputs,
    knowledge: &Knowledge,
    terms: &Terms,
    vectors: &[Dense],
) -> Result<Vec<Dense>> {
    let composer = Composer { terms, vectors, knowledge };
    let mut sums = vec![[0.0; DIMENSIONS]; knowledge.ranking.head];
    let mut weights = vec![0.0; sums.len()];
    let map = |pages: Vec<Page>, genre| {
        pages.iter().flat_map(|page| composer.contexts(page, genre)).collect::<Vec<_>>()
    };
    inputs.scan(Language::En, map, |contexts| {
        for (entity, context, weight) in
            contexts.into_iter().filter(|context| (context.0 as usize) < knowledge.ranking.head)
        {
            add(&mut sums[entity as usize], &context, weight);
            weights[entity as usize] += weight;
        }
        Ok(())
    })?;
    for ((sum, links), &id) in sums.iter_mut().zip(weights).zip(&knowledge.ranking.rows) {
        let row = knowledge.catalog.row(id);
        let (name, qualifier) = split_qualifier(knowledge.catalog.title(id));
        let mut vector = [0.0; DIMENSIONS];
        add(&mut vector, &unit(*sum), 1.6 * links / (links + 2.0));
        add(&mut vector, &composer.text(&row.description), 1.0);
        add(&mut vector, &composer.text(qualifier), 0.6);
        add(&mut vector, &composer.text(name), if row.class == Class::Per { 0.25 } else { 0.5 });
        if let Some(trained) = terms.entity(id) {
            add(&mut vector, &vectors[trained as usize], 2.0 * links / (links + 8.0));
        }
        *sum = unit(vector);
    }
    Ok(sums)
}

impl Composer<'_> {
    /// For each distinct word, its row and weight.
    fn words(&self, document: &Document) -> Vec<Option<(u32, f32)>> {
        let weighed = |row| (row, WordFacts::weight(self.terms.idf(row)));
        document
            .words
            .iter()
            .map(|word| self.terms.word(document.word_key(word)).map(weighed).filter(|word| word.1 > 0.0))
            .collect()
    }

    fn sum(&self, words: impl Iterator<Item = (u32, f32)>) -> Dense {
        let mut sum = [0.0; DIMENSIONS];
        words.for_each(|(row, weight)| add(&mut sum, &self.vectors[row as usize], weight));
        unit(sum)
    }

    fn text(&self, text: &str) -> Dense {
        self.sum(self.words(&Document::new(text, None)).into_iter().flatten())
    }

    fn contexts(&self, page: &Page, genre: Genre) -> Vec<(u32, Dense, f32)> {
        let Knowledge { catalog, ranking, .. } = self.knowledge;
        let document = Document::new(&page.text, None);
        let words = self.words(&document);
        let count = document.tokens.len();
        let words_in = |from: usize, to: usize| {
            document.tokens[from..to.min(count)].iter().filter_map(|token| words[token.word as usize])
        };
        let targets: Vec<_> = page.links.iter().map(|link| catalog.resolve(&link.target)).collect();
        let trained: Vec<_> =
            targets.iter().map(|target| target.and_then(|target| self.terms.entity(target))).collect();
        let links_in = |from: usize, to: usize| {
            trained[from..to.min(trained.len())].iter().flatten().map(|&row| (row, 1.0))
        };

        let mut topic = self.sum(words_in(0, LEAD_TOKENS));
        add(&mut topic, &self.sum(links_in(0, 8 * NEAR_LINKS)), 1.0);
        let topic = unit(topic);
        let subject = catalog.subject(page, genre).and_then(|subject| ranking.id(subject));
        let mut contexts = Vec::from_iter(subject.map(|subject| (subject, topic, PAGE_WEIGHT)));
        for (index, (link, target)) in page.links.iter().zip(targets).enumerate() {
            let Some(entity) = target.and_then(|target| ranking.id(target)) else { continue };
            let tokens = document.tokens_in(link.span.clone());
            let mut context = self.sum(
                words_in(tokens.start.saturating_sub(NEAR_TOKENS), tokens.start)
                    .chain(words_in(tokens.end, tokens.end + NEAR_TOKENS)),
            );
            add(
                &mut context,
                &self.sum(
                    links_in(index.saturating_sub(NEAR_LINKS), index)
                        .chain(links_in(index + 1, index + 1 + NEAR_LINKS)),
                ),
                0.8,
            );
            add(&mut context, &topic, if genre == Genre::Article { 0.4 } else { 0.0 });
            contexts.push((entity, unit(context), 1.0));
        }
        contexts
    }
}
