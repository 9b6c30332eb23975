//! The joint choice of concepts, scopes and clusters: Fahrni & Strube's f1 to f9, with their clustering.
//!
//! Each step is exact, and leaves the next one less to do:
//!
//! 1. [`prune`] drops the choices that another one dominates;
//! 2. [`reduce`] turns the pairs that no longer couple anything into scores of one mention;
//! 3. [`forest`] settles the mentions that hang on one scope pair;
//! 4. [`sweep`] solves each remaining component by dynamic programming;
//! 5. [`branch`] gives microlp the components that were too tangled for that.
//!
//! Past the [`Limits`] the answer is the best one found, and the hard constraints still hold.

mod branch;
mod forest;
mod prune;
mod reduce;
mod sets;
mod sweep;
#[cfg(test)]
mod tests;

use std::ops::Range;

use crate::Scope;
use reduce::Reduced;
pub(crate) use sets::DisjointSets;

/// The concept of a mention that has no article.
pub const NIL: u32 = u32::MAX;

/// One document's objective. Scores lie within ±10⁶, and arrays are indexed by `Scope as usize`.
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// Mention `m` has the choices `firsts[m]..firsts[m + 1]`: at least one, with distinct concepts.
    pub firsts: Vec<u32>,
    pub choices: Vec<Choice>,
    pub cluster_pairs: Vec<ClusterPair>,
    pub scope_pairs: Vec<ScopePair>,
}

#[derive(Clone, Copy, Debug)]
pub struct Choice {
    /// An entity id, or [`NIL`].
    pub concept: u32,
    /// f8 + f9.
    pub scores: [i32; 3],
}

/// Two mentions that may share a cluster, and then share their concept. `earlier < later`.
#[derive(Clone, Copy, Debug)]
pub struct ClusterPair {
    pub earlier: u32,
    pub later: u32,
    /// Earned when `inSameCluster`, by the later mention's scope.
    pub scores: [i32; 3],
}

/// Two different mentions in an `inDepRel` relation.
#[derive(Clone, Copy, Debug)]
pub struct ScopePair {
    pub first: u32,
    pub second: u32,
    /// By the first's scope, then the second's.
    pub scores: [[i32; 3]; 3],
}

/// Equal scores go to the lower concept, then the narrower scope. A pair that earns 0 joins nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// For each mention, an index into `Program::choices`.
    pub choice: Vec<u32>,
    pub scope: Vec<Scope>,
    /// For each cluster pair.
    pub same_cluster: Vec<bool>,
    /// For each mention. Numbered from 0 by first appearance.
    pub cluster: Vec<u32>,
}

/// Bounds on the work for one component. None is a time, so the answer is the same on every machine.
#[derive(Clone, Copy)]
struct Limits {
    /// Partial solutions that the sweep keeps.
    states: usize,
    /// The largest component that microlp gets.
    mentions: usize,
    /// Branch-and-bound nodes in one round of cutting planes.
    nodes: u64,
    rounds: usize,
}

const LIMITS: Limits = Limits { states: 128, mentions: 12, nodes: 32, rounds: 6 };

/// What is decided for one mention.
#[derive(Clone, Copy, Default)]
struct Decision {
    choice: u32,
    scope: u8,
    /// Where transitivity binds, only mentions with the same side may share a cluster. Elsewhere it is 0.
    side: u32,
}

pub fn solve(program: &Program) -> Solution {
    solve_within(program, LIMITS)
}

fn solve_within(program: &Program, limits: Limits) -> Solution {
    let mut decisions = vec![Decision::default(); program.mentions()];
    let mut reduced = Reduced::new(program, &mut decisions);
    let leaves = forest::peel(&mut reduced);
    reduced.sort_by_component();
    let mut sweep = sweep::Sweep::default();
    for component in reduced.components() {
        let exact = sweep.solve(&reduced, component, limits.states, &mut decisions);
        if !exact && sweep.members().len() <= limits.mentions {
            branch::improve(&reduced, component, sweep.members(), limits, &mut decisions);
        }
    }
    forest::settle(&reduced, &leaves, &mut decisions);
    program.solution(&decisions)
}

impl Program {
    fn mentions(&self) -> usize {
        self.firsts.len().saturating_sub(1)
    }

    fn choices_of(&self, mention: u32) -> Range<u32> {
        self.firsts[mention as usize]..self.firsts[mention as usize + 1]
    }

    /// Clusters are closed here, so they are transitive and of one concept whatever was decided.
    fn solution(&self, decisions: &[Decision]) -> Solution {
        let mut clusters = DisjointSets::new(decisions.len());
        for pair in &self.cluster_pairs {
            let [earlier, later] = [pair.earlier, pair.later].map(|mention| decisions[mention as usize]);
            if pair.scores[later.scope as usize] > 0
                && earlier.side == later.side
                && self.choices[earlier.choice as usize].concept
                    == self.choices[later.choice as usize].concept
            {
                clusters.join(pair.earlier, pair.later);
            }
        }
        let cluster = clusters.into_numbers();
        let together = |pair: &ClusterPair| cluster[pair.earlier as usize] == cluster[pair.later as usize];
        Solution {
            choice: decisions.iter().map(|decision| decision.choice).collect(),
            scope: decisions.iter().map(|decision| Scope::ALL[decision.scope as usize]).collect(),
            same_cluster: self.cluster_pairs.iter().map(together).collect(),
            cluster,
        }
    }
}

fn highest<T: Ord + Copy>(scores: [T; 3]) -> T {
    scores[0].max(scores[1]).max(scores[2])
}

/// The first scope with the highest score.
fn best_scope<T: Ord + Copy>(scores: [T; 3]) -> usize {
    let first_two = usize::from(scores[1] > scores[0]);
    if scores[2] > scores[first_two] { 2 } else { first_two }
}

/// The highest score less the lowest.
fn spread(scores: &[i32]) -> i64 {
    let (low, high) = scores.iter().fold((i32::MAX, i32::MIN), |(low, high), &s| (low.min(s), high.max(s)));
    i64::from(high) - i64::from(low)
}
