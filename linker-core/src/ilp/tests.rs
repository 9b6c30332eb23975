use fastrand::Rng;
use microlp::ComparisonOp::{Eq, Le};
use microlp::{OptimizationDirection, Problem, Variable};

use super::*;

/// Makes the sweep give up at once, so that microlp has to find the optimum.
const ONLY_MICROLP: Limits = Limits { states: 1, mentions: 99, nodes: 1 << 20, rounds: 99 };

/// Mixes weak and strong, kind and hostile pairs, and scores so coarse that ties are common.
fn random_program(rng: &mut Rng, mentions: u32) -> Program {
    let mut program = Program { firsts: vec![0], ..Program::default() };
    let [own, shared, by_scope] = [(); 3].map(|()| [1, 3, 1000, 400_000][rng.usize(..4)]);
    let lowest = if rng.bool() { 0 } else { -shared };
    let around = |rng: &mut Rng, low: i32, high: i32, noise: i32| {
        let middle = rng.i32(low..=high);
        [(); 3].map(|()| (middle + rng.i32(-noise..=noise)).max(low))
    };
    for later in 0..mentions {
        let mut concepts = [0, 1, 2, NIL];
        rng.shuffle(&mut concepts);
        for &concept in &concepts[..rng.usize(1..=4)] {
            program.choices.push(Choice { concept, scores: around(rng, -own, own, by_scope.min(own)) });
        }
        program.firsts.push(program.choices.len() as u32);
        let mut antecedents: Vec<u32> = (later.saturating_sub(12)..later).collect();
        rng.shuffle(&mut antecedents);
        for &earlier in antecedents.iter().take(rng.usize(..=3)) {
            let scores = around(rng, lowest, shared, by_scope.min(shared));
            program.cluster_pairs.push(ClusterPair { earlier, later, scores });
        }
        let second = rng.u32(..mentions);
        if second != later && rng.u8(..3) == 0 {
            let scores = [(); 3].map(|()| around(rng, -shared, shared, shared));
            program.scope_pairs.push(ScopePair { first: later, second, scores });
        }
    }
    program
}

/// Checks the hard constraints, and gives the objective.
fn checked_objective(program: &Program, solution: &Solution) -> i64 {
    let scope = |mention: u32| solution.scope[mention as usize] as usize;
    let chosen = |mention: u32| program.choices[solution.choice[mention as usize] as usize];
    let mut concepts = Vec::new();
    let mut total = 0;
    for mention in 0..program.mentions() as u32 {
        assert!(program.choices_of(mention).contains(&solution.choice[mention as usize]));
        let cluster = solution.cluster[mention as usize] as usize;
        if cluster == concepts.len() {
            concepts.push(chosen(mention).concept);
        }
        assert_eq!(concepts[cluster], chosen(mention).concept, "a cluster has one concept");
        total += i64::from(chosen(mention).scores[scope(mention)]);
    }
    for (pair, &same) in program.cluster_pairs.iter().zip(&solution.same_cluster) {
        assert_eq!(same, solution.cluster[pair.earlier as usize] == solution.cluster[pair.later as usize]);
        total += if same { i64::from(pair.scores[scope(pair.later)]) } else { 0 };
    }
    total
        + program
            .scope_pairs
            .iter()
            .map(|p| i64::from(p.scores[scope(p.first)][scope(p.second)]))
            .sum::<i64>()
}

