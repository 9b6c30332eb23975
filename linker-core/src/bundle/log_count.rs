use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

const STEPS_PER_NAT: f32 = 4.0;

/// A count in one byte, to within about 12%. Coarse steps keep the sections compressible.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct LogCount(pub u8);

static COUNTS: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|step| libm::expf(step.min(100) as f32 / STEPS_PER_NAT) - 1.0));

impl LogCount {
    pub fn new(count: f32) -> Self {
        Self((libm::logf(1.0 + count) * STEPS_PER_NAT + 0.5) as u8)
    }

    /// ln(1 + count)
    #[inline]
    pub fn ln(self) -> f32 {
        f32::from(self.0) / STEPS_PER_NAT
    }

    #[inline]
    pub fn count(self) -> f32 {
        COUNTS[usize::from(self.0)]
    }
}
