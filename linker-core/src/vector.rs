//! Fixed-point embeddings. Integer SIMD gives the same sums on every machine.

use wide::{f32x8, i16x8, i32x4, i32x8};

pub const DIMENSIONS: usize = 64;
const LANES: usize = DIMENSIONS / 8;
/// The length of a unit vector.
const UNIT: f32 = 2048.0;

/// Of two lists of features or weights, whose length is a multiple of 8.
#[inline]
pub fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let lanes = a.as_chunks().0.iter().zip(b.as_chunks().0);
    let sums = lanes.fold(f32x8::ZERO, |sum, (&a, &b)| sum + f32x8::from_array(a) * f32x8::from_array(b));
    total(sums)
}

/// Adds `factor` times `terms` to `sums`.
#[inline]
pub fn add<const N: usize>(sums: &mut [f32; N], terms: &[f32; N], factor: f32) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += factor * term);
}

/// In a fixed order, which a platform's own reduction does not promise.
#[inline]
fn total(sums: f32x8) -> f32 {
    let [low, high]: [wide::f32x4; 2] = bytemuck::cast(sums);
    let [a, b, c, d] = (low + high).to_array();
    (a + b) + (c + d)
}

/// Adding 1.5 × 2²³ leaves a small number, rounded, in the low bits, which is faster than converting it.
const ROUNDER: f32 = 12_582_912.0;

/// Rounds numbers that fit an `i16`.
#[inline]
pub(crate) fn to_fixed(lanes: f32x8) -> i16x8 {
    let bits: i32x8 = bytemuck::cast(lanes + ROUNDER);
    i16x8::from_i32x8_saturate(bits - i32x8::splat(ROUNDER.to_bits() as i32))
}

/// A unit vector, or zero where nothing is known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vector([i16x8; LANES]);

impl Vector {
    pub const ZERO: Self = Self([i16x8::ZERO; LANES]);

    /// The direction of the sum of two vectors of `i8` components.
    #[inline]
    pub fn from_parts(first: &[u8; DIMENSIONS], second: &[u8; DIMENSIONS]) -> Self {
        let mut sum = Self::ZERO;
        let parts = first.as_chunks::<16>().0.iter().zip(second.as_chunks::<16>().0);
        for (lanes, (&first, &second)) in sum.0.as_chunks_mut::<2>().0.iter_mut().zip(parts) {
            // Even and odd components go to different lanes; their order does not matter to a dot product.
            let [first, second]: [i16x8; 2] = [first, second].map(bytemuck::cast);
            lanes[0] = ((first << 8_i32) >> 8_i32) + ((second << 8_i32) >> 8_i32);
            lanes[1] = (first >> 8_i32) + (second >> 8_i32);
        }
        // Components grow by 2^6 first, so that the Q15 factor is below 1 for any length above 32.
        let length = (sum.dot(&sum) as f32).sqrt().max(1.0);
        let factor = i16x8::splat((UNIT * 512.0 / length) as i16);
        Self(sum.0.map(|lanes| (lanes << 6_i32).mul_scale_round(factor)))
    }

    #[inline]
    fn dot(&self, other: &Self) -> i32 {
        self.0.iter().zip(&other.0).fold(i32x4::ZERO, |sum, (a, b)| sum + a.dot(*b)).reduce_add()
    }

    #[inline]
    pub fn cosine(&self, other: &Self) -> f32 {
        self.dot(other) as f32 / (UNIT * UNIT)
    }
}

/// Weights are rounded to this many steps. Those of one sum may come to 16,000.
const WEIGHT_STEPS: f32 = 64.0;

/// A weighted sum of vectors: of each eight components, the even ones and the odd ones.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sum([[i32x4; 2]; LANES]);

impl Sum {
    #[inline]
    pub fn add(&mut self, vector: &Vector, weight: f32) {
        let weight = i32::from((weight * WEIGHT_STEPS) as i16 as u16);
        let [even, odd]: [i16x8; 2] = [weight, weight << 16].map(|pair| bytemuck::cast(i32x4::splat(pair)));
        for (sums, &lanes) in self.0.iter_mut().zip(&vector.0) {
            *sums = [sums[0] + lanes.dot(even), sums[1] + lanes.dot(odd)];
        }
    }

    /// The direction, and the length in units of one vector.
    #[inline]
    pub fn direction(&self) -> (Vector, f32) {
        let floats = |sums: &[i32x4; 2]| bytemuck::cast::<_, i32x8>(*sums).round_float();
        let squares = self.0.iter().map(floats).fold(f32x8::ZERO, |sum, lanes| sum + lanes * lanes);
        let length = total(squares).sqrt() / UNIT;
        if length < 1.0 {
            return (Vector::ZERO, 0.0);
        }
        let mut vector = Vector::ZERO;
        for (lanes, sums) in vector.0.iter_mut().zip(&self.0) {
            let [even, odd]: [i32x4; 2] = bytemuck::cast(floats(sums) * (1.0 / length) + ROUNDER);
            *lanes = bytemuck::cast(even & i32x4::splat(0xffff) | odd << 16_i32);
        }
        (vector, length / WEIGHT_STEPS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cosines_match_floating_point() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..100 {
            let [a, b]: [[i8; DIMENSIONS]; 2] = [(); 2].map(|()| std::array::from_fn(|_| random.i8(-60..60)));
            let dot =
                |a: &[i8], b: &[i8]| a.iter().zip(b).map(|(&a, &b)| f32::from(a) * f32::from(b)).sum::<f32>();
            let expected = dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt();
            let [a, b] = [a, b].map(|vector| Vector::from_parts(&bytemuck::cast(vector), &[0; DIMENSIONS]));
            let mut sum = Sum::default();
            sum.add(&a, 3.0);
            let (direction, length) = sum.direction();
            assert!((direction.cosine(&b) - expected).abs() < 0.01 && (length - 3.0).abs() < 0.01);
        }
    }
}
