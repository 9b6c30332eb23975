//! Embeddings, stored as a coarse centroid plus a product-quantised residual.

use bytes::Bytes;
use serde::{Deserialize, Serialize};

use super::{Bundle, decode, touch};
use crate::Error;
use crate::vector::{DIMENSIONS, Vector};

pub const ENTITY_VECTORS_SECTION: &str = "entity-vectors";
pub const WORD_VECTORS_SECTION: &str = "word-vectors";
/// The codewords of each subspace.
pub const CODEWORDS: usize = 256;
/// The centroid index of a row that has no vector.
pub const NO_VECTOR: u16 = u16::MAX;

/// The section. Components are `i8`, on one scale.
#[derive(Serialize, Deserialize)]
pub struct StoredVectors<'a> {
    pub centroids: &'a [u8],
    /// Consecutive rows; better-known ones get longer codes.
    #[serde(borrow)]
    pub tiers: Vec<StoredTier<'a>>,
}

#[derive(Serialize, Deserialize)]
pub struct StoredTier<'a> {
    /// 8 or 16.
    pub subspaces: u8,
    /// By subspace, then by codeword.
    pub codebook: &'a [u8],
    /// For each row, a little-endian `u16` centroid index and one codeword a subspace.
    pub codes: &'a [u8],
}

struct Tier {
    rows: usize,
    subspaces: usize,
    codebook: Bytes,
    codes: Bytes,
}

pub struct Vectors {
    centroids: Bytes,
    tiers: Vec<Tier>,
}

impl Vectors {
    pub fn open(bundle: &Bundle, name: &str) -> Result<Self, Error> {
        let section = bundle.section(name)?;
        let stored: StoredVectors = decode(name, section)?;
        let tier = |tier: &StoredTier| {
            let subspaces = usize::from(tier.subspaces);
            if !matches!(subspaces, 8 | 16) || tier.codebook.len() != CODEWORDS * DIMENSIONS {
                return Err(Error::damaged(name, "a codebook has the wrong shape"));
            }
            let (codebook, codes) = (section.slice_ref(tier.codebook), section.slice_ref(tier.codes));
            Ok(Tier { rows: codes.len() / (2 + subspaces), subspaces, codebook, codes })
        };
        Ok(Self {
            centroids: section.slice_ref(stored.centroids),
            tiers: stored.tiers.iter().map(tier).collect::<Result<_, _>>()?,
        })
    }

    #[inline]
    fn code(&self, row: u32) -> Option<(&Tier, &[u8])> {
        let mut row = row as usize;
        for tier in &self.tiers {
            if row < tier.rows {
                return Some((tier, &tier.codes[row * (2 + tier.subspaces)..][..2 + tier.subspaces]));
            }
            row -= tier.rows;
        }
        None
    }

    /// Brings rows that are about to be read into the cache together.
    #[inline]
    pub fn prepare(&self, rows: impl Iterator<Item = u32>) {
        touch(rows.map(|row| self.code(row)?.1.first()));
    }

    /// The unit vector of a row; zero if it has none.
    #[inline]
    pub fn get(&self, row: u32) -> Vector {
        self.code(row).map_or(Vector::ZERO, |(tier, code)| self.decode(tier, code))
    }

    fn decode(&self, tier: &Tier, code: &[u8]) -> Vector {
        let index = usize::from(u16::from_le_bytes([code[0], code[1]]));
        let Some(centroid) = self.centroids.as_chunks().0.get(index) else { return Vector::ZERO };
        let residual = match tier.subspaces {
            8 => residual::<8, { DIMENSIONS / 8 }>(&tier.codebook, &code[2..]),
            _ => residual::<16, { DIMENSIONS / 16 }>(&tier.codebook, &code[2..]),
        };
        Vector::from_parts(centroid, &residual)
    }
}

/// With every size known, the codewords are gathered in registers.
#[inline(always)]
fn residual<const SUBSPACES: usize, const WIDTH: usize>(codebook: &[u8], code: &[u8]) -> [u8; DIMENSIONS] {
    let subspaces = &codebook.as_chunks::<WIDTH>().0.as_chunks::<CODEWORDS>().0[..SUBSPACES];
    let code = &code[..SUBSPACES];
    let parts: [[u8; WIDTH]; SUBSPACES] =
        std::array::from_fn(|subspace| subspaces[subspace][usize::from(code[subspace])]);
    bytemuck::pod_read_unaligned(parts.as_flattened())
}
