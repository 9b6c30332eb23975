//! The context model: attention over the most similar mentions (Shahbazi et al., eq. 4 to 6).

use super::Words;
use crate::candidates::Candidates;
use crate::linker::Reading;
use crate::mentions::Span;
use crate::vector::{Sum, Vector};

/// K in eq. 6. A mention is its own nearest.
pub const ATTENDED: usize = 6;
/// A mention attends to this many distinct mentions around it, so that cost stays linear.
const WINDOW: usize = 24;

#[derive(Default)]
pub(crate) struct Attention {
    /// For each group, v in eq. 4.
    vectors: Vec<Vector>,
    /// Σ α v, as a direction and a length.
    contexts: Vec<(Vector, f32)>,
    /// For each group, the groups that it attends to and their α (eq. 5), padded with zeros.
    pub weights: Vec<[(usize, f32); ATTENDED]>,
    sources: Vec<usize>,
    key: String,
}

impl Attention {
    pub fn compute(&mut self, reading: &Reading, spans: &[Span], words: &Words, candidates: &Candidates) {
        let (document, vocabulary) = (&reading.document, &reading.tables.vocabulary);
        self.vectors.clear();
        for group in &candidates.groups {
            let tokens = spans[group.first].tokens.clone();
            // Only phrases that many articles have were trained as mentions.
            let row = (tokens.len() > 1 && group.usage.articles.count() >= 10.0).then(|| {
                self.key.clear();
                document.write_phrase_key(tokens.clone(), &mut self.key);
                vocabulary.row(&self.key)
            });
            self.vectors.push(
                row.flatten()
                    .map_or_else(|| words.mean(document, tokens, 0..0).0, |row| vocabulary.vectors.get(row)),
            );
        }
        self.sources.clear();
        self.sources
            .extend((0..candidates.groups.len()).filter(|&group| candidates.groups[group].is_context));
        self.contexts.clear();
        self.weights.clear();
        for (group, vector) in self.vectors.iter().enumerate() {
            let mut nearest = [(group, 0.0); ATTENDED];
            nearest[0].1 = 1.0;
            for &other in window(&self.sources, group, WINDOW).iter().filter(|&&other| other != group) {
                let similarity = vector.cosine(&self.vectors[other]);
                let mut place = ATTENDED;
                while place > 1 && similarity > nearest[place - 1].1 {
                    place -= 1;
                    nearest[(place + 1).min(ATTENDED - 1)] = nearest[place];
                    nearest[place] = (other, similarity);
                }
            }
            let total: f32 = nearest.iter().map(|near| near.1).sum();
            let weights = nearest.map(|(other, similarity)| (other, similarity / total));
            let mut sum = Sum::default();
            weights.iter().for_each(|&(other, weight)| sum.add(&self.vectors[other], weight));
            self.contexts.push(sum.direction());
            self.weights.push(weights);
        }
    }

    /// s_c with K = 1 and with K = [`ATTENDED`], before normalising.
    #[inline]
    pub fn scores(&self, group: usize, entity: &Vector) -> (f32, f32) {
        let (context, length) = &self.contexts[group];
        (self.vectors[group].cosine(entity), length * context.cosine(entity))
    }
}

/// The `size` sorted groups around `group`.
pub(super) fn window(groups: &[usize], group: usize, size: usize) -> &[usize] {
    let end = (groups.partition_point(|&other| other < group).max(size / 2) + size / 2).min(groups.len());
    &groups[end.saturating_sub(size)..end]
}
