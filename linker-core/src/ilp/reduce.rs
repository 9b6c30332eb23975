//! The program without its pruned choices, and without the pairs that these leave with nothing to decide.

use std::ops::Range;

use super::prune::{Alternative, Member, Pruner, Slack, is_alive, scaled};
use super::{ClusterPair, Decision, DisjointSets, Program, best_scope, highest, spread};

/// A pair that still couples its mentions. `earlier < later`.
#[derive(Clone, Copy)]
pub struct Edge {
    pub earlier: u32,
    pub later: u32,
    pub coupling: Coupling,
    component: u32,
}

#[derive(Clone, Copy)]
pub enum Coupling {
    /// By the later mention's scope.
    Cluster([i32; 3]),
    /// By the earlier mention's scope, then the later one's.
    Scope([[i32; 3]; 3]),
}

#[derive(Clone, Default)]
pub struct Node {
    /// Empty for a mention that is in no pair.
    alternatives: Range<u32>,
    /// The first of the mentions that cluster pairs connect it to.
    pub group: u32,
    /// Its group has a cycle and a pair that can cost, so transitivity may bind. Elsewhere a pair is in
    /// one cluster just when its concepts agree and it earns something.
    pub is_frustrated: bool,
    /// The last mention that it has a cluster edge to, and likewise a scope edge; or 0.
    pub last_cluster_edge: u32,
    pub last_scope_edge: u32,
    /// The sum of the stakes of its edges to later mentions.
    pub stake: i64,
}

pub struct Reduced {
    pub nodes: Vec<Node>,
    alternatives: Vec<Alternative>,
    pub edges: Vec<Edge>,
}

/// What is known of a mention before pruning.
#[derive(Clone, Copy, Default)]
struct Ties {
    is_paired: bool,
    slack: Slack,
    /// The next member of its group, or 0.
    next: u32,
    /// For the first member: the group has a cycle; it has a pair that can cost.
    has_cycle: bool,
    has_cost: bool,
}

impl Reduced {
    /// Decides the mentions that are in no pair, and prunes the others.
    pub fn new(program: &Program, decisions: &mut [Decision]) -> Self {
        let count = decisions.len();
        let mut nodes = vec![Node::default(); count];
        let mut ties = gather_ties(program, &mut nodes);
        let mut reduced = Self { nodes, alternatives: Vec::with_capacity(count), edges: Vec::new() };
        let (mut pruner, mut members) = (Pruner::default(), Vec::new());
        for first in 0..count as u32 {
            if !ties[first as usize].is_paired {
                decisions[first as usize] = separate_optimum(program, first);
            } else if reduced.nodes[first as usize].group == first {
                let next = |&mention: &u32| Some(ties[mention as usize].next).filter(|&next| next != 0);
                let group = std::iter::successors(Some(first), next);
                members.clear();
                members.extend(group.clone().map(|m| Member::new(program, m, ties[m as usize].slack)));
                pruner.survey(&members);
                for (mention, member) in group.zip(&members) {
                    let start = reduced.alternatives.len() as u32;
                    pruner.keep(member, &mut reduced.alternatives);
                    reduced.nodes[mention as usize].alternatives = start..reduced.alternatives.len() as u32;
                }
            }
        }
        reduced.add_cluster_edges(&program.cluster_pairs, &mut ties);
        reduced.edges.extend(program.scope_pairs.iter().map(|pair| {
            let scores = if pair.first < pair.second { pair.scores } else { transposed(pair.scores) };
            Edge::new(pair.first.min(pair.second), pair.first.max(pair.second), Coupling::Scope(scores))
        }));
        reduced
    }

    fn add_cluster_edges(&mut self, pairs: &[ClusterPair], ties: &mut [Ties]) {
        for pair in pairs {
            let costs = |scope: usize| {
                pair.scores[scope] < 0 && self.of(pair.later).iter().any(|a| is_alive(a.values[scope]))
            };
            if (0..3).any(costs) && self.may_agree(pair) {
                ties[self.nodes[pair.later as usize].group as usize].has_cost = true;
            }
        }
        for node in &mut self.nodes {
            let group = ties[node.group as usize];
            node.is_frustrated = group.has_cycle && group.has_cost;
        }
        for pair in pairs {
            if !self.may_agree(pair) {
                continue;
            }
            let gains = pair.scores.map(|score| score.max(0));
            if self.nodes[pair.later as usize].is_frustrated {
                self.edges.push(Edge::new(pair.earlier, pair.later, Coupling::Cluster(pair.scores)));
            } else if let &[only] = self.of(pair.earlier) {
                for agreeing in self.of_mut(pair.later).iter_mut().filter(|a| a.concept == only.concept) {
                    agreeing.add(gains.map(scaled));
                }
            } else if gains != [0; 3] {
                self.edges.push(Edge::new(pair.earlier, pair.later, Coupling::Cluster(gains)));
            }
        }
    }

