//! A solved wait.

use super::law::Law;
use super::passage::Passage;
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
    law: Law,
}

impl Answer {
    pub(super) fn new(
        Passage { law, mean, longest, tally, .. }: Passage,
        within: Option<u64>,
        budget: &mut Budget,
    ) -> Result<Self, Exceeded> {
        let mut percentiles = [0; 4];
        for (attempts, percentile) in percentiles.iter_mut().zip(ANSWER_PERCENTILES) {
            *attempts = law.fewest(f64::from(percentile) / 100.0 - SLACK, mean, budget)?;
        }
        let (horizon, spent) = (law.fewest(0.999 - SLACK, mean, budget)?, budget.spent.work);
        law.within(horizon / 2, budget)?;
        budget.pay(CHART_READINGS, budget.spent.work - spent)?;
        let chance = within.map(|attempts| read(&law, longest, attempts, budget)).transpose()?;
        Ok(Self { mean, percentiles, horizon, longest, chance, tally, law })
    }

    /// The chance of being done within so many attempts. It is 1 only if that is certain.
    #[must_use]
    pub fn chance_within(&self, attempts: u64) -> f64 {
        read(&self.law, self.longest, attempts, &mut Budget::of(u64::MAX))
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
        let fewest = self.law.fewest(forgiven(promise), self.mean, &mut Budget::of(u64::MAX)).ok();
        fewest.into_iter().chain(self.longest).min()
    }
}

fn forgiven(promise: f64) -> f64 {
    if promise < 1.0 { promise - SLACK * promise } else { promise }
}

fn read(
    law: &Law,
    longest: Option<u64>,
    attempts: u64,
    budget: &mut Budget,
) -> Result<f64, Exceeded> {
    if longest.is_some_and(|longest| longest <= attempts) {
        return Ok(1.0);
    }
    Ok(law.within(attempts, budget)?.min(1.0 - f64::EPSILON / 2.0))
}
