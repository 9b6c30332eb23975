//! The one matrix product that training needs. Its sums have the same order with or without AVX2.

/// The product works in tiles of this many rows and columns.
pub const TILE_ROWS: usize = 4;
const TILE_COLUMNS: usize = 16;

/// A matrix whose element (row, column) is `values[row * row_step + column * column_step]`.
#[derive(Clone, Copy)]
pub struct Strided<'a> {
    pub values: &'a [f32],
    pub row_step: usize,
    pub column_step: usize,
}

/// A matrix with its rows one after another.
#[derive(Clone, Copy)]
pub struct Packed<'a> {
    pub values: &'a [f32],
    pub columns: usize,
}

/// Adds `rows` rows of `left × right` to `out`, whose rows start `out_step` apart and may overlap.
pub fn add_product(out: &mut [f32], out_step: usize, rows: usize, left: Strided, right: Packed) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn wide_tiles(out: &mut [f32], out_step: usize, rows: usize, left: Strided, right: Packed) {
            tiles(out, out_step, rows, left, right);
        }
        // SAFETY: the processor has AVX2, as just checked.
        return unsafe { wide_tiles(out, out_step, rows, left, right) };
    }
    tiles(out, out_step, rows, left, right);
}

#[inline(always)]
fn tiles(out: &mut [f32], out_step: usize, rows: usize, left: Strided, right: Packed) {
    for row in (0..rows).step_by(TILE_ROWS) {
        for column in (0..right.columns).step_by(TILE_COLUMNS) {
            let mut sums = [[0.0; TILE_COLUMNS]; TILE_ROWS];
            let mut at = row * left.row_step;
            for right_row in right.values.chunks_exact(right.columns) {
                let factors = &right_row[column..column + TILE_COLUMNS];
                for (offset, sums) in sums.iter_mut().enumerate() {
                    let value = left.values[at + offset * left.row_step];
                    for lane in 0..TILE_COLUMNS {
                        sums[lane] += value * factors[lane];
                    }
                }
                at += left.column_step;
            }
            for (offset, sums) in sums.iter().enumerate() {
                add(&mut out[(row + offset) * out_step + column..][..TILE_COLUMNS], sums);
            }
        }
    }
}

#[inline(always)]
pub fn add(sums: &mut [f32], terms: &[f32]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
}
