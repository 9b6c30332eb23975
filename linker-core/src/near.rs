//! Neighbours in the embedding space, which the languages and the entities share (Shahbazi et al., section 3.2).

use crate::bundle::{Vectors, Vocabulary};
use crate::text::phrase_key;
use crate::vector::Vector;
use crate::{Language, Linker};

/// What lies nearest to one language's reading of a word. Each list has cosines, best first.
#[derive(Clone, Debug, PartialEq)]
pub struct Neighbours {
    pub language: Language,
    /// Words and mentions, for each loaded language.
    pub words: Vec<(Language, Vec<(String, f32)>)>,
    pub titles: Vec<(String, f32)>,
}

impl Linker {
    /// The `count` nearest of each sort, for every loaded language that has a vector for the word or name.
    pub fn near(&self, word: &str, count: usize) -> Vec<Neighbours> {
        let neighbours = self.languages.iter().filter_map(|own| {
            let row = own.vocabulary.row(&phrase_key(word, own.segmenter()))?;
            let target = Some(own.vocabulary.vectors.get(row)).filter(|vector| *vector != Vector::ZERO)?;
            let words = self.languages.iter();
            let words =
                words.map(|tables| (tables.language, nearest_words(&tables.vocabulary, &target, count)));
            let entities = nearest(&self.entity_vectors, self.entities.count(), &target, count);
            let titles = entities.map(|(entity, cosine)| (self.entities.title(entity).0, cosine));
            Some(Neighbours { language: own.language, words: words.collect(), titles: titles.collect() })
        });
        neighbours.collect()
    }
}

fn nearest_words(vocabulary: &Vocabulary, target: &Vector, count: usize) -> Vec<(String, f32)> {
    let rows = nearest(&vocabulary.vectors, vocabulary.words.keys(), target, count);
    let key = |row: u32| String::from_utf8(vocabulary.words.key_of(row)?).ok();
    rows.filter_map(|(row, cosine)| Some((key(row)?, cosine))).collect()
}

fn nearest(vectors: &Vectors, rows: u32, target: &Vector, count: usize) -> impl Iterator<Item = (u32, f32)> {
    let mut best: Vec<(u32, f32)> = Vec::new();
    for row in 0..rows {
        let cosine = vectors.get(row).cosine(target);
        best.insert(best.partition_point(|&(_, other)| other >= cosine), (row, cosine));
        best.truncate(count);
    }
    best.into_iter()
}
