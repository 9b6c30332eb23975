use serde::{Deserialize, Serialize};

/// A negative log probability in one byte. Sums are taken in integers, so they are the same everywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Cost(pub(super) u8);

impl Cost {
    pub const NEVER: Self = Self(u8::MAX);
    pub const STEPS_PER_NAT: u32 = 8;

    pub const fn nats(nats: u8) -> Self {
        Self(nats * Self::STEPS_PER_NAT as u8)
    }

    pub fn of_probability(probability: f64) -> Self {
        Self((0.5 - libm::log(probability) * f64::from(Self::STEPS_PER_NAT)) as u8)
    }

    /// The cost as a term of a sum.
    #[inline]
    pub const fn wide(self) -> u32 {
        if self.0 == u8::MAX { 1 << 16 } else { self.0 as u32 }
    }
}
