//! The learned non-linear scorer: one hidden layer in fixed point. Its output is the log odds of a candidate
//! against NIL, and enters the objective as the score q of one predicate, so the objective stays linear.

use wide::{f32x4, i16x8, i32x4};

/// Inputs that all mentions of a group share, and those of one mention.
pub const SHARED_INPUTS: usize = 64;
pub const MENTION_INPUTS: usize = 16;
pub const INPUTS: usize = SHARED_INPUTS + MENTION_INPUTS;
pub const HIDDEN: usize = 32;
/// Rows of [`HIDDEN`] weights: one for each input, then the biases, then the output's.
pub const NETWORK_WEIGHTS: usize = (INPUTS + 2) * HIDDEN;

const INPUT_SCALE: f32 = 256.0;
const WEIGHT_SCALE: f32 = 1024.0;
/// Inputs and weights are clipped here, so that no sum overflows.
const LIMIT: f32 = 8.0;

pub type SharedInputs = [f32; SHARED_INPUTS];
pub type MentionInputs = [f32; MENTION_INPUTS];
pub(crate) type Hidden = [i32x4; HIDDEN / 4];

pub(crate) struct Network {
    /// For each two inputs and four units, the weights of both inputs side by side.
    pairs: Vec<[i16x8; HIDDEN / 4]>,
    biases: Hidden,
    output: [f32x4; HIDDEN / 4],
}

impl Network {
    pub fn new(weights: &[f32; NETWORK_WEIGHTS]) -> Self {
        let rows = weights.as_chunks::<HIDDEN>().0;
        let fixed = |weight: f32| (weight.clamp(-LIMIT, LIMIT) * WEIGHT_SCALE) as i16;
        let pair = |two: &[[f32; HIDDEN]; 2]| {
            bytemuck::cast(std::array::from_fn::<i16, { 2 * HIDDEN }, _>(|index| {
                fixed(two[index % 2][index / 2])
            }))
        };
        Self {
            pairs: rows[..INPUTS].as_chunks().0.iter().map(pair).collect(),
            biases: bytemuck::cast(rows[INPUTS].map(|bias| i32::from(fixed(bias)) * INPUT_SCALE as i32)),
            output: bytemuck::cast(rows[INPUTS + 1].map(|weight| weight / (INPUT_SCALE * WEIGHT_SCALE))),
        }
    }

    #[inline]
    fn add(mut hidden: Hidden, inputs: &[f32], pairs: &[[i16x8; HIDDEN / 4]]) -> Hidden {
        for (&eight, pairs) in inputs.as_chunks::<8>().0.iter().zip(pairs.as_chunks::<4>().0) {
            let clipped = wide::f32x8::from_array(eight).fast_max((-LIMIT).into()).fast_min(LIMIT.into());
            let fixed: [i32; 4] = bytemuck::cast(crate::vector::to_fixed(clipped * INPUT_SCALE));
            for (two, weights) in fixed.into_iter().zip(pairs) {
                let two: i16x8 = bytemuck::cast(i32x4::splat(two));
                hidden.iter_mut().zip(weights).for_each(|(sum, &weights)| *sum += two.dot(weights));
            }
        }
        hidden
    }

    #[inline]
    pub fn share(&self, inputs: &SharedInputs) -> Hidden {
        Self::add(self.biases, inputs, &self.pairs)
    }

    #[inline]
    pub fn score(&self, shared: &Hidden, inputs: &MentionInputs) -> f32 {
        let hidden = Self::add(*shared, inputs, &self.pairs[SHARED_INPUTS / 2..]);
        let terms = hidden
            .iter()
            .zip(&self.output)
            .map(|(unit, &weight)| unit.max(i32x4::ZERO).round_float() * weight);
        terms.fold(f32x4::ZERO, |sum, term| sum + term).to_array().iter().sum()
    }
}