/// Tries every concept, scope and cluster for the next mention.
fn brute_force(program: &Program, done: &mut Vec<(u32, usize, usize)>) -> i64 {
    let mention = done.len() as u32;
    if done.len() == program.mentions() {
        let of = |mention: u32| done[mention as usize];
        let joined = program.cluster_pairs.iter().filter(|pair| of(pair.earlier).2 == of(pair.later).2);
        let scopes = program.scope_pairs.iter().map(|pair| pair.scores[of(pair.first).1][of(pair.second).1]);
        return joined.map(|pair| pair.scores[of(pair.later).1]).chain(scopes).map(i64::from).sum();
    }
    let mut best = i64::MIN;
    for choice in program.choices_of(mention).map(|index| program.choices[index as usize]) {
        for cluster in 0..=done.len() {
            if done.get(cluster).is_some_and(|first| first.2 != cluster || first.0 != choice.concept) {
                continue;
            }
            for scope in 0..3 {
                done.push((choice.concept, scope, cluster));
                best = best.max(i64::from(choice.scores[scope]) + brute_force(program, done));
                done.pop();
            }
        }
    }
    best
}

/// Table 1 of the paper formula by formula, with every transitivity constraint and no shortcut.
fn literal_optimum(program: &Program) -> i64 {
    let mut problem = Problem::new(OptimizationDirection::Maximize);
    let sum = |variables: &[Variable]| variables.iter().map(|&v| (v, 1.0)).collect::<Vec<_>>();
    let conjunction = |problem: &mut Problem, score: i32, one: Variable, other: Variable| {
        let both = problem.add_binary_var(score.into());
        problem.add_constraint([(both, 1.0), (one, -1.0)], Le, 0.0); // f4
        problem.add_constraint([(both, 1.0), (other, -1.0)], Le, 0.0); // f5
        problem.add_constraint([(one, 1.0), (other, 1.0), (both, -1.0)], Le, 1.0); // f6
        both
    };
    let count = program.mentions();
    let (mut has_scope, mut has_concept) = (Vec::new(), Vec::new());
    for mention in 0..count as u32 {
        let choices = program.choices_of(mention).map(|index| program.choices[index as usize]);
        // In the paper NIL is the lack of a concept, so its scores are those of f8.
        let nil = choices.clone().find(|choice| choice.concept == NIL);
        let f8 = nil.map_or([0; 3], |nil| nil.scores);
        let scopes = f8.map(|score| problem.add_binary_var(score.into()));
        problem.add_constraint(sum(&scopes), Eq, 1.0); // f3
        let concepts = [(); 3].map(|()| problem.add_binary_var(0.0));
        problem.add_constraint(sum(&concepts), if nil.is_some() { Le } else { Eq }, 1.0); // f1
        let mut relations = Vec::new();
        for (&has, concept) in concepts.iter().zip(0..) {
            let choice = choices.clone().find(|choice| choice.concept == concept);
            let f9 = choice.iter().flat_map(|choice| (0..3).map(|s| (choice.scores[s] - f8[s], scopes[s])));
            let own: Vec<_> = f9.map(|(score, scope)| conjunction(&mut problem, score, has, scope)).collect();
            problem.add_constraint([sum(&own), vec![(has, -1.0)]].concat(), Eq, 0.0); // f7
            relations.extend(own);
        }
        problem.add_constraint(sum(&relations), Le, 1.0); // f2
        has_scope.push(scopes);
        has_concept.push(concepts);
    }
    let below: Vec<Vec<_>> =
        (0..count).map(|m| (0..m).map(|_| problem.add_binary_var(0.0)).collect()).collect();
    let same = |m: usize, n: usize| below[m.max(n)][m.min(n)];
    for (m, n) in (0..count).flat_map(|m| (0..count).map(move |n| (m, n))).filter(|(m, n)| m != n) {
        for (one, other) in has_concept[m].into_iter().zip(has_concept[n]) {
            problem.add_constraint([(same(m, n), 1.0), (one, 1.0), (other, -1.0)], Le, 1.0);
        }
        for l in (0..m).filter(|&l| l != n) {
            problem.add_constraint([(same(l, n), 1.0), (same(n, m), 1.0), (same(l, m), -1.0)], Le, 1.0);
        }
    }
    for pair in &program.cluster_pairs {
        for (score, scope) in pair.scores.into_iter().zip(has_scope[pair.later as usize]) {
            conjunction(&mut problem, score, same(pair.earlier as usize, pair.later as usize), scope);
        }
    }
    for pair in &program.scope_pairs {
        for (row, first) in pair.scores.into_iter().zip(has_scope[pair.first as usize]) {
            for (score, second) in row.into_iter().zip(has_scope[pair.second as usize]) {
                conjunction(&mut problem, score, first, second);
            }
        }
    }
    problem.solve().unwrap().solution().unwrap().objective().round() as i64
}

