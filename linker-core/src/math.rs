//! Elementary functions from IEEE operations alone: the same everywhere, and much faster than `libm`'s.

/// e^x, to a relative error of 10⁻⁴.
#[inline]
pub fn exp(x: f32) -> f32 {
    let power = (x * std::f32::consts::LOG2_E).clamp(-100.0, 100.0) + 127.0;
    let whole = power as u32;
    let rest = power - whole as f32;
    f32::from_bits(whole << 23) * (1.0 + rest * (0.695_116_8 + rest * (0.227_644_9 + rest * 0.077_067_04)))
}

/// ln x for x ≥ 0, to within 10⁻⁴.
#[inline]
pub fn ln(x: f32) -> f32 {
    let bits = x.to_bits();
    let mantissa = f32::from_bits(bits & 0x007f_ffff | 0x3f80_0000);
    let ratio = (mantissa - 1.0) / (mantissa + 1.0);
    let square = ratio * ratio;
    ((bits >> 23) as f32 - 127.0) * std::f32::consts::LN_2
        + ratio * (2.0 + square * (0.665_8 + square * 0.44))
}

#[inline]
pub fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + exp(-x))
}

#[inline]
pub fn logit(probability: f32) -> f32 {
    let probability = probability.clamp(1e-4, 1.0 - 1e-4);
    ln(probability / (1.0 - probability))
}

/// ln Σ e^score
#[inline]
pub fn log_sum_exp(scores: impl Iterator<Item = f32> + Clone) -> f32 {
    let top = scores.clone().fold(f32::MIN, f32::max);
    top + ln(scores.map(|score| exp(score - top)).sum())
}

/// Turns scores into probabilities.
pub fn softmax(scores: &mut [f32]) {
    let total = log_sum_exp(scores.iter().copied());
    scores.iter_mut().for_each(|score| *score = exp(*score - total));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agree_with_the_standard_library() {
        for x in (-2000..2000).map(|step| step as f32 / 97.0) {
            assert!((exp(x) / x.exp() - 1.0).abs() < 1e-4, "{x}");
            assert!((ln(x.exp()) - x).abs() < 1e-4, "{x}");
        }
    }
}
