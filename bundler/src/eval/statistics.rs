//! Significance and calibration.

use std::f64::consts::FRAC_2_PI;

const BINS: usize = 10;

/// The two-sided p-value of a paired t-test on which items two systems get right.
pub fn paired_t_test(one: &[bool], other: &[bool]) -> f64 {
    let differences = one.iter().zip(other).map(|(&one, &other)| f64::from(one) - f64::from(other));
    let (count, sum) = (one.len() as f64, differences.clone().sum::<f64>());
    if sum == 0.0 || one.len() < 2 {
        return 1.0;
    }
    let variance =
        differences.map(|difference| (difference - sum / count).powi(2)).sum::<f64>() / (count - 1.0);
    1.0 - central_mass((sum / (variance * count).sqrt()).abs(), one.len() - 1)
}

/// P(|T| < t) under Student's distribution, by its finite series in the cosine.
fn central_mass(t: f64, freedom: usize) -> f64 {
    let angle = (t / (freedom as f64).sqrt()).atan();
    let (sine, cosine) = angle.sin_cos();
    let is_odd = freedom % 2 == 1;
    let (mut term, mut series) = (if is_odd { cosine } else { 1.0 }, 0.0);
    for power in (freedom % 2..freedom - 1).step_by(2) {
        series += term;
        term *= cosine * cosine * (power + 1) as f64 / (power + 2) as f64;
    }
    (if is_odd { FRAC_2_PI * (angle + sine * series) } else { sine * series }).min(1.0)
}

/// Expected calibration error: the gap between confidence and accuracy in each bin, weighted by its links.
pub fn calibration_error(links: &[(f32, bool)]) -> f64 {
    let mut gaps = [0.0; BINS];
    for &(confidence, is_right) in links {
        let bin = ((confidence * BINS as f32) as usize).min(BINS - 1);
        gaps[bin] += f64::from(is_right) - f64::from(confidence);
    }
    gaps.iter().map(|gap| gap.abs()).sum::<f64>() / links.len().max(1) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn critical_values_of_t_leave_five_percent() {
        for (freedom, t) in [(1, 12.706), (2, 4.303), (5, 2.571), (30, 2.042), (100_001, 1.960)] {
            assert!((central_mass(t, freedom) - 0.95).abs() < 1e-4, "{freedom}");
        }
    }

    #[test]
    fn only_disagreements_are_significant() {
        let better = [true, true, true, true];
        assert_eq!(paired_t_test(&better, &better), 1.0);
        // t = 3 with three degrees of freedom.
        assert!((paired_t_test(&better, &[true, false, false, false]) - 0.0577).abs() < 1e-4);
        assert!(paired_t_test(&better, &[false; 4]) < 1e-9);
    }

    #[test]
    fn errors_of_opposite_sign_in_two_bins_do_not_cancel() {
        assert!((calibration_error(&[(0.25, true), (0.75, false)]) - 0.75).abs() < 1e-9);
        assert_eq!(calibration_error(&[(0.5, true), (0.5, false), (1.0, true)]), 0.0);
    }
}
