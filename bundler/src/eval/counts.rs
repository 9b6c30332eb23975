//! Precision and recall from their sums.

use std::iter::Sum;
use std::ops::Add;

/// In percent; 0 of nothing.
pub fn percent(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { 100.0 * part / whole } else { 0.0 }
}

/// The share of `true`, in percent, unless there is nothing to count.
pub fn share(flags: impl IntoIterator<Item = bool>) -> Option<f64> {
    let (hits, all) =
        flags.into_iter().fold((0.0, 0.0), |(hits, all), flag| (hits + f64::from(flag), all + 1.0));
    (all > 0.0).then(|| percent(hits, all))
}

/// The numerators differ only for B³, which credits each side apart.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Counts {
    pub precise: f64,
    pub made: f64,
    pub recalled: f64,
    pub wanted: f64,
}

impl Counts {
    pub fn new(right: usize, spurious: usize, missed: usize) -> Self {
        let (made, wanted) = ((right + spurious) as f64, (right + missed) as f64);
        Self { precise: right as f64, made, recalled: right as f64, wanted }
    }

    pub fn precision(self) -> f64 {
        percent(self.precise, self.made)
    }

    pub fn recall(self) -> f64 {
        percent(self.recalled, self.wanted)
    }

    pub fn f1(self) -> f64 {
        let (precision, recall) = (self.precision(), self.recall());
        if precision + recall > 0.0 { 2.0 * precision * recall / (precision + recall) } else { 0.0 }
    }

    pub fn figures(self) -> [f64; 3] {
        [self.precision(), self.recall(), self.f1()]
    }
}

impl Add for Counts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            precise: self.precise + other.precise,
            made: self.made + other.made,
            recalled: self.recalled + other.recalled,
            wanted: self.wanted + other.wanted,
        }
    }
}

impl Sum for Counts {
    fn sum<I: Iterator<Item = Self>>(counts: I) -> Self {
        counts.fold(Self::default(), Add::add)
    }
}
