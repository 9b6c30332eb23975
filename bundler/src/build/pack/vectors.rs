//! Adds a language's words to the English vector space (Shahbazi et al., section 3.2). The skip-gram goes
//! on over sentences in which each word is followed by its translation, with the English rows frozen.

use anyhow::Result;
use indexmap::IndexMap;
use linker_core::Language;
use linker_core::bundle::{RawSection, origin};
use linker_core::text::{Document, hash, phrase_key};
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::glossary::Translation;
use super::sources::{Sources, is_held_out, word_keys};
use crate::build::catalog::title_parts::split_qualifier;
use crate::build::embeddings::skip_gram::Item;
use crate::build::embeddings::terms::Terms;
use crate::build::embeddings::{Dense, Space, add, unit, words};
use crate::build::lexicon::Entry;
use crate::dump::Page;

const MOST_WORDS: usize = 40_000;
const HELD_OUT_WORDS: u64 = 25;
const EPOCHS: usize = 3;
/// The most items taken from the language's own dumps, and from the English ones.
const OWN_ITEMS: usize = 60_000_000;
const ENGLISH_ITEMS: usize = 2_000_000;
const SENTENCE_ITEMS: usize = 200;
/// With this many occurrences, a word's trained vector counts as much as its translations' mean.
const TRUSTED_USES: f32 = 300.0;
/// Translations are looked for among this many of the commonest English words.
const MEASURED_WORDS: usize = 30_000;

struct Word {
    /// Occurrences in the language's text.
    uses: f64,
    /// English rows, with weights that sum to 1: d(w) for a word, t(m) and p(y) for a name.
    translations: Vec<(u32, f32)>,
}

struct Extender<'a> {
    sources: &'a Sources<'a>,
    terms: &'a Terms,
    words: IndexMap<&'a str, Word, FxBuildHasher>,
}

/// The vocabulary's sections, and a line on their quality.
pub fn train(
    sources: &Sources,
    aligned: &[Translation],
    entries: &[Entry],
) -> Result<(Vec<RawSection>, String)> {
    let Space { terms, mut model } = Space::train(sources.inputs, &sources.knowledge.catalog)?;
    let extender =
        Extender { sources, terms: &terms, words: choose_words(sources, &terms, aligned, entries) };
    let mut sentences = extender.sentences()?;
    let frozen = terms.counts.len();
    let mut counts = vec![0; frozen + extender.words.len()];
    sentences.iter().flatten().for_each(|&row| counts[row as usize] += 1);
    model.grow(counts.len());
    let mut trainer = model.trainer(&counts, frozen as u32, counts.iter().sum::<u64>() * EPOCHS as u64);
    for epoch in 0..EPOCHS {
        fastrand::Rng::with_seed(epoch as u64).shuffle(&mut sentences);
        for sentence in &sentences {
            trainer.learn(&sentence.iter().copied().map(Item::plain).collect::<Vec<_>>());
        }
    }
    let vectors = model.vectors(&terms.counts);
    let report = extender.measure(&vectors, &counts[frozen..]);

    let total = sources.words.values().map(|word| word.count as f64).sum::<f64>().max(1e6);
    let words = (extender.words.iter().zip(&vectors[frozen..]).zip(&counts[frozen..])).map(
        |(((&key, word), trained), &count)| {
            let mut mean = [0.0; linker_core::vector::DIMENSIONS];
            word.translations
                .iter()
                .for_each(|&(row, weight)| add(&mut mean, &vectors[row as usize], weight));
            let mut vector = unit(mean);
            add(&mut vector, trained, (count as f32 / TRUSTED_USES).sqrt().min(1.0));
            words::Word {
                key,
                idf: idf(word.uses / total),
                vector: unit(vector),
                family: extender.family(key),
            }
        },
    );
    // The Chinese pack is short of room for names.
    let subspaces = if sources.language == Language::Zh { 8 } else { 16 };
    Ok((words::write(words.collect(), subspaces)?, report))
}

/// The idf that a word of this frequency would have in articles of the usual length.
fn idf(frequency: f64) -> f32 {
    -libm::log(1.0 - libm::exp(-700.0 * frequency.max(1e-7))) as f32
}

