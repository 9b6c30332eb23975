//! Dynamic programming on the trees of scope pairs, from the leaves inwards.

use super::prune::{Alternative, scaled};
use super::reduce::{Coupling, Reduced, transposed};
use super::{Decision, best_scope, highest};

/// A mention whose one edge was folded into its neighbour.
pub struct Leaf {
    mention: u32,
    neighbour: u32,
    /// Its best decision for each scope of the neighbour.
    replies: [Decision; 3],
}

pub struct Peeled {
    leaves: Vec<Leaf>,
    /// The mentions that were in a pair and have no edge left.
    roots: Vec<u32>,
}

/// Removes leaves until there are none.
pub fn peel(reduced: &mut Reduced) -> Peeled {
    // The XOR of a mention's edge numbers is its last edge once it has only one.
    let mut incidences = vec![(0u32, 0u32); reduced.nodes.len()];
    for (edge, number) in reduced.edges.iter().zip(0..) {
        for mention in [edge.earlier, edge.later] {
            let (degree, edges) = &mut incidences[mention as usize];
            (*degree, *edges) = (*degree + 1, *edges ^ number);
        }
    }
    let mut is_leaf = vec![false; reduced.nodes.len()];
    let mut leaves = Vec::with_capacity(reduced.edges.len());
    for mut mention in 0..incidences.len() as u32 {
        while let (1, number) = incidences[mention as usize] {
            let edge = reduced.edges[number as usize];
            let Coupling::Scope(scores) = edge.coupling else { break };
            let (neighbour, scores) =
                if mention == edge.later { (edge.earlier, scores) } else { (edge.later, transposed(scores)) };
            let replies = scores.map(|row| best(reduced.of(mention), row.map(scaled)));
            let top = highest(replies.map(|reply| reply.1));
            for alternative in reduced.of_mut(neighbour) {
                alternative.add(replies.map(|reply| reply.1 - top));
            }
            leaves.push(Leaf { mention, neighbour, replies: replies.map(|reply| reply.0) });
            is_leaf[mention as usize] = true;
            incidences[mention as usize].0 = 0;
            let (degree, edges) = &mut incidences[neighbour as usize];
            (*degree, *edges) = (*degree - 1, *edges ^ number);
            mention = neighbour;
        }
    }
    reduced.edges.retain(|edge| !is_leaf[edge.earlier as usize] && !is_leaf[edge.later as usize]);
    let is_root =
        |&m: &u32| incidences[m as usize].0 == 0 && !is_leaf[m as usize] && !reduced.of(m).is_empty();
    Peeled { leaves, roots: (0..incidences.len() as u32).filter(is_root).collect() }
}

/// Decides the roots, then the leaves from the inside out. The components must be decided already.
pub fn settle(reduced: &Reduced, peeled: &Peeled, decisions: &mut [Decision]) {
    for &root in &peeled.roots {
        decisions[root as usize] = best(reduced.of(root), [0; 3]).0;
    }
    for leaf in peeled.leaves.iter().rev() {
        decisions[leaf.mention as usize] = leaf.replies[decisions[leaf.neighbour as usize].scope as usize];
    }
}

fn best(alternatives: &[Alternative], bonus: [i64; 3]) -> (Decision, i64) {
    let mut best = (Decision::default(), i64::MIN);
    for mut alternative in alternatives.iter().copied() {
        alternative.add(bonus);
        let scope = best_scope(alternative.values);
        if alternative.values[scope] > best.1 {
            let decision = Decision { choice: alternative.choice, scope: scope as u8, side: 0 };
            best = (decision, alternative.values[scope]);
        }
    }
    best
}
