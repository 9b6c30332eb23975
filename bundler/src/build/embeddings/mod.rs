//! One vector space for words, mentions and entities (Shahbazi et al., section 3.2).

pub mod entities;
pub mod quantise;
pub mod skip_gram;
pub mod terms;
pub mod words;

use anyhow::Result;
use linker_core::Language;
use linker_core::text::Document;
pub use linker_core::vector::add;
use linker_core::vector::{DIMENSIONS, dot};
use serde::{Deserialize, Serialize};

use self::skip_gram::{Item, SkipGram};
use self::terms::Terms;
use super::cache::Key;
use super::catalog::{Catalog, Role};
use super::inputs::{Genre, Inputs};
use super::progress::Progress;
use super::propagation;
use crate::dump::Page;

/// Passes over the corpus stop at about this many words, or after `MOST_EPOCHS`.
const TRAINING_WORDS: u64 = 600_000_000;
const MOST_EPOCHS: u64 = 8;
const NEWS_REPEATS: usize = 3;

/// A vector in floating point, while it is learned.
pub type Dense = [f32; DIMENSIONS];

pub fn unit(vector: Dense) -> Dense {
    let length = dot(&vector, &vector).sqrt();
    vector.map(|component| if length > 0.0 { component / length } else { 0.0 })
}

/// The English terms and the model that was trained on them.
#[derive(Serialize, Deserialize)]
pub struct Space {
    pub terms: Terms,
    pub model: SkipGram,
}

impl Space {
    pub fn key(inputs: &Inputs) -> Result<Key> {
        Key::of(&(code!("mod.rs", "terms.rs", "skip_gram.rs", "../propagation.rs"), Catalog::key(inputs)?))
    }

    pub fn train(inputs: &Inputs, catalog: &Catalog) -> Result<Self> {
        Ok(inputs.cache.stage("embeddings", &Self::key(inputs)?, || Self::learn(inputs, catalog))?.0)
    }

    fn learn(inputs: &Inputs, catalog: &Catalog) -> Result<Self> {
        let terms = Terms::count(inputs, catalog)?;
        let total: u64 = terms.counts.iter().sum();
        let epochs = (TRAINING_WORDS / total.max(1)).clamp(1, MOST_EPOCHS);
        let mut model = SkipGram::new(terms.counts.len());
        let mut trainer = model.trainer(&terms.counts, 0, total * epochs);
        let progress = Progress::bar("skip-gram", epochs);
        for epoch in 0..epochs {
            for (id, title, row) in
                catalog.rows().filter(|(_, _, row)| row.role == Role::Entity && !row.description.is_empty())
            {
                let text = format!("{title} {}", row.description);
                let document = Document::new(&text, None);
                let words = (0..document.tokens.len()).filter_map(|token| terms.word(document.key(token)));
                trainer
                    .learn(&terms.entity(id).into_iter().chain(words).map(Item::plain).collect::<Vec<_>>());
            }
            let map = |pages: Vec<Page>, genre| {
                let repeats = if genre == Genre::News { NEWS_REPEATS } else { 1 };
                let mut all: Vec<_> =
                    pages.iter().flat_map(|page| paragraphs(page, genre, catalog, &terms, epoch)).collect();
                fastrand::Rng::with_seed(epoch).shuffle(&mut all);
                (all, repeats)
            };
            inputs.scan(Language::En, map, |(paragraphs, repeats)| {
                (0..repeats).flat_map(|_| &paragraphs).for_each(|paragraph| trainer.learn(paragraph));
                Ok(())
            })?;
            progress.advance(1);
        }
        progress.finish();
        Ok(Self { terms, model })
    }
}

/// Each paragraph as its words, with each mention followed by its entity, and the page's subject first.
fn paragraphs(page: &Page, genre: Genre, catalog: &Catalog, terms: &Terms, epoch: u64) -> Vec<Vec<Item>> {
    let document = Document::new(&page.text, None);
    let rows: Vec<_> = document.words.iter().map(|word| terms.word(document.word_key(word))).collect();
    let subject = catalog.subject(page, genre).and_then(|subject| terms.entity(subject));
    let mut random = fastrand::Rng::with_seed(linker_core::text::hash(&page.title) ^ epoch);
    let mut marked = propagation::mark(page, genre, &document, catalog).into_iter().peekable();
    let (mut paragraphs, mut key): (Vec<Vec<Item>>, _) = (Vec::new(), String::new());
    for (index, token) in document.tokens.iter().enumerate() {
        if index == 0 || token.gap == linker_core::text::Gap::Block {
            paragraphs.push(subject.map(Item::plain).into_iter().collect());
        }
        let Some(paragraph) = paragraphs.last_mut() else { continue };
        paragraph.extend(rows[token.word as usize].map(Item::plain));
        if let Some(mention) = marked.next_if(|mention| mention.tokens.end == index + 1) {
            key.clear();
            document.write_phrase_key(mention.tokens.clone(), &mut key);
            let row = terms.word(&key);
            paragraph.extend(row.filter(|_| key.contains(' ')).map(Item::plain));
            let rival = row.and_then(|row| random.choice(terms.candidates(row))).copied();
            paragraph.extend(
                terms
                    .entity(mention.entity)
                    .map(|row| Item { row, rival: rival.filter(|&rival| rival != row) }),
            );
        }
    }
    paragraphs
}