/// The commonest words and the best-known names of one word.
fn choose_words<'a>(
    sources: &'a Sources,
    terms: &Terms,
    aligned: &'a [Translation],
    entries: &'a [Entry],
) -> IndexMap<&'a str, Word, FxBuildHasher> {
    let mut translations: FxHashMap<&str, Vec<(u32, f32)>> = FxHashMap::default();
    for (word, forms) in &sources.dictionary {
        for form in forms.iter().map(|form| phrase_key(form, None)) {
            let whole = terms.word(&form);
            let rows: Vec<u32> = whole.map_or_else(
                || form.split(' ').filter_map(|word| terms.word(word)).collect(),
                |row| vec![row],
            );
            // A rare English word is seldom the usual sense, and a very common one says little.
            let weight = |row: u32| {
                terms.idf(row).min(3.0).min(11.0 - terms.idf(row)).max(0.2) / (3 * rows.len()) as f32
            };
            translations.entry(word).or_default().extend(rows.iter().map(|&row| (row, weight(row))));
        }
    }
    for (word, english, probability) in aligned {
        translations
            .entry(word)
            .or_default()
            .extend(terms.word(english).map(|row| (row, 2.0 * *probability as f32)));
    }
    let mut fame: FxHashMap<&str, f64> = FxHashMap::default();
    for entry in entries.iter().filter(|entry| entry.usage.capital_share > 127) {
        let top = entry.postings[0].0;
        let row = terms.entity(sources.knowledge.ranking.rows[top.entity as usize]);
        let is_unambiguous = entry.postings.len() == 1 || top.origins & !origin::PART != 0;
        if let Some(row) = row.filter(|_| is_unambiguous && sources.document(&entry.key).tokens.len() == 1) {
            translations.entry(&entry.key).or_default().push((row, 1.0));
            fame.insert(&entry.key, f64::from(top.capital_links.count()));
        }
    }

    let total = sources.words.values().map(|word| word.count as f64).sum::<f64>().max(1e6);
    for (key, _) in sources.words.iter().filter(|(_, word)| sources.articles > 0 && word.count >= 20) {
        translations.entry(key).or_default();
    }
    let mut ranked: Vec<(f64, &str, Word)> = Vec::new();
    for (key, mut translations) in translations {
        translations.extend(terms.word(key).filter(|_| translations.is_empty()).map(|row| (row, 1.0)));
        let sum: f32 = translations.iter().map(|pair| pair.1).sum();
        translations.iter_mut().for_each(|pair| pair.1 /= sum);
        let uses = sources.count(key) as f64;
        let in_english: f64 = translations
            .iter()
            .map(|&(row, weight)| terms.counts[row as usize] as f64 * f64::from(weight))
            .sum();
        let per_million = uses / total * 1e6
            + fame.get(key).map_or(0.0, |links| links / 20.0)
            + (in_english / 1e4).min(0.2);
        if !translations.is_empty() || uses >= 20.0 && sources.articles > 0 {
            ranked.push((per_million, key, Word { uses, translations }));
        }
    }
    ranked.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
    ranked.into_iter().take(MOST_WORDS).map(|(_, key, word)| (key, word)).collect()
}

