//! The features of a word's key, and the hash table that gives each its row of weights.

use bytes::Bytes;
use wide::i16x8;

use crate::text::hash;

const SLOTS_PER_BUCKET: usize = 8;
const BUCKET_BYTES: usize = 2 * SLOTS_PER_BUCKET;

/// Calls `visit` with the hashes that stand in for a word with no row of its own: its ends and its length.
/// In a Han word these are its first and last characters.
#[inline]
pub fn for_each_affix(key: &str, mut visit: impl FnMut(u64)) {
    let salted = |salt: u64, part: &str| hash(part) ^ salt.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    for (start, _) in key.char_indices().rev().take(4) {
        visit(salted(1, &key[start..]));
    }
    for (start, letter) in key.char_indices().take(3).step_by(2) {
        visit(salted(2, &key[..start + letter.len_utf8()]));
    }
    visit(salted(3 + key.chars().take(12).count() as u64, ""));
}

/// Maps hashes to slots, in place. A slot holds a 16-bit fingerprint, or zero if it is free.
pub struct FeatureTable(Bytes);

impl FeatureTable {
    pub(super) fn new(fingerprints: Bytes) -> Self {
        Self(fingerprints)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub fn slots(&self) -> usize {
        self.0.len() / BUCKET_BYTES * SLOTS_PER_BUCKET
    }

    #[inline]
    fn locate(feature: u64, buckets: usize) -> (usize, u16) {
        ((((feature >> 32) * buckets as u64) >> 32) as usize, (feature as u16).max(1))
    }

    #[inline]
    pub fn find(&self, feature: u64) -> Option<usize> {
        let buckets = self.0.as_chunks::<BUCKET_BYTES>().0;
        let (bucket, fingerprint) = Self::locate(feature, buckets.len());
        let held: i16x8 = bytemuck::cast(*buckets.get(bucket)?);
        let matches = held.simd_eq(i16x8::splat(fingerprint as i16)).to_bitmask();
        (matches != 0).then(|| bucket * SLOTS_PER_BUCKET + matches.trailing_zeros() as usize)
    }

    /// Takes features by falling worth; one whose bucket is full is left out.
    #[cfg(feature = "write")]
    pub fn build(features: impl IntoIterator<Item = u64>, slots: usize) -> Self {
        let mut buckets = vec![[0_u16; SLOTS_PER_BUCKET]; slots.div_ceil(SLOTS_PER_BUCKET).max(1)];
        for feature in features {
            let (bucket, fingerprint) = Self::locate(feature, buckets.len());
            if let Some(slot) = buckets[bucket].iter_mut().find(|held| [0, fingerprint].contains(held)) {
                *slot = fingerprint;
            }
        }
        Self(buckets.as_flattened().iter().flat_map(|fingerprint| fingerprint.to_le_bytes()).collect())
    }
}
