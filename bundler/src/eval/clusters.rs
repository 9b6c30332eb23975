//! B³ (Bagga & Baldwin 1998) and CEAF (Luo 2005).

use std::collections::BTreeMap;
use std::hash::Hash;

use anyhow::{Context, Result};
use indexmap::{IndexMap, IndexSet};
use microlp::{ComparisonOp, OptimizationDirection, Problem};

use super::counts::Counts;

/// How the clusters of an annotation and of an answer overlap.
pub struct Overlaps {
    gold_sizes: Vec<f64>,
    made_sizes: Vec<f64>,
    shared: BTreeMap<(usize, usize), f64>,
}

/// Numbers the clusters, and gives their sizes.
fn numbered<M: Hash + Eq, C: Hash + Eq>(
    side: impl Iterator<Item = (M, C)>,
) -> (IndexMap<M, usize>, Vec<f64>) {
    let mut labels = IndexSet::new();
    let side: IndexMap<M, C> = side.collect();
    let side: IndexMap<M, usize> =
        side.into_iter().map(|(m, label)| (m, labels.insert_full(label).0)).collect();
    let mut sizes = vec![0.0; labels.len()];
    side.values().for_each(|&cluster| sizes[cluster] += 1.0);
    (side, sizes)
}

impl Overlaps {
    /// Each side lists mentions with their clusters. A mention may be on one side only.
    pub fn new<M: Hash + Eq>(
        gold: impl Iterator<Item = (M, impl Hash + Eq)>,
        made: impl Iterator<Item = (M, impl Hash + Eq)>,
    ) -> Self {
        let ((gold, gold_sizes), (made, made_sizes)) = (numbered(gold), numbered(made));
        let mut shared = BTreeMap::new();
        for pair in gold.iter().filter_map(|(mention, &cluster)| Some((cluster, *made.get(mention)?))) {
            *shared.entry(pair).or_default() += 1.0;
        }
        Self { gold_sizes, made_sizes, shared }
    }

    pub fn b_cubed(&self) -> Counts {
        let mut counts = self.over_mentions(0.0);
        for (&(gold, made), shared) in &self.shared {
            counts.precise += shared * shared / self.made_sizes[made];
            counts.recalled += shared * shared / self.gold_sizes[gold];
        }
        counts
    }

    /// With φ₃, the number of shared mentions.
    pub fn mention_ceaf(&self) -> Result<Counts> {
        Ok(self.over_mentions(self.best_alignment(|shared, _| shared)?))
    }

    /// With φ₄, the Dice coefficient.
    pub fn entity_ceaf(&self) -> Result<Counts> {
        let total = self.best_alignment(|shared, sizes| 2.0 * shared / sizes)?;
        let (made, wanted) = (self.made_sizes.len() as f64, self.gold_sizes.len() as f64);
        Ok(Counts { precise: total, made, recalled: total, wanted })
    }

    fn over_mentions(&self, credit: f64) -> Counts {
        let (made, wanted) = (self.made_sizes.iter().sum(), self.gold_sizes.iter().sum());
        Counts { precise: credit, made, recalled: credit, wanted }
    }

    /// The best one-to-one alignment of clusters. A matching's linear program has a whole-numbered optimum.
    fn best_alignment(&self, similarity: impl Fn(f64, f64) -> f64) -> Result<f64> {
        let mut problem = Problem::new(OptimizationDirection::Maximize);
        let mut uses = vec![Vec::new(); self.gold_sizes.len() + self.made_sizes.len()];
        for (&(gold, made), &shared) in &self.shared {
            let sizes = self.gold_sizes[gold] + self.made_sizes[made];
            let aligned = problem.add_var(similarity(shared, sizes), (0.0, 1.0));
            uses[gold].push((aligned, 1.0));
            uses[self.gold_sizes.len() + made].push((aligned, 1.0));
        }
        for terms in uses.into_iter().filter(|terms| terms.len() > 1) {
            problem.add_constraint(terms, ComparisonOp::Le, 1.0);
        }
        Ok(problem.solve()?.solution().context("the clusters could not be aligned")?.objective())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A letter is a mention's cluster, and a space a mention that this side lacks.
    fn overlaps(gold: &str, made: &str) -> Overlaps {
        let side = |text: &str| text.char_indices().filter(|m| m.1 != ' ').collect::<Vec<_>>().into_iter();
        Overlaps::new(side(gold), side(made))
    }

    fn rounded(counts: Counts) -> [f64; 2] {
        [counts.precision(), counts.recall()].map(f64::round)
    }

    #[test]
    fn merging_two_clusters_costs_precision() {
        let merged = overlaps("aaaaabbccccc", "xxxxxyyyyyyy");
        assert_eq!(rounded(merged.b_cubed()), [76.0, 100.0]);
        assert_eq!(rounded(merged.mention_ceaf().unwrap()), [83.0, 83.0]);
        assert_eq!(rounded(merged.entity_ceaf().unwrap()), [92.0, 61.0]);
    }

    #[test]
    fn the_alignment_is_not_greedy() {
        assert_eq!(overlaps("aaaaabb", "xxxyyxx").mention_ceaf().unwrap().recalled.round(), 4.0);
    }

    #[test]
    fn a_mention_on_one_side_earns_nothing() {
        assert_eq!(rounded(overlaps("aa ", " xx").b_cubed()), [25.0, 25.0]);
        assert_eq!(rounded(overlaps("aa", "").entity_ceaf().unwrap()), [0.0, 0.0]);
    }
}
