//! Pity curves: from their keys to thresholds and a summary.

mod curve;
mod keys;
mod rate;
mod waits;

pub use curve::{CERTAIN, Curve};
pub use keys::{Setting, read};
pub use waits::{Band, WAIT_PERCENTILES};

/// A curve, and what a player would notice of it. A wait is the attempts up to a success.
#[derive(Clone, Debug)]
pub struct PityTable {
    /// Its keys, as they were written, but with no quotes.
    pub keys: String,
    /// Each attempt's threshold.
    pub curve: Curve,
    /// The first attempt that cannot miss.
    pub guaranteed_by: Option<u32>,
    /// The written `hard`, and the share of waits that reach it.
    pub hard_cap: Option<(u32, f64)>,
    /// The mean wait.
    pub mean: f64,
    /// The wait's standard deviation.
    pub sd: f64,
    /// For each of [`WAIT_PERCENTILES`], the shortest wait that so many are within.
    pub percentiles: [u64; 3],
    /// All but one wait in 10,000 are within this.
    horizon: u64,
}

impl PityTable {
    /// Successes per attempt, in the long run.
    #[must_use]
    pub fn rate(&self) -> f64 {
        1.0 / self.mean
    }
}
