//! A solved wait.

use super::law::{Progress, fewest};
use crate::base::budget::{Budget, Exceeded};

/// The percentiles that an answer holds.
pub const ANSWER_PERCENTILES: [u32; 4] = [50, 90, 95, 99];
/// Keeps a wait that meets a percentile or a promise exactly from rounding short of it.
const SLACK: f64 = 1e-12;
/// How many more readings are paid for in advance, for a chart.
const CHART_READINGS: usize = 100;

/// How many attempts it takes.
pub struct Answer {
    /// Over all players.
    pub mean: f64,
    /// For each of [`ANSWER_PERCENTILES`], the fewest attempts by which so many players are done.
    pub percentiles: [u64; 4],
    /// All but one player in 1,000 are done by this.
    pub horizon: u64,
    /// `None` if there is no bound.
    pub longest: Option<u64>,
    /// That of being done within the question's attempts, if it has any.
    pub chance: Option<f64>,
    /// For each outcome of the question's `tally`, how many a player gets on the way, on average.
    pub tally: Vec<f64>,
    progress: Progress,
}

impl Answer {
    pub(super) fn new(
        progress: Progress,
        mean: f64,
        longest: Option<u64>,
        within: Option<u64>,
        budget: &mut Budget,
    ) -> Result<Self, Exceeded> {
        let mut percentiles = [0; 4];
        for (attempts, percentile) in percentiles.iter_mut().zip(ANSWER_PERCENTILES) {
            *attempts = fewest(f64::from(percentile) / 100.0 - SLACK, mean, |attempts| {
                progress.within(attempts, budget)
            })?;
        }
        let (horizon, spent) = (
            fewest(0.999 - SLACK, mean, |attempts| progress.within(attempts, budget))?,
            budget.spent.work,
        );
        progress.within(horizon / 2, budget)?;
        budget.pay(CHART_READINGS, budget.spent.work - spent)?;
        let chance =
            within.map(|attempts| read(&progress, longest, attempts, budget)).transpose()?;
        Ok(Self { mean, percentiles, horizon, longest, chance, tally: Vec::new(), progress })
    }

    /// The chance of being done within so many attempts. It is 1 only if that is certain.
    #[must_use]
    pub fn chance_within(&self, attempts: u64) -> f64 {
        read(&self.progress, self.longest, attempts, &mut Budget::of(u64::MAX))
            .expect("there is no limit to pass")
    }

    /// Whether its chance is at least `promise`. Only a certainty keeps a promise of 100%.
    #[must_use]
    pub fn keeps(&self, promise: f64) -> bool {
        self.chance.is_some_and(|chance| chance >= forgiven(promise))
    }

    /// The fewest attempts within which `promise` would be kept, if there are so many.
    #[must_use]
    pub fn attempts_to_keep(&self, promise: f64) -> Option<u64> {
        if promise >= 1.0 {
            return self.longest;
        }
        fewest(forgiven(promise), self.mean, |attempts| Ok(self.chance_within(attempts))).ok()
    }
}

fn forgiven(promise: f64) -> f64 {
    if promise < 1.0 { promise - SLACK * promise } else { promise }
}

fn read(
    progress: &Progress,
    longest: Option<u64>,
    attempts: u64,
    budget: &mut Budget,
) -> Result<f64, Exceeded> {
    if longest.is_some_and(|longest| longest <= attempts) {
        return Ok(1.0);
    }
    Ok(progress.within(attempts, budget)?.min(1.0 - f64::EPSILON / 2.0))
}
