//! LambdaMART (Burges 2010): boosted trees that follow the gradient of NDCG.

use std::ops::Range;

use linker_core::clusters::{FEATURES, Features, LEAVES, Ranker, Split, Tree};

/// Keeps a leaf with little evidence near zero.
const SHRINKAGE: f64 = 5.0;

/// Lists of actions to rank.
#[derive(Default)]
pub struct Queries {
    rows: Vec<Features>,
    is_right: Vec<bool>,
    lists: Vec<Range<usize>>,
}

#[derive(Clone, Copy)]
pub struct Schedule {
    pub trees: usize,
    pub rate: f64,
    /// NDCG is cut off after this many places.
    pub places: usize,
}

/// The first and second derivatives of the loss, for one row or summed.
#[derive(Clone, Copy, Default)]
struct Slope {
    lambda: f32,
    weight: f32,
}

impl Slope {
    fn add(&mut self, other: Self, sign: f32) {
        self.lambda += sign * other.lambda;
        self.weight += sign * other.weight;
    }

    fn newton_step(self) -> f64 {
        f64::from(self.lambda) / (f64::from(self.weight) + SHRINKAGE)
    }

    fn gain(self) -> f64 {
        f64::from(self.lambda) * self.newton_step()
    }
}

impl Queries {
    /// A list teaches nothing unless it has both a right and a wrong action.
    pub fn push(&mut self, actions: impl Iterator<Item = (Features, bool)> + Clone) {
        if [true, false].iter().all(|&wanted| actions.clone().any(|action| action.1 == wanted)) {
            let start = self.rows.len();
            for (features, is_right) in actions {
                self.rows.push(features);
                self.is_right.push(is_right);
            }
            self.lists.push(start..self.rows.len());
        }
    }

    /// Each tree sees half of the lists and half of the features, which is faster and overfits less.
    pub fn train(&self, schedule: Schedule) -> Ranker {
        let mut random = fastrand::Rng::with_seed(1);
        let mut scores = vec![0; self.rows.len()];
        let mut features: Vec<u8> = (0..FEATURES as u8).collect();
        let mut trees = Vec::new();
        for _ in 0..schedule.trees {
            let mut sample = Vec::new();
            for list in self.lists.iter().filter(|_| random.bool()) {
                let slopes = lambdas(&scores[list.clone()], &self.is_right[list.clone()], schedule.places);
                sample.extend(self.rows[list.clone()].iter().zip(slopes).filter(|row| row.1.weight > 0.0));
            }
            // `shuffle` draws `usize`s, whose width differs between platforms.
            features.sort_by_cached_key(|_| random.u64(..));
            let mut tree = Tree::default();
            grow(&mut tree, 0, sample, &features[..FEATURES / 2], schedule.rate);
            for (score, row) in scores.iter_mut().zip(&self.rows) {
                *score += i32::from(tree.leaves[tree.leaf(row)]);
            }
            trees.push(tree);
        }
        Ranker(trees)
    }
}

/// RankNet's gradient for each pair of a right and a wrong action, weighted by what swapping them does to NDCG.
fn lambdas(scores: &[i32], is_right: &[bool], places: usize) -> Vec<Slope> {
    let mut order: Vec<usize> = (0..scores.len()).collect();
    // Among equals the wrong ones rank first, so that a tie counts as an error.
    order.sort_by_key(|&action| (-scores[action], is_right[action]));
    let discount = |place: usize| if place < places { 1.0 / libm::log2f(place as f32 + 2.0) } else { 0.0 };
    let discounts: Vec<f32> = (0..order.len()).map(discount).collect();
    let ideal: f32 = discounts[..is_right.iter().filter(|&&right| right).count()].iter().sum();
    let ranked = |wanted: bool| order.iter().zip(&discounts).filter(move |(a, _)| is_right[**a] == wanted);
    let mut slopes = vec![Slope::default(); scores.len()];
    for (&right, right_discount) in ranked(true) {
        for (&wrong, wrong_discount) in ranked(false) {
            let swap = (right_discount - wrong_discount).abs() / ideal;
            let lead = (scores[right] - scores[wrong]) as f32 / Ranker::UNIT as f32;
            let error = 1.0 / (1.0 + libm::expf(lead));
            let (lambda, weight) = (swap * error, swap * error * (1.0 - error));
            slopes[right].add(Slope { lambda, weight }, 1.0);
            slopes[wrong].add(Slope { lambda: -lambda, weight }, 1.0);
        }
    }
    slopes
}

fn grow(tree: &mut Tree, node: usize, rows: Vec<(&Features, Slope)>, features: &[u8], rate: f64) {
    let mut total = Slope::default();
    rows.iter().for_each(|row| total.add(row.1, 1.0));
    if let Some(leaf) = node.checked_sub(LEAVES - 1) {
        tree.leaves[leaf] = (rate * total.newton_step() * f64::from(Ranker::UNIT)).round() as i16;
        return;
    }
    let split = best_split(&rows, features, total);
    tree.splits[node] = split;
    let (right, left) = rows.into_iter().partition(|row| split.goes_right(row.0));
    grow(tree, 2 * node + 1, left, features, rate);
    grow(tree, 2 * node + 2, right, features, rate);
}

/// Where nothing is gained, every row goes left.
fn best_split(rows: &[(&Features, Slope)], features: &[u8], total: Slope) -> Split {
    let mut histograms = vec![[Slope::default(); 256]; features.len()];
    for &(row, slope) in rows {
        for (histogram, &feature) in histograms.iter_mut().zip(features) {
            histogram[usize::from(row[usize::from(feature)])].add(slope, 1.0);
        }
    }
    let mut best = (total.gain(), Split { feature: 0, threshold: u8::MAX });
    for (histogram, &feature) in histograms.iter().zip(features) {
        let (mut left, mut right) = (Slope::default(), total);
        for (&bin, threshold) in histogram.iter().zip(0..u8::MAX).filter(|(bin, _)| bin.weight > 0.0) {
            left.add(bin, 1.0);
            right.add(bin, -1.0);
            if left.gain() + right.gain() > best.0 {
                best = (left.gain() + right.gain(), Split { feature, threshold });
            }
        }
    }
    best.1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn learns_a_ranking_that_no_linear_model_could() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut list = || -> Vec<(Features, bool)> {
            let rows = (0..6).map(|_| std::array::from_fn(|_| random.u8(..10)));
            rows.map(|row: Features| (row, (4..7).contains(&row[3]) && row[40] > 2)).collect()
        };
        let mut queries = Queries::default();
        (0..600).for_each(|_| queries.push(list().into_iter()));
        let ranker = queries.train(Schedule { trees: 40, rate: 0.3, places: 3 });
        let unseen: Vec<_> = (0..200).map(|_| list()).filter(|list| list.iter().any(|row| row.1)).collect();
        let top =
            |list: &Vec<(Features, bool)>| list.iter().max_by_key(|row| ranker.score(&row.0)).unwrap().1;
        assert!(unseen.iter().filter(|list| top(list)).count() * 100 >= unseen.len() * 97);
    }
}
