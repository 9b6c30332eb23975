//! Fixed-point layers. Integer SIMD gives the same sums on every machine.

use wide::{i16x8, i32x4, i32x8};

use super::layout::{ACTIVATION_BITS, LayerWeights, WEIGHT_BITS};

/// A linear layer with `8 * VECTORS` outputs.
pub(super) struct Layer<const VECTORS: usize> {
    /// For each pair of inputs, their weights interleaved, so that one `dot` serves four outputs.
    weights: Vec<[[i16x8; 2]; VECTORS]>,
    biases: [[i32x4; 2]; VECTORS],
}

impl<const VECTORS: usize> Layer<VECTORS> {
    pub fn new(layer: &LayerWeights, inputs: usize) -> Option<Self> {
        let outputs = 8 * VECTORS;
        if layer.weights.len() != inputs * outputs || layer.biases.len() != outputs {
            return None;
        }
        fn by_quads<T, const N: usize>(make: impl Fn(usize) -> T) -> [[T; 2]; N] {
            std::array::from_fn(|vector| [make(8 * vector), make(8 * vector + 4)])
        }
        let weights = layer.weights.chunks_exact(2 * outputs).map(|pair| {
            by_quads(|first| {
                i16x8::from_array(std::array::from_fn(|lane| pair[lane % 2 * outputs + first + lane / 2]))
            })
        });
        let bias = |output: usize| i32::from(layer.biases[output]) << WEIGHT_BITS | 1 << (WEIGHT_BITS - 1);
        let biases = by_quads(|first| i32x4::from_array(std::array::from_fn(|lane| bias(first + lane))));
        Some(Self { weights: weights.collect(), biases })
    }

    /// The input is the parts, one after another.
    #[inline]
    pub fn apply<const PARTS: usize>(&self, parts: [&[i16x8]; PARTS]) -> [i16x8; VECTORS] {
        let mut sums = self.biases;
        let mut weights = self.weights.as_slice();
        for part in parts {
            for (&vector, rows) in part.iter().zip(weights.as_chunks::<4>().0) {
                for (pair, row) in bytemuck::cast::<_, [i32; 4]>(vector).into_iter().zip(rows) {
                    let pair: i16x8 = bytemuck::cast(i32x4::splat(pair));
                    for (sum, weights) in sums.as_flattened_mut().iter_mut().zip(row.as_flattened()) {
                        *sum += pair.dot(*weights);
                    }
                }
            }
            weights = &weights[4 * part.len()..];
        }
        sums.map(|[low, high]| {
            i16x8::from_i32x8_saturate(bytemuck::cast::<_, i32x8>([low >> WEIGHT_BITS, high >> WEIGHT_BITS]))
        })
    }
}

/// A rectified hidden layer, then a linear one.
pub(super) struct Head<const HIDDEN: usize, const OUTPUT: usize>(Layer<HIDDEN>, Layer<OUTPUT>);

impl<const HIDDEN: usize, const OUTPUT: usize> Head<HIDDEN, OUTPUT> {
    pub fn new([hidden, output]: &[LayerWeights; 2], inputs: usize) -> Option<Self> {
        Some(Self(Layer::new(hidden, inputs)?, Layer::new(output, 8 * HIDDEN)?))
    }

    #[inline]
    pub fn apply(&self, parts: [&[i16x8]; 2]) -> [i16x8; OUTPUT] {
        self.1.apply([&self.0.apply(parts).map(|lanes| lanes.max(i16x8::ZERO))])
    }
}

#[inline]
pub(super) fn lanes(vectors: &[i16x8]) -> &[i16] {
    bytemuck::cast_slice(vectors)
}

#[inline]
pub(super) fn to_float(activation: i16) -> f32 {
    f32::from(activation) / (1 << ACTIVATION_BITS) as f32
}

#[inline]
pub(super) const fn to_fixed(value: f32) -> i16 {
    (value * (1 << ACTIVATION_BITS) as f32) as i16
}

/// The index of the first greatest of at most 16 scores.
#[inline(always)]
pub(super) fn best(scores: &[i16]) -> usize {
    let mut padded = [i16::MIN; 16];
    padded[..scores.len()].copy_from_slice(scores);
    let [low, high]: [i16x8; 2] = bytemuck::cast(padded);
    let top = i16x8::splat(low.max(high).reduce_max());
    (low.simd_eq(top).to_bitmask() | high.simd_eq(top).to_bitmask() << 8).trailing_zeros() as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_layer_matches_the_plain_product() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut draw = |count: usize| (0..count).map(|_| random.i16(-700..700)).collect::<Vec<_>>();
        let (weights, input) = (LayerWeights { weights: draw(24 * 16), biases: draw(16) }, draw(24));
        let vectors: Vec<i16x8> = input.as_chunks().0.iter().map(|&lanes| i16x8::from_array(lanes)).collect();
        let found = Layer::<2>::new(&weights, 24).unwrap().apply([&vectors[..1], &vectors[1..]]);
        for (output, &found) in lanes(&found).iter().enumerate() {
            let terms = input.iter().zip(weights.weights[output..].iter().step_by(16));
            let sum: f32 = terms.map(|(&input, &weight)| f32::from(input) * f32::from(weight)).sum();
            let expected = sum / (1 << WEIGHT_BITS) as f32 + f32::from(weights.biases[output]);
            assert!((f32::from(found) - expected).abs() <= 0.51, "{found} {expected}");
        }
    }
}
