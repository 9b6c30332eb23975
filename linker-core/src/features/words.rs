//! The words of a document as vectors, summed over a passage and over each of its sentences.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::bundle::{QUALIFIER_CODES, Vocabulary, WordFacts, qualifier_code};
use crate::text::Document;
use crate::vector::{Sum, Vector};

/// The idf of a word that the vocabulary lacks.
const UNKNOWN_IDF: f32 = 10.1;

#[derive(Clone, Copy)]
struct Known {
    idf: f32,
    /// 0 if the word is no context.
    weight: f32,
    vector: u32,
    /// Indexes `family_counts`.
    family: u32,
    /// Its weight in the current passage, which grows with the root of its count.
    passage_weight: f32,
}

pub(crate) struct Words {
    /// For each of the document's words.
    known: Vec<Known>,
    vectors: Vec<Vector>,
    family_counts: Vec<u32>,
    in_passage: Vec<u32>,
    qualifiers: [u64; QUALIFIER_CODES / 64],
    passage: Sum,
    first_sentence: usize,
    sentences: Vec<Sum>,
    /// From 0 to 1: whether the passage has enough words to tell its topic.
    pub strength: f32,
}

impl Words {
    pub fn new(document: &Document, vocabulary: &Vocabulary) -> Self {
        let mut vectors = Vec::with_capacity(document.words.len().min(1 << 12) + 1);
        vectors.push(Vector::ZERO);
        let mut families = FxHashMap::with_capacity_and_hasher(document.words.len(), Default::default());
        let keys = document
            .words
            .iter()
            .map(|word| if word.shape.is_alphabetic() { document.word_key(word).as_bytes() } else { &[] });
        let known: Vec<Known> = (vocabulary.rows(keys).into_iter().zip(0..))
            .map(|(row, index)| {
                let mut known =
                    Known { idf: UNKNOWN_IDF, weight: 0.0, vector: 0, family: index, passage_weight: 0.0 };
                if let Some(row) = row {
                    let facts = vocabulary.facts(row);
                    (known.idf, known.weight) = (facts.idf, WordFacts::weight(facts.idf));
                    if known.weight > 0.0 {
                        known.family = *families.entry(facts.family).or_insert(index);
                        known.vector = vectors.len() as u32;
                        vectors.push(vocabulary.vectors.get(row));
                    }
                }
                known
            })
            .collect();
        let mut family_counts = vec![0; known.len()];
        document
            .tokens
            .iter()
            .for_each(|token| family_counts[known[token.word as usize].family as usize] += 1);
        let (in_passage, sentences) = (Vec::new(), Vec::new());
        Self {
            known,
            vectors,
            family_counts,
            in_passage,
            qualifiers: [0; _],
            passage: Sum::default(),
            first_sentence: 0,
            sentences,
            strength: 0.0,
        }
    }

    /// Moves on to the passage of these sentences.
    pub fn enter(&mut self, document: &Document, sentences: Range<usize>) {
        self.in_passage.drain(..).for_each(|word| self.known[word as usize].passage_weight = 0.0);
        (self.first_sentence, self.passage, self.qualifiers) = (sentences.start, Sum::default(), [0; _]);
        self.sentences.clear();
        for sentence in &document.sentences[sentences] {
            let mut sum = Sum::default();
            for token in &document.tokens[sentence.tokens.clone()] {
                let known = &mut self.known[token.word as usize];
                if known.passage_weight == 0.0 {
                    self.in_passage.push(token.word);
                }
                known.passage_weight += 1.0;
                if known.weight > 0.0 {
                    sum.add(&self.vectors[known.vector as usize], known.weight);
                }
            }
            self.sentences.push(sum);
        }
        let mut total = 0.0;
        for &word in &self.in_passage {
            let code = usize::from(qualifier_code(document.words[word as usize].hash));
            self.qualifiers[code / 64] |= 1 << (code % 64);
            let known = &mut self.known[word as usize];
            known.passage_weight = known.passage_weight.sqrt() * known.weight;
            if known.weight > 0.0 {
                self.passage.add(&self.vectors[known.vector as usize], known.passage_weight);
                total += known.passage_weight;
            }
        }
        self.strength = total / (total + 12.0);
    }

    fn of(&self, document: &Document, token: usize) -> &Known {
        &self.known[document.tokens[token].word as usize]
    }

    #[inline]
    fn add(
        &self,
        mut sum: Sum,
        document: &Document,
        tokens: Range<usize>,
        weight: impl Fn(&Known) -> f32,
    ) -> Sum {
        for known in tokens.map(|token| self.of(document, token)).filter(|known| known.weight > 0.0) {
            sum.add(&self.vectors[known.vector as usize], weight(known));
        }
        sum
    }

    /// A mention's own words would favour whichever candidate has them in its title.
    pub fn passage_without(&self, document: &Document, tokens: Range<usize>) -> Vector {
        self.add(self.passage, document, tokens, |known| -known.passage_weight).direction().0
    }

    /// With its length, which tells how much the sentence says.
    pub fn sentence_without(
        &self,
        document: &Document,
        sentence: usize,
        tokens: Range<usize>,
    ) -> (Vector, f32) {
        let inside = tokens.start..tokens.end.min(document.sentences[sentence].tokens.end);
        self.add(self.sentences[sentence - self.first_sentence], document, inside, |known| -known.weight)
            .direction()
    }

    /// The weighted mean of two runs of words, and its length.
    pub fn mean(&self, document: &Document, first: Range<usize>, second: Range<usize>) -> (Vector, f32) {
        let sum = self.add(Sum::default(), document, first, |known| known.weight);
        self.add(sum, document, second, |known| known.weight).direction()
    }

    pub fn has_qualifier(&self, code: u16) -> bool {
        code != 0
            && self.qualifiers.get(usize::from(code) / 64).is_some_and(|bits| bits >> (code % 64) & 1 == 1)
    }

    pub fn is_known(&self, document: &Document, token: usize) -> bool {
        self.idf(document, token) != UNKNOWN_IDF
    }

    pub fn idf(&self, document: &Document, token: usize) -> f32 {
        self.of(document, token).idf
    }

    /// How often the document has the word, its inflections and its derivations.
    pub fn family_count(&self, document: &Document, token: usize) -> u32 {
        self.family_counts[self.of(document, token).family as usize]
    }
}
