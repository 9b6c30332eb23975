//! One component as an integer linear program for microlp, with transitivity added as cutting planes.

use microlp::ComparisonOp::{Eq, Le};
use microlp::{OptimizationDirection, Problem, SolveOptions, Variable};

use super::prune::{is_alive, scaled};
use super::reduce::{Coupling, Edge, Reduced};
use super::{Decision, DisjointSets, Limits, highest};

type Terms = Vec<(Variable, f64)>;

/// `relatesScopeToConcept(m, c, s)`. The other two hidden predicates are sums of these, by f4 to f7.
struct Relation {
    variable: Variable,
    concept: u32,
    decision: Decision,
}

/// `inSameCluster` of two members, as one variable for each scope of the later one.
struct Tie {
    ends: [usize; 2],
    variables: [Variable; 3],
}

struct Formulation {
    problem: Problem,
    relations: Vec<Vec<Relation>>,
    ties: Vec<Tie>,
}

/// Replaces the members' decisions if microlp finds better ones within the limits.
pub fn improve(
    reduced: &Reduced,
    edges: &[Edge],
    members: &[u32],
    limits: Limits,
    decisions: &mut [Decision],
) {
    let place = |mention: u32| members.partition_point(|&member| member < mention);
    let mut formulation = Formulation::new(reduced, members);
    for edge in edges {
        let ends = [place(edge.earlier), place(edge.later)];
        match edge.coupling {
            Coupling::Cluster(scores) => formulation.add_cluster_pair(ends, scores),
            Coupling::Scope(scores) => formulation.add_scope_pair(ends, scores),
        }
    }
    let Some(mut found) = formulation.solve(limits) else { return };
    for (decision, &mention) in found.iter_mut().zip(members) {
        let is_frustrated = reduced.nodes[mention as usize].is_frustrated;
        decision.side = if is_frustrated { members[decision.side as usize] + 1 } else { 0 };
    }
    let before = value(reduced, edges, members, |mention| decisions[mention as usize]);
    if value(reduced, edges, members, |mention| found[place(mention)]) > before {
        for (&mention, decision) in members.iter().zip(found) {
            decisions[mention as usize] = decision;
        }
    }
}

/// The component's objective, in integers: microlp's rounding must not decide between two answers.
fn value(reduced: &Reduced, edges: &[Edge], members: &[u32], decided: impl Fn(u32) -> Decision) -> i64 {
    let chosen = |mention: u32| reduced.of(mention).iter().find(|a| a.choice == decided(mention).choice);
    let own = members.iter().filter_map(|&m| Some(chosen(m)?.values[decided(m).scope as usize]));
    let shared = edges.iter().map(|edge| {
        let (earlier, later) = (decided(edge.earlier), decided(edge.later));
        let agree = chosen(edge.earlier).map(|a| a.concept) == chosen(edge.later).map(|a| a.concept);
        scaled(match edge.coupling {
            Coupling::Scope(scores) => scores[earlier.scope as usize][later.scope as usize],
            Coupling::Cluster(scores) if agree && earlier.side == later.side => scores[later.scope as usize],
            Coupling::Cluster(_) => 0,
        })
    });
    own.chain(shared).sum()
}

impl Formulation {
    fn new(reduced: &Reduced, members: &[u32]) -> Self {
        let mut problem = Problem::new(OptimizationDirection::Maximize);
        let mut relations = Vec::new();
        for &mention in members {
            let top = reduced.of(mention).iter().map(|a| highest(a.values)).max().unwrap_or(0);
            let mut own = Vec::new();
            for alternative in reduced.of(mention) {
                for (value, scope) in alternative.values.into_iter().zip(0..).filter(|v| is_alive(v.0)) {
                    own.push(Relation {
                        variable: problem.add_binary_var((value - top) as f64 / scaled(1) as f64),
                        concept: alternative.concept,
                        decision: Decision { choice: alternative.choice, scope, side: 0 },
                    });
                }
            }
            // f1 to f3, with NIL as one more concept.
            problem.add_constraint(own.iter().map(|r| (r.variable, 1.0)).collect::<Terms>(), Eq, 1.0);
            relations.push(own);
        }
        Self { problem, relations, ties: Vec::new() }
    }

    /// `variables` less those of the member's relations that `filter` takes.
    fn excess(&self, variables: &[Variable], member: usize, filter: impl Fn(&Relation) -> bool) -> Terms {
        let relations = self.relations[member].iter().filter(|relation| filter(relation));
        variables.iter().map(|&v| (v, 1.0)).chain(relations.map(|r| (r.variable, -1.0))).collect()
    }