#[test]
fn equals_brute_force() {
    for seed in 0..1500 {
        let program = random_program(&mut Rng::with_seed(seed), seed as u32 % 6);
        let expected = brute_force(&program, &mut Vec::new());
        assert_eq!(checked_objective(&program, &solve(&program)), expected, "seed {seed}");
        assert_eq!(
            checked_objective(&program, &solve_within(&program, ONLY_MICROLP)),
            expected,
            "seed {seed}"
        );
    }
}

#[test]
fn equals_the_literal_program() {
    for seed in 0..150 {
        let program = random_program(&mut Rng::with_seed(seed), 1 + seed as u32 % 6);
        assert_eq!(checked_objective(&program, &solve(&program)), literal_optimum(&program), "seed {seed}");
    }
}

#[test]
fn the_sweep_and_microlp_agree_where_brute_force_is_too_slow() {
    let only_sweep = Limits { states: usize::MAX, mentions: 0, ..LIMITS };
    for seed in 0..200 {
        let program = random_program(&mut Rng::with_seed(seed), 9);
        let [swept, branched] = [only_sweep, ONLY_MICROLP].map(|limits| solve_within(&program, limits));
        assert_eq!(
            checked_objective(&program, &swept),
            checked_objective(&program, &branched),
            "seed {seed}"
        );
    }
}

#[test]
fn hard_constraints_hold_at_every_limit() {
    let starved = Limits { states: 1, mentions: 40, nodes: 0, rounds: 1 };
    let mut misses = 0;
    for seed in 0..60 {
        let program = random_program(&mut Rng::with_seed(seed), 5 + seed as u32);
        let [limited, usual] = [starved, LIMITS].map(|limits| solve_within(&program, limits));
        misses += u32::from(checked_objective(&program, &limited) < checked_objective(&program, &usual));
    }
    assert!(misses > 0, "the limits were never hit");
}

#[test]
fn the_order_of_choices_does_not_break_ties() {
    let outcome = |program: &Program| {
        let solution = solve(program);
        let concepts: Vec<_> = solution.choice.iter().map(|&c| program.choices[c as usize].concept).collect();
        (concepts, solution.scope, solution.cluster)
    };
    for seed in 0..500 {
        let mut program = random_program(&mut Rng::with_seed(seed), 6);
        let before = outcome(&program);
        for ends in program.firsts.windows(2) {
            program.choices[ends[0] as usize..ends[1] as usize].reverse();
        }
        assert_eq!(outcome(&program), before, "seed {seed}");
    }
}

#[test]
fn one_sure_mention_carries_ten_thousand_repeats() {
    let mut program = Program { firsts: vec![0], ..Program::default() };
    for later in 0..10_000u32 {
        let lead = if later == 7000 { 1_000_000 } else { later as i32 % 2 * 20 - 11 };
        program.choices.extend([(5, 0), (9, lead)].map(|(concept, s)| Choice { concept, scores: [s; 3] }));
        program.firsts.push(program.choices.len() as u32);
        let pair = |earlier| ClusterPair { earlier, later, scores: [5000; 3] };
        program.cluster_pairs.extend((later.saturating_sub(3)..later).map(pair));
    }
    let solution = solve(&program);
    assert!(solution.choice.iter().all(|&choice| program.choices[choice as usize].concept == 9));
    assert!(solution.cluster.iter().all(|&cluster| cluster == 0));
}