impl Extender<'_> {
    /// The singular of a Spanish word stands for its plural.
    fn family<'k>(&self, key: &'k str) -> &'k str {
        let stems = ["s", "es"].into_iter().filter_map(|ending| key.strip_suffix(ending));
        stems.into_iter().find(|stem| stem.len() > 2 && self.words.contains_key(stem)).unwrap_or(key)
    }

    /// Appends a word and one of its translations.
    fn push_word(&self, key: &str, sentence: &mut Vec<u32>, random: &mut fastrand::Rng) {
        let Some((index, _, word)) = self.words.get_full(key) else {
            return sentence.extend(self.terms.word(key));
        };
        sentence.push((self.terms.counts.len() + index) as u32);
        let mut left = random.f32();
        let drawn = word.translations.iter().find(|(_, weight)| {
            left -= weight;
            left < 0.0
        });
        sentence.extend(drawn.filter(|_| !is_held_out(key, HELD_OUT_WORDS)).map(|pair| pair.0));
    }

    fn entity_row(&self, entity: u32) -> Option<u32> {
        self.terms.entity(self.sources.knowledge.ranking.rows[entity as usize])
    }

    /// A page's words with their translations, and after each link its English entity.
    fn extend_page(&self, page: &Page) -> Vec<u32> {
        let (document, mut random) =
            (self.sources.document(&page.text), fastrand::Rng::with_seed(hash(&page.title)));
        let (mut links, mut items) = (page.links.iter().peekable(), Vec::new());
        for (index, token) in document.tokens.iter().enumerate() {
            self.push_word(document.key(index), &mut items, &mut random);
            while let Some(link) = links.next_if(|link| link.span.end <= token.end as usize) {
                items.extend(self.sources.entity(&link.target).and_then(|entity| self.entity_row(entity)));
            }
        }
        items
    }

    fn sentences(&self) -> Result<Vec<Vec<u32>>> {
        let (sources, mut random) = (self.sources, fastrand::Rng::with_seed(0));
        let mut sentences = Vec::new();
        for (title, entity) in sources.titled_entities() {
            let mut sentence = Vec::new();
            word_keys(&sources.document(title))
                .for_each(|key| self.push_word(key, &mut sentence, &mut random));
            if sentence.iter().any(|&row| row as usize >= self.terms.counts.len()) {
                let english = Document::new(split_qualifier(sources.english_title(entity)).0, None);
                sentence.extend(
                    word_keys(&english).filter_map(|key| self.terms.word(key)).chain(self.entity_row(entity)),
                );
                sentences.push(sentence);
            }
        }

        let mut parallel: FxHashMap<u32, Vec<u32>> = FxHashMap::default();
        for ((key, word), row) in self.words.iter().zip(self.terms.counts.len() as u32..) {
            let usual =
                word.translations.iter().filter(|pair| pair.1 >= 0.2 && !is_held_out(key, HELD_OUT_WORDS));
            usual.for_each(|pair| parallel.entry(pair.0).or_default().push(row));
        }
        let extend_english = |page: &Page| {
            let (document, mut random) =
                (Document::new(&page.text, None), fastrand::Rng::with_seed(hash(&page.title)));
            let rows = word_keys(&document).take(SENTENCE_ITEMS).filter_map(|key| self.terms.word(key));
            let pairs =
                rows.map(|row| [Some(row), parallel.get(&row).and_then(|rows| random.choice(rows)).copied()]);
            pairs.flatten().flatten().collect()
        };
        let mut gather =
            |language, mut room: usize, one_in: u64, extend: &(dyn Fn(&Page) -> Vec<u32> + Sync)| {
                let map = |pages: Vec<Page>, _| -> Vec<_> {
                    pages.iter().filter(|page| is_held_out(&page.title, one_in)).map(extend).collect()
                };
                sources.inputs.scan(language, map, |pages| {
                    for sentence in pages.iter().flat_map(|items| items.chunks(SENTENCE_ITEMS)) {
                        room = room.saturating_sub(sentence.len());
                        sentences.extend((room > 0).then(|| sentence.to_vec()));
                    }
                    Ok(())
                })
            };
        let uses: u64 = sources.words.values().filter(|_| sources.articles > 0).map(|word| word.count).sum();
        gather(sources.language, OWN_ITEMS, 1 + 2 * uses / OWN_ITEMS as u64, &|page| self.extend_page(page))?;
        let english_pages = u64::from(self.terms.total_pages);
        gather(
            Language::En,
            ENGLISH_ITEMS,
            1 + english_pages * SENTENCE_ITEMS as u64 / ENGLISH_ITEMS as u64,
            &extend_english,
        )?;
        Ok(sentences)
    }

    /// Precision of the nearest English words to the words whose translations were held out.
    fn measure(&self, vectors: &[Dense], counts: &[u64]) -> String {
        let (english, own) = vectors.split_at(self.terms.counts.len());
        let english = &english[..MEASURED_WORDS.min(self.terms.keys.len())];
        let rank = |index: usize| {
            let key = *self.words.get_index(index)?.0;
            let forms = self
                .sources
                .dictionary
                .get(key)
                .filter(|_| is_held_out(key, HELD_OUT_WORDS) && counts[index] >= 5)?;
            let cosine = |other: &Dense| other.iter().zip(&own[index]).map(|(a, b)| a * b).sum::<f32>();
            let right = forms
                .iter()
                .filter_map(|form| english.get(self.terms.word(&phrase_key(form, None))? as usize));
            let best = right.map(cosine).reduce(f32::max)?;
            Some(english.iter().filter(|other| cosine(other) > best).take(5).count())
        };
        let ranks: Vec<usize> = (0..self.words.len()).into_par_iter().filter_map(rank).collect();
        let [at_1, at_5] = [1, 5].map(|k| {
            100.0 * ranks.iter().filter(|&&rank| rank < k).count() as f64 / ranks.len().max(1) as f64
        });
        format!("word translation: P@1 {at_1:.1}%, P@5 {at_5:.1}% on {} held-out words", ranks.len())
    }
}
