//! A solved wait.

use super::law::Law;
use crate::odds::meter::{Exceeded, Meter};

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
    law: Law,
}

impl Answer {
    pub(super) fn new(
        law: Law,
        mean: f64,
        longest: Option<u64>,
        within: Option<u64>,
        meter: &mut Meter,
    ) -> Result<Self, Exceeded> {
        let mut percentiles = [0; 4];
        for (attempts, percentile) in percentiles.iter_mut().zip(ANSWER_PERCENTILES) {
            *attempts = fewest(&law, f64::from(percentile) / 100.0 - SLACK, mean, meter)?;
        }
        let (horizon, left) = (fewest(&law, 0.999 - SLACK, mean, meter)?, meter.left());
        law.within(horizon / 2, meter)?;
        meter.spend(CHART_READINGS, left - meter.left())?;
        let chance = within.map(|attempts| read(&law, longest, attempts, meter)).transpose()?;
        Ok(Self { mean, percentiles, horizon, longest, chance, law })
    }

    /// The chance of being done within so many attempts. It is 1 only if that is certain.
    #[must_use]
    pub fn chance_within(&self, attempts: u64) -> f64 {
        read(&self.law, self.longest, attempts, &mut Meter::new(u64::MAX))
            .expect("there is no limit to pass")
    }

    /// Whether its chance is at least `promise`. Only a certainty keeps a promise of 100%.
    #[must_use]
    pub fn keeps(&self, promise: f64) -> bool {
        self.chance.is_some_and(|chance| {
            chance >= promise - if promise < 1.0 { SLACK * promise } else { 0.0 }
        })
    }
}

fn read(
    law: &Law,
    longest: Option<u64>,
    attempts: u64,
    meter: &mut Meter,
) -> Result<f64, Exceeded> {
    if longest.is_some_and(|longest| longest <= attempts) {
        return Ok(1.0);
    }
    Ok(law.within(attempts, meter)?.chance.min(1.0 - f64::EPSILON / 2.0))
}

/// The fewest attempts whose chance reaches `chance`, by bisection.
pub(super) fn fewest(
    law: &Law,
    chance: f64,
    guess: f64,
    meter: &mut Meter,
) -> Result<u64, Exceeded> {
    let (mut too_few, mut enough) = (0, guess as u64 + 1);
    while law.within(enough, meter)?.chance < chance {
        (too_few, enough) =
            (enough, enough.checked_mul(2).filter(|&more| more < 1 << 62).ok_or(Exceeded::Work)?);
    }
    while too_few + 1 < enough {
        let middle = too_few.midpoint(enough);
        *if law.within(middle, meter)?.chance < chance { &mut too_few } else { &mut enough } =
            middle;
    }
    Ok(enough)
}
