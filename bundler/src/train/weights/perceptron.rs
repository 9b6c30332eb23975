//! Learns the weights per scope with the latent-variable voted perceptron (Fahrni & Strube, 3.1.1).
//!
//! Each step moves the weights from the MAP solution toward the MAP solution with the gold concepts fixed.
//! Both see the same Gumbel noise, which makes them samples: the weights then tend to the paper's conditional
//! likelihood, and scores keep the scale of log probabilities that confidences are read from.

use linker_core::features::{Predicate, Problem, SCOPE_FEATURES};
use linker_core::ilp::{NIL, Program, Solution, solve};
use linker_core::math::{ln, softmax};
use linker_core::model::{FORBIDDEN, Scopes, Setting, steps};
use linker_core::vector::{add, dot};
use linker_core::{Model, Passage, Scope};
use rayon::prelude::*;

use super::Gold;

const EPOCHS: usize = 2;
const RATE: f32 = 0.002;
/// Pairs are far fewer than choices.
const PAIR_RATE: f32 = 0.02;
/// The weights that are voted on are those after every so many passages.
const VOTE_EVERY: usize = 16;
/// The shares of mentions that start out local and global.
const INITIAL_SHARES: [f32; 2] = [0.3, 0.3];

pub(super) struct Instance {
    problem: Problem,
    gold: Gold,
}

pub(super) fn instances(passage: &Passage, gold: &Gold) -> Vec<Instance> {
    let problem = passage.features.problem.clone();
    let is_choice = |mention, gold| {
        problem.choices[problem.choices_of(mention)].iter().any(|choice| choice.concept == gold)
    };
    let gold = gold
        .iter()
        .enumerate()
        .map(|(mention, gold)| gold.map(|gold| if is_choice(mention, gold) { gold } else { NIL }))
        .collect();
    vec![Instance { problem, gold }]
}

/// For each of [`Model::ALL`]. All that learn get the same data and the same constants.
pub(super) fn train(instances: &[Instance], seed: u64) -> Vec<Setting> {
    let fixed = |terms: &[(Predicate, f32)]| {
        let mut setting = Setting::default();
        terms.iter().for_each(|&(predicate, weight)| {
            setting.choice.iter_mut().for_each(|weights| weights[predicate as usize] = weight)
        });
        setting
    };
    let ties = initial_scopes(instances);
    let start = Setting { cluster: [[[1.0, 0.0]; 3]; _], ..fixed(&[(Predicate::Learned, 1.0)]) };
    let cascade =
        Setting { scope: scope_classifier(instances, &ties, seed), scopes: Scopes::First, ..start.clone() };
    let joint = |clustered| {
        let observed = learn(
            Setting { scopes: Scopes::Joint, clustered, ..cascade.clone() },
            instances,
            Some(&ties),
            seed,
        );
        learn(observed, instances, None, seed)
    };
    let twice = |setting| learn(learn(setting, instances, None, seed), instances, None, seed);
    let setting = |model: &Model| match model {
        Model::FirstConcept => {
            fixed(&[(Predicate::Prior, 1.0), (Predicate::Popularity, 0.01), (Predicate::Nil, -20.0)])
        }
        Model::ScopeIgnorant => twice(start.clone()),
        Model::ScopeIgnorantClustered => twice(Setting { clustered: true, ..start.clone() }),
        Model::Pipeline => twice(cascade.clone()),
        Model::Joint => joint(false),
        Model::JointClustered => joint(true),
        Model::Star => fixed(&[(Predicate::MentionModel, 1.0), (Predicate::ContextModel, 1.0)]),
        Model::MentionOnly => fixed(&[(Predicate::MentionModel, 1.0)]),
        Model::ContextOnly => fixed(&[(Predicate::ContextModel, 1.0), (Predicate::Nil, -20.0)]),
        Model::ContextOnlyK1 => fixed(&[(Predicate::NearestContext, 1.0), (Predicate::Nil, -20.0)]),
    };
    Model::ALL.par_iter().map(setting).collect()
}

/// Each gold concept's scope by where its ties lie: more in its sentence, in both, or more elsewhere.
fn initial_scopes(instances: &[Instance]) -> Vec<Vec<Option<Scope>>> {
    let leaning = |Instance { problem, gold }: &Instance| -> Vec<Option<f32>> {
        let lean = |(mention, gold): (usize, &Option<u32>)| {
            let choice = problem.choices[problem.choices_of(mention)]
                .iter()
                .find(|choice| Some(choice.concept) == *gold && choice.concept != NIL)?;
            Some(choice.leaning())
        };
        gold.iter().enumerate().map(lean).collect()
    };
    let leanings: Vec<_> = instances.iter().map(leaning).collect();
    let mut all: Vec<f32> = leanings.iter().flatten().flatten().copied().collect();
    all.sort_unstable_by(f32::total_cmp);
    let quantile = |share: f32| all.get((all.len() as f32 * share) as usize).copied().unwrap_or(0.0);
    let (local, global) = (quantile(1.0 - INITIAL_SHARES[0]), quantile(INITIAL_SHARES[1]));
    let scope = |lean: f32| {
        if lean > local {
            Scope::Local
        } else if lean < global {
            Scope::Global
        } else {
            Scope::Intermediate
        }
    };
    leanings.into_iter().map(|leanings| leanings.into_iter().map(|lean| lean.map(scope)).collect()).collect()
}