    fn add_cluster_pair(&mut self, ends: [usize; 2], scores: [i32; 3]) {
        let variables = scores.map(|score| self.problem.add_binary_var(score.into()));
        for (variable, scope) in variables.into_iter().zip(0..) {
            let terms = self.excess(&[variable], ends[1], |relation| relation.decision.scope == scope);
            self.problem.add_constraint(terms, Le, 0.0);
        }
        // A cluster has a concept that both members chose.
        let mut concepts: Vec<u32> = self.relations[ends[0]].iter().map(|r| r.concept).collect();
        concepts.dedup();
        let mut balance: Terms = variables.map(|variable| (variable, 1.0)).into();
        for concept in concepts {
            let shared = self.problem.add_var(0.0, (0.0, 1.0));
            for member in ends {
                let terms = self.excess(&[shared], member, |relation| relation.concept == concept);
                self.problem.add_constraint(terms, Le, 0.0);
            }
            balance.push((shared, -1.0));
        }
        self.problem.add_constraint(balance, Eq, 0.0);
        self.ties.push(Tie { ends, variables });
    }

    fn add_scope_pair(&mut self, ends: [usize; 2], scores: [[i32; 3]; 3]) {
        let both = scores.map(|row| row.map(|score| self.problem.add_var(score.into(), (0.0, 1.0))));
        for scope in 0..3 {
            for (member, variables) in ends.into_iter().zip([both[scope], both.map(|row| row[scope])]) {
                let terms = self.excess(&variables, member, |r| r.decision.scope as usize == scope);
                self.problem.add_constraint(terms, Eq, 0.0);
            }
        }
    }

    /// A decision for each member, with the place of its cluster's first member as its side.
    fn solve(mut self, limits: Limits) -> Option<Vec<Decision>> {
        let mut found = None;
        for _ in 0..limits.rounds {
            let mut options = SolveOptions::default();
            options.node_limit = Some(limits.nodes);
            let outcome = self.problem.solve_with(options).ok();
            let Some(solution) = outcome.as_ref().and_then(|outcome| outcome.solution()) else { break };
            let holds = |variable: Variable| solution.var_value(variable) > 0.5;
            let (on, off): (Vec<&Tie>, Vec<&Tie>) =
                self.ties.iter().partition(|tie| tie.variables.into_iter().any(holds));
            let mut clusters = DisjointSets::new(self.relations.len());
            for tie in &on {
                clusters.join(tie.ends[0] as u32, tie.ends[1] as u32);
            }
            let decide = |(relations, member): (&Vec<Relation>, u32)| {
                let chosen = relations.iter().find(|relation| holds(relation.variable))?;
                Some(Decision { side: clusters.root(member), ..chosen.decision })
            };
            found = self.relations.iter().zip(0..).map(decide).collect();
            let mut is_transitive = true;
            for tie in off {
                let Some(path) = shortest_path(&on, tie.ends, self.relations.len()) else { continue };
                // If every tie on the path holds, so does the one that closes it.
                let along = path.iter().flat_map(|step| step.variables.map(|variable| (variable, 1.0)));
                let terms: Terms = along.chain(tie.variables.map(|variable| (variable, -1.0))).collect();
                self.problem.add_constraint(terms, Le, path.len() as f64 - 1.0);
                is_transitive = false;
            }
            if is_transitive {
                break;
            }
        }
        found
    }
}

fn shortest_path<'a>(ties: &[&'a Tie], [from, to]: [usize; 2], members: usize) -> Option<Vec<&'a Tie>> {
    let across = |tie: &Tie, member: usize| tie.ends[0] + tie.ends[1] - member;
    let mut reached_by = vec![None; members];
    let mut queue = std::collections::VecDeque::from([from]);
    while let Some(member) = queue.pop_front() {
        for &tie in ties.iter().filter(|tie| tie.ends.contains(&member)) {
            let next = across(tie, member);
            if next != from && reached_by[next].is_none() {
                reached_by[next] = Some(tie);
                queue.push_back(next);
            }
        }
    }
    let (mut path, mut member) = (Vec::new(), to);
    while member != from {
        let tie = reached_by[member]?;
        path.push(tie);
        member = across(tie, member);
    }
    Some(path)
}
