//! The weights of one of the papers' settings, each with a value for each scope.

use serde::{Deserialize, Serialize};

use crate::features::{CHOICE_FEATURES, CLUSTER_FEATURES, Choice, Problem, SCOPE_FEATURES};
use crate::ilp::{self, ClusterPair, Program, ScopePair};
use crate::vector::dot;

/// The objective's coefficients are rounded to this many steps in a nat.
pub const STEPS_PER_NAT: f32 = 1000.0;
/// The score of a scope that a mention may not take.
pub const FORBIDDEN: i32 = -900_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scopes {
    /// Every mention is intermediate.
    #[default]
    Ignored,
    /// Chosen by f8 alone, before the concepts.
    First,
    Joint,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Setting {
    pub scopes: Scopes,
    pub clustered: bool,
    /// f9, by scope.
    pub choice: [[f32; CHOICE_FEATURES.len()]; 3],
    /// f8, by scope.
    pub scope: [[f32; SCOPE_FEATURES]; 3],
    /// By relation and scope: a constant, and a factor of nearness.
    pub cluster: [[[f32; 2]; 3]; CLUSTER_FEATURES],
    /// By kind, the head's scope and the modifier's.
    pub tie: [[[f32; 3]; 3]; 2],
}

pub fn steps(nats: f32) -> i32 {
    (nats.clamp(-90.0, 90.0) * STEPS_PER_NAT) as i32
}

impl Setting {
    pub fn numbers_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        let pairs = self
            .cluster
            .as_flattened_mut()
            .as_flattened_mut()
            .iter_mut()
            .chain(self.tie.as_flattened_mut().as_flattened_mut());
        self.choice.as_flattened_mut().iter_mut().chain(self.scope.as_flattened_mut()).chain(pairs)
    }

    /// A choice's term of f9.
    #[inline]
    pub fn score(&self, choice: &Choice, scope: usize) -> f32 {
        dot(&choice.features, &self.choice[scope])
    }

    /// A mention's terms of f8, or `None` for a scope that it may not take.
    pub fn scope_scores(&self, features: &[f32; SCOPE_FEATURES]) -> [Option<f32>; 3] {
        let scores = self.scope.each_ref().map(|weights| dot(features, weights));
        let only = match self.scopes {
            Scopes::Joint => return scores.map(Some),
            Scopes::Ignored => 1,
            Scopes::First => {
                (0..3).fold(0, |best, scope| if scores[scope] > scores[best] { scope } else { best })
            }
        };
        [0, 1, 2].map(|scope| (scope == only).then_some(0.0))
    }

    /// Grounds f8 and f9. `bonus` adds to a mention's choice, or forbids it with `None`.
    pub fn ground(
        &self,
        problem: &Problem,
        program: &mut Program,
        mut bonus: impl FnMut(usize, &Choice) -> Option<f32>,
    ) {
        program.firsts.clear();
        program.choices.clear();
        for (mention, features) in problem.scopes.iter().enumerate() {
            program.firsts.push(program.choices.len() as u32);
            let scopes = self.scope_scores(features);
            for choice in &problem.choices[problem.choices_of(mention)] {
                let Some(bonus) = bonus(mention, choice) else { continue };
                let scores = [0, 1, 2].map(|scope| {
                    scopes[scope].map_or(FORBIDDEN, |f8| steps(f8 + self.score(choice, scope) + bonus))
                });
                program.choices.push(ilp::Choice { concept: choice.concept, scores });
            }
        }
        program.firsts.push(program.choices.len() as u32);
        program.cluster_pairs.clear();
        program.cluster_pairs.extend(problem.cluster_pairs.iter().filter(|_| self.clustered).map(|pair| {
            let scores =
                self.cluster[pair.relation].map(|[constant, near]| steps(constant + near * pair.nearness));
            ClusterPair { earlier: pair.earlier, later: pair.later, scores }
        }));
        program.scope_pairs.clear();
        program.scope_pairs.extend(problem.scope_ties.iter().filter(|_| self.scopes == Scopes::Joint).map(
            |tie| ScopePair {
                first: tie.head,
                second: tie.modifier,
                scores: self.tie[tie.kind as usize].map(|row| row.map(steps)),
            },
        ));
    }
}
