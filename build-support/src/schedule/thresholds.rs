//! The chance of each attempt, which is all that a wait depends on.

use crate::base::chance::MILLION;
use crate::base::ratio::Ratio;

/// A chance of 1, as a threshold.
pub const CERTAIN: u64 = 1 << 63;

/// A chance under this counts as 0, which keeps clear of slow subnormal numbers.
pub(super) const UNREACHED: f64 = 1e-290;

/// A threshold as a chance.
#[must_use]
pub fn as_chance(threshold: u64) -> f64 {
    threshold as f64 / CERTAIN as f64
}

/// The chance of each attempt since the last success, once it is reached.
pub trait Schedule {
    /// That of `attempt`, counted from 1, in units of 2^-63.
    fn threshold(&self, attempt: u64) -> u64;

    /// The attempt from which the threshold never changes.
    fn settled(&self) -> u64;

    /// The first attempt that cannot miss.
    fn guaranteed_by(&self) -> Option<u64> {
        Some(self.settled()).filter(|&attempt| self.threshold(attempt) == CERTAIN)
    }

    /// Waits that are less likely than this add nothing to the mean.
    fn negligible(&self) -> f64 {
        UNREACHED
    }
}

/// The same threshold at every attempt.
#[derive(Clone, Copy, Debug)]
pub struct PlainSchedule(pub u64);

impl PlainSchedule {
    /// That of a chance in parts per million.
    #[must_use]
    pub fn from_ppm(ppm: u32) -> Self {
        Self(Ratio::new(ppm, MILLION).threshold())
    }
}

impl Schedule for PlainSchedule {
    fn threshold(&self, _: u64) -> u64 {
        self.0
    }

    fn settled(&self) -> u64 {
        1
    }
}

/// A threshold that starts at this step, and gains it again with each miss.
#[derive(Clone, Copy, Debug)]
pub struct PrdSchedule(pub u64);

impl Schedule for PrdSchedule {
    fn threshold(&self, attempt: u64) -> u64 {
        self.0.saturating_mul(attempt).min(CERTAIN)
    }

    fn settled(&self) -> u64 {
        if self.0 == 0 { 1 } else { CERTAIN.div_ceil(self.0) }
    }

    /// The chance only rises, so no rare wait is long enough to matter.
    fn negligible(&self) -> f64 {
        1e-20
    }
}
