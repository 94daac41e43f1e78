//! A solved curve.

use super::curve::Curve;
use crate::base::budget::Budget;
use crate::diagnostic::Refusal;
use crate::schedule::{Band, Wait, bands};

/// One attempt, in units of work. That also covers the walk that `bands` makes for a report.
const ATTEMPT_WORK: u64 = 16;

/// A curve, and what a player would notice of it.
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
    /// The attempts from one success to the next.
    pub wait: Wait,
}

impl PityTable {
    pub(super) fn new(
        keys: String,
        curve: Curve,
        hard: Option<u32>,
        budget: &mut Budget,
    ) -> Result<Self, Refusal> {
        let wait = Wait::paid(&curve, |attempts| budget.spend(ATTEMPT_WORK * attempts))?;
        let share = |hard| if curve.hard == Some(hard) { wait.settled_share } else { 0.0 };
        Ok(Self {
            keys,
            guaranteed_by: wait.longest.map(|attempt| attempt as u32),
            hard_cap: hard.map(|hard| (hard, share(hard))),
            curve,
            wait,
        })
    }

    /// The curve that stays at `threshold`. `None` if that is 0, or past a certainty.
    #[must_use]
    pub fn steady(threshold: u64) -> Option<Self> {
        (1..=crate::schedule::CERTAIN).contains(&threshold).then_some(())?;
        let curve = Curve::new(Vec::new(), threshold, 0, 2, None)?;
        Self::new(String::new(), curve, None, &mut Budget::full()).ok()
    }

    /// Successes per attempt, in the long run.
    #[must_use]
    pub fn rate(&self) -> f64 {
        1.0 / self.wait.mean
    }

    /// Its waits, as [`Wait::band_ends`] groups them. They cover each attempt that was listed.
    #[must_use]
    pub fn bands(&self, max_bands: u64) -> Vec<Band> {
        bands(&self.curve, self.wait.band_ends(max_bands, self.curve.listed.len() as u64 + 1))
    }
}
