//! Codes unit vectors as a coarse centroid plus a product-quantised residual.

use linker_core::bundle::{CODEWORDS, NO_VECTOR, StoredTier, StoredVectors, encode};
use linker_core::vector::DIMENSIONS;
use rayon::prelude::*;
use wide::f32x8;

use super::Dense;

/// Maps components into the range of `i8`; the few that are larger get clipped.
const SCALE: f32 = 230.0;
const ITERATIONS: usize = 8;
const SAMPLES_PER_CENTROID: usize = 40;

/// Centroids in whole numbers, laid out so that eight are compared at a time.
struct Codebook {
    width: usize,
    centroids: Vec<f32>,
    /// For each eight centroids, half their squared lengths and then each component.
    blocks: Vec<f32x8>,
}

impl Codebook {
    fn new(width: usize, centroids: Vec<f32>) -> Self {
        let mut blocks = Vec::new();
        for eight in centroids.chunks_exact(8 * width) {
            let each = |value: &dyn Fn(&[f32]) -> f32| {
                f32x8::from_array(std::array::from_fn(|lane| value(&eight[lane * width..][..width])))
            };
            blocks.push(each(&|centroid| {
                centroid.iter().map(|component| component * component).sum::<f32>() / 2.0
            }));
            blocks.extend((0..width).map(|index| each(&|centroid| centroid[index])));
        }
        Self { width, centroids, blocks }
    }

    /// k-means; `size` is a multiple of 8.
    fn learn(points: &[&[f32]], width: usize, size: usize) -> Self {
        let whole = |component: f32| component.round().clamp(-127.0, 127.0);
        let mut random = fastrand::Rng::with_seed(1);
        let zero = vec![0.0; width];
        let sample: Vec<&[f32]> = (0..size * SAMPLES_PER_CENTROID)
            .map(|_| random.choice(points).copied().unwrap_or(&zero))
            .collect();
        let mut codebook = Self::new(width, sample[..size].concat().into_iter().map(whole).collect());
        for _ in 0..ITERATIONS {
            let nearest: Vec<usize> = sample.par_iter().map(|point| codebook.nearest(point)).collect();
            let (mut sums, mut counts) = (vec![0.0; size * width], vec![0.0; size]);
            for (point, centroid) in sample.iter().zip(nearest) {
                sums[centroid * width..]
                    .iter_mut()
                    .zip(*point)
                    .for_each(|(sum, component)| *sum += component);
                counts[centroid] += 1.0;
            }
            let mean = |(index, old): (usize, &f32)| {
                if counts[index / width] > 0.0 { whole(sums[index] / counts[index / width]) } else { *old }
            };
            codebook = Self::new(width, codebook.centroids.iter().enumerate().map(mean).collect());
        }
        codebook
    }

    fn nearest(&self, point: &[f32]) -> usize {
        let (mut least, mut blocks, mut block) = (f32x8::splat(f32::INFINITY), f32x8::ZERO, f32x8::ZERO);
        for eight in self.blocks.chunks_exact(1 + self.width) {
            let pairs = eight[1..].as_chunks::<2>().0.iter().zip(point.as_chunks::<2>().0);
            let (even, odd) = pairs.fold((eight[0], f32x8::ZERO), |(even, odd), (lanes, components)| {
                (even - lanes[0] * components[0], odd - lanes[1] * components[1])
            });
            let nearer = (even + odd).simd_lt(least);
            (least, blocks) = (nearer.select(even + odd, least), nearer.select(block, blocks));
            block += f32x8::ONE;
        }
        let least = least.to_array();
        let lane = (0..8).fold(0, |best, lane| if least[lane] < least[best] { lane } else { best });
        blocks.to_array()[lane] as usize * 8 + lane
    }

    fn bytes(&self) -> impl Iterator<Item = u8> {
        self.centroids.iter().map(|&component| component as i8 as u8)
    }
}

/// The section for `vectors`. Each tier is a number of rows and the subspaces that they get; the last takes the rest.
pub fn quantise(vectors: &[Dense], tiers: &[(usize, u8)]) -> Vec<u8> {
    let is_known = |vector: &Dense| vector.iter().any(|&component| component != 0.0);
    let mut residuals: Vec<Dense> =
        vectors.iter().map(|vector| vector.map(|component| component * SCALE)).collect();
    let known: Vec<&[f32]> =
        residuals.iter().filter(|vector| is_known(vector)).map(|vector| &vector[..]).collect();
    let coarse =
        Codebook::learn(&known, DIMENSIONS, (vectors.len() / 100).next_power_of_two().clamp(8, 1024));
    let centroids: Vec<u16> = (residuals.par_iter_mut())
        .map(|vector| {
            if !is_known(vector) {
                return NO_VECTOR;
            }
            let centroid = coarse.nearest(vector);
            vector
                .iter_mut()
                .zip(&coarse.centroids[centroid * DIMENSIONS..])
                .for_each(|(component, part)| *component -= part);
            centroid as u16
        })
        .collect();

    let (mut start, mut coded) = (0, Vec::new());
    for (index, &(rows, subspaces)) in tiers.iter().enumerate() {
        let end = if index + 1 == tiers.len() { vectors.len() } else { vectors.len().min(start + rows) };
        if end > start {
            coded.push((
                subspaces,
                code_tier(&residuals[start..end], &centroids[start..end], subspaces.into()),
            ));
        }
        start = end;
    }
    let tiers = coded
        .iter()
        .map(|(subspaces, (codebook, codes))| StoredTier { subspaces: *subspaces, codebook, codes })
        .collect();
    encode(&StoredVectors { centroids: &coarse.bytes().collect::<Vec<_>>(), tiers })
}

fn code_tier(residuals: &[Dense], centroids: &[u16], subspaces: usize) -> (Vec<u8>, Vec<u8>) {
    let width = DIMENSIONS / subspaces;
    let codebooks: Vec<Codebook> = (0..subspaces)
        .map(|subspace| {
            Codebook::learn(
                &residuals.iter().map(|residual| &residual[subspace * width..][..width]).collect::<Vec<_>>(),
                width,
                CODEWORDS,
            )
        })
        .collect();
    let codes = residuals.par_iter().zip(centroids).flat_map_iter(|(residual, centroid)| {
        let codewords =
            residual.chunks_exact(width).zip(&codebooks).map(|(part, codebook)| codebook.nearest(part) as u8);
        centroid.to_le_bytes().into_iter().chain(codewords)
    });
    (codebooks.iter().flat_map(Codebook::bytes).collect(), codes.collect())
}