/// f8 alone, as a logistic regression on the initial scopes: the first stage of the cascade.
fn scope_classifier(
    instances: &[Instance],
    ties: &[Vec<Option<Scope>>],
    seed: u64,
) -> [[f32; SCOPE_FEATURES]; 3] {
    let pairs =
        instances.iter().zip(ties).flat_map(|(instance, ties)| instance.problem.scopes.iter().zip(ties));
    let mut labelled: Vec<_> = pairs.filter_map(|(&features, &scope)| Some((features, scope?))).collect();
    fastrand::Rng::with_seed(seed).shuffle(&mut labelled);
    let mut weights = [[0.0; SCOPE_FEATURES]; 3];
    for (features, scope) in labelled {
        let mut errors = weights.each_ref().map(|weights| dot(&features, weights));
        softmax(&mut errors);
        errors[scope as usize] -= 1.0;
        weights.iter_mut().zip(errors).for_each(|(weights, error)| add(weights, &features, -RATE * error));
    }
    weights
}

/// `observed` holds scopes to take as known, where they are not latent yet.
fn learn(
    mut setting: Setting,
    instances: &[Instance],
    observed: Option<&[Vec<Option<Scope>>]>,
    seed: u64,
) -> Setting {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut order: Vec<usize> = (0..instances.len()).collect();
    let (mut voted, mut votes) = (setting.clone(), 0.0);
    let mut program = Program::default();
    for _ in 0..EPOCHS {
        random.shuffle(&mut order);
        for (step, &index) in order.iter().enumerate() {
            let Instance { problem, gold } = &instances[index];
            setting.ground(problem, &mut program, |_, _| Some(0.0));
            perturb(&mut program, &mut random);
            let free = solve(&program);
            for (mention, &gold) in gold.iter().enumerate() {
                let scope = observed.and_then(|observed| observed[index][mention]);
                for choice in &mut program.choices[problem.choices_of(mention)] {
                    let is_allowed = |other: Scope| {
                        gold.is_none_or(|gold| gold == choice.concept)
                            && scope.is_none_or(|scope| scope == other)
                    };
                    choice.scores = Scope::ALL.map(|other| {
                        if is_allowed(other) { choice.scores[other as usize] } else { FORBIDDEN }
                    });
                }
            }
            update(&mut setting, problem, &solve(&program), 1.0);
            update(&mut setting, problem, &free, -1.0);
            // A pair that earns nothing is never joined, and so could never recover.
            setting
                .cluster
                .as_flattened_mut()
                .as_flattened_mut()
                .iter_mut()
                .for_each(|weight| *weight = weight.max(0.01));
            if step % VOTE_EVERY == 0 {
                votes += 1.0;
                voted
                    .numbers_mut()
                    .zip(setting.numbers_mut())
                    .for_each(|(mean, weight)| *mean += (*weight - *mean) / votes);
            }
        }
    }
    voted
}

fn perturb(program: &mut Program, random: &mut fastrand::Rng) {
    for score in
        program.choices.iter_mut().flat_map(|choice| &mut choice.scores).filter(|score| **score != FORBIDDEN)
    {
        *score += steps(-ln(-ln(random.f32().clamp(1e-6, 0.999))));
    }
}

/// Adds the counts of a solution's true groundings.
fn update(setting: &mut Setting, problem: &Problem, solution: &Solution, sign: f32) {
    let scope = |mention: u32| solution.scope[mention as usize] as usize;
    for (&choice, mention) in solution.choice.iter().zip(0..) {
        add(&mut setting.choice[scope(mention)], &problem.choices[choice as usize].features, sign * RATE);
        if setting.scopes == Scopes::Joint {
            add(&mut setting.scope[scope(mention)], &problem.scopes[mention as usize], sign * RATE);
        }
    }
    for (pair, _) in problem.cluster_pairs.iter().zip(&solution.same_cluster).filter(|(_, same)| **same) {
        add(&mut setting.cluster[pair.relation][scope(pair.later)], &[1.0, pair.nearness], sign * PAIR_RATE);
    }
    for tie in problem.scope_ties.iter().filter(|_| setting.scopes == Scopes::Joint) {
        setting.tie[tie.kind as usize][scope(tie.head)][scope(tie.modifier)] += sign * RATE;
    }
}