    fn may_agree(&self, pair: &ClusterPair) -> bool {
        let later = self.of(pair.later);
        self.of(pair.earlier).iter().any(|one| later.iter().any(|other| one.concept == other.concept))
    }

    pub fn of(&self, mention: u32) -> &[Alternative] {
        let range = &self.nodes[mention as usize].alternatives;
        &self.alternatives[range.start as usize..range.end as usize]
    }

    pub fn of_mut(&mut self, mention: u32) -> &mut [Alternative] {
        let range = &self.nodes[mention as usize].alternatives;
        &mut self.alternatives[range.start as usize..range.end as usize]
    }

    /// Brings each component's edges together, in the order of their later mentions.
    pub fn sort_by_component(&mut self) {
        if self.edges.is_empty() {
            return;
        }
        let mut components = DisjointSets::new(self.nodes.len());
        for edge in &self.edges {
            components.join(edge.earlier, edge.later);
            let node = &mut self.nodes[edge.earlier as usize];
            node.stake += edge.coupling.stake();
            let last = match edge.coupling {
                Coupling::Cluster(_) => &mut node.last_cluster_edge,
                Coupling::Scope(_) => &mut node.last_scope_edge,
            };
            *last = edge.later.max(*last);
        }
        for edge in &mut self.edges {
            edge.component = components.root(edge.later);
        }
        self.edges.sort_by_key(|edge| (edge.component, edge.later));
    }

    pub fn components(&self) -> impl Iterator<Item = &[Edge]> {
        self.edges.chunk_by(|one, other| one.component == other.component)
    }
}

impl Alternative {
    pub fn add(&mut self, values: [i64; 3]) {
        self.values = std::array::from_fn(|scope| self.values[scope] + values[scope]);
    }
}

impl Coupling {
    /// The most that the edge's score can depend on its earlier mention.
    pub fn stake(self) -> i64 {
        scaled(match self {
            Self::Cluster(scores) => highest(scores).max(0).into(),
            Self::Scope(scores) => spread(scores.as_flattened()),
        })
    }
}

impl Edge {
    fn new(earlier: u32, later: u32, coupling: Coupling) -> Self {
        Self { earlier, later, coupling, component: 0 }
    }
}

pub fn transposed(scores: [[i32; 3]; 3]) -> [[i32; 3]; 3] {
    std::array::from_fn(|row| scores.map(|column| column[row]))
}

/// Also gives each node its group.
fn gather_ties(program: &Program, nodes: &mut [Node]) -> Vec<Ties> {
    let mut ties = vec![Ties::default(); nodes.len()];
    let mut groups = DisjointSets::new(nodes.len());
    for pair in &program.cluster_pairs {
        debug_assert!(pair.earlier < pair.later);
        for mention in [pair.earlier, pair.later] {
            ties[mention as usize].is_paired = true;
            ties[mention as usize].slack.cluster += i64::from(highest(pair.scores).max(0));
        }
        ties[pair.later as usize].slack.scope += spread(&pair.scores);
        ties[pair.later as usize].has_cycle |= !groups.join(pair.earlier, pair.later);
    }
    for pair in &program.scope_pairs {
        debug_assert!(pair.first != pair.second);
        let slack = spread(pair.scores.as_flattened());
        for mention in [pair.first, pair.second] {
            ties[mention as usize].is_paired = true;
            ties[mention as usize].slack.scope += slack;
        }
    }
    for (mention, node) in nodes.iter_mut().enumerate().rev() {
        node.group = groups.root(mention as u32);
        let first = node.group as usize;
        if first != mention {
            ties[mention].next = std::mem::replace(&mut ties[first].next, mention as u32);
            ties[first].has_cycle |= ties[mention].has_cycle;
        }
    }
    ties
}

fn separate_optimum(program: &Program, mention: u32) -> Decision {
    let choice_at = |index: u32| &program.choices[index as usize];
    let rating = |&index: &u32| (highest(choice_at(index).scores), !choice_at(index).concept);
    let choice = program.choices_of(mention).max_by_key(rating).expect("a mention has a choice");
    Decision { choice, scope: best_scope(choice_at(choice).scores) as u8, side: 0 }
}
