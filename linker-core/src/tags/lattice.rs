//! A conditional random field over the ways to cut a run of tokens into names.

use std::ops::Range;

use crate::math;

/// A token's place in a name. The network scores the first four against `Outside`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    First,
    Inner,
    Last,
    Only,
    Outside,
}

/// A value for each [`Place`].
pub type ByPlace = [f32; 5];

/// Keeps every product within the range of `f32`.
const SCORE_LIMIT: f32 = 15.0;

/// The weights of a token's places, from its four scores.
#[inline]
pub fn place_weights(scores: [f32; 4]) -> ByPlace {
    let [first, inner, last, only] = scores.map(|score| math::exp(score.clamp(-SCORE_LIMIT, SCORE_LIMIT)));
    [first, inner, last, only, 1.0]
}

/// Between two tokens a path is either outside every name or inside one.
#[derive(Clone, Copy, Default)]
struct Between {
    outside: f32,
    inside: f32,
}

#[derive(Default)]
pub struct Lattice {
    /// Scaled so that the forward sums stay at one.
    weights: Vec<ByPlace>,
    forward: Vec<Between>,
    backward: Vec<Between>,
}

impl Lattice {
    /// Runs the forward-backward algorithm. Some path must have a positive weight.
    pub fn fill(&mut self, weights: impl Iterator<Item = ByPlace>) {
        self.weights.clear();
        self.forward.clear();
        let mut sums = Between { outside: 1.0, inside: 0.0 };
        for weights @ [first, inner, last, only, outside] in weights {
            self.forward.push(sums);
            let next_outside = sums.outside * (outside + only) + sums.inside * last;
            let next_inside = sums.outside * first + sums.inside * inner;
            let scale = 1.0 / (next_outside + next_inside);
            sums = Between { outside: next_outside * scale, inside: next_inside * scale };
            self.weights.push(weights.map(|weight| weight * scale));
        }
        let mut sums = Between { outside: 1.0 / sums.outside, inside: 0.0 };
        self.backward.resize(self.weights.len(), sums);
        for (after, [first, inner, last, only, outside]) in self.backward.iter_mut().zip(&self.weights).rev()
        {
            *after = sums;
            sums = Between {
                outside: (outside + only) * after.outside + first * after.inside,
                inside: last * after.outside + inner * after.inside,
            };
        }
    }

    /// The probability of each place for one token.
    #[inline]
    pub fn marginals(&self, token: usize) -> ByPlace {
        let (before, after) = (self.forward[token], self.backward[token]);
        let [first, inner, last, only, outside] = self.weights[token];
        [
            before.outside * first * after.inside,
            before.inside * inner * after.inside,
            before.inside * last * after.outside,
            before.outside * only * after.outside,
            before.outside * outside * after.outside,
        ]
    }

    /// Visits, by their starts, the spans whose probability of being exactly one name is above `least`.
    pub fn for_each_span(&self, least: f32, mut visit: impl FnMut(Range<usize>, f32)) {
        for start in 0..self.weights.len() {
            let mut reached = self.forward[start].outside;
            for token in start..self.weights.len() {
                let [first, inner, last, only, _] = self.weights[token];
                let (ends, goes_on) = if token == start { (only, first) } else { (last, inner) };
                let probability = reached * ends * self.backward[token].outside;
                if probability > least {
                    visit(start..token + 1, probability.min(1.0));
                }
                reached *= goes_on;
                if reached * self.backward[token].inside <= least {
                    break;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The summed weight of every way to cut these tokens.
    fn total(weights: &[ByPlace]) -> f64 {
        let Some((token, rest)) = weights.split_first() else { return 1.0 };
        let names = (1..=weights.len()).map(|end| name(&weights[..end]) * total(&weights[end..]));
        f64::from(token[Place::Outside as usize]) * total(rest) + names.sum::<f64>()
    }

    fn name(weights: &[ByPlace]) -> f64 {
        let place = |token: usize| match (token == 0, token + 1 == weights.len()) {
            (true, true) => Place::Only,
            (true, false) => Place::First,
            (false, true) => Place::Last,
            (false, false) => Place::Inner,
        };
        (0..weights.len()).map(|token| f64::from(weights[token][place(token) as usize])).product()
    }

    #[test]
    fn span_probabilities_match_enumeration() {
        let (mut random, mut lattice) = (fastrand::Rng::with_seed(4), Lattice::default());
        for round in 0..300 {
            let spread = if round % 2 == 0 { 4.0 } else { 60.0 };
            let weights: Vec<ByPlace> = (0..random.usize(1..8))
                .map(|_| place_weights([(); 4].map(|()| (random.f32() - 0.5) * spread)))
                .collect();
            lattice.fill(weights.iter().copied());
            let mut found = std::collections::HashMap::new();
            lattice.for_each_span(0.001, |span, probability| _ = found.insert(span, probability));
            for start in 0..weights.len() {
                for end in start + 1..=weights.len() {
                    let paths =
                        total(&weights[..start]) * name(&weights[start..end]) * total(&weights[end..]);
                    let found = found.get(&(start..end)).copied().unwrap_or(0.0);
                    assert!((f64::from(found) - paths / total(&weights)).abs() < 0.0011);
                }
            }
        }
    }
}
