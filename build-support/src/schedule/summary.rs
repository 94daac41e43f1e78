//! A wait in a few figures. The order of the mean's `f64` operations is part of the contract, since
//! a curve's rate is written into generated code.

use std::convert::Infallible;

use super::steady::attempts_to_fall;
use super::thresholds::{CERTAIN, Schedule, as_chance};

/// The percentiles of a wait that are reported.
pub const WAIT_PERCENTILES: [u32; 3] = [50, 95, 99];
/// How many attempts are paid for at a time.
const BATCH: u64 = 1024;

/// The attempts from one success to the next.
#[derive(Clone, Debug)]
pub struct Wait {
    /// Its mean.
    pub mean: f64,
    /// Its standard deviation.
    pub sd: f64,
    /// For each of [`WAIT_PERCENTILES`], the shortest wait that so many are within.
    pub percentiles: [u64; 3],
    /// `None` if there is no limit.
    pub longest: Option<u64>,
    /// All but one wait in 10,000 are within this.
    pub horizon: u64,
    /// The share of waits that reach the attempt at which the chance settles.
    pub settled_share: f64,
}

impl Wait {
    /// `None` if it may never end.
    pub fn of(schedule: &(impl Schedule + ?Sized)) -> Option<Self> {
        (schedule.threshold(schedule.settled()) > 0).then(|| {
            let Ok(wait) = Self::paid(schedule, |_| Ok::<_, Infallible>(()));
            wait
        })
    }

    /// Calls `pay` with each batch of attempts, before it walks them. The chance must settle above 0.
    pub(crate) fn paid<E>(
        schedule: &(impl Schedule + ?Sized),
        mut pay: impl FnMut(u64) -> Result<(), E>,
    ) -> Result<Self, E> {
        // The slack keeps a wait that meets a percentile exactly from rounding past it.
        let [a, b, c] =
            WAIT_PERCENTILES.map(|percentile| 1.0 - f64::from(percentile) / 100.0 + 1e-12);
        let (rests, mut waits, mut found) = ([a, b, c, 1e-4], [0; 4], 0);
        let (mut reach, mut mean, mut square, mut attempt) = (1.0, 0.0, 0.0, 1);
        let (settled, negligible) = (schedule.settled(), schedule.negligible());
        while attempt < settled && reach > 0.0 {
            if attempt % BATCH == 1 {
                pay(BATCH.min(settled - attempt))?;
            }
            mean += reach;
            square += reach * (2 * attempt - 1) as f64;
            reach *= as_chance(CERTAIN - schedule.threshold(attempt));
            reach = if reach < negligible { 0.0 } else { reach };
            while found < 4 && reach <= rests[found] {
                waits[found] = attempt;
                found += 1;
            }
            attempt += 1;
        }
        // From here the wait is geometric.
        let hit = as_chance(schedule.threshold(settled));
        mean += reach / hit;
        square += reach * ((2 * settled - 1) as f64 / hit + 2.0 * (1.0 - hit) / (hit * hit));
        for (wait, rest) in waits.iter_mut().zip(rests).skip(found) {
            *wait = attempts_to_fall(hit, reach, rest).saturating_add(settled - 1);
        }
        Ok(Self {
            mean,
            sd: (square - mean * mean).max(0.0).sqrt(),
            percentiles: [waits[0], waits[1], waits[2]],
            longest: schedule.guaranteed_by(),
            horizon: waits[3],
            settled_share: reach,
        })
    }

    /// Where to end each of at most `max_bands` bands, which is 3 or more. They are equally wide, up to
    /// the guaranteed attempt, which has one of its own. If that is far past nearly every wait, one
    /// band spans the gap. With no guarantee, they leave out one wait in 10,000 at most. They reach
    /// attempt `notable` in any case.
    #[must_use]
    pub fn band_ends(&self, max_bands: u64, notable: u64) -> Vec<u64> {
        let guarantee = self.longest;
        let (end, width) = match guarantee {
            Some(last) if last <= max_bands => (last - 1, 1),
            Some(last) if last / 2 <= self.horizon => {
                (last - 1, (last - 1).div_ceil(max_bands - 1))
            }
            _ => {
                let end =
                    self.horizon.max(notable).min(guarantee.map_or(u64::MAX, |last| last - 1));
                (end, end.div_ceil(max_bands - 2))
            }
        };
        let even = (1..=end.div_ceil(width)).map(|band| band.saturating_mul(width).min(end));
        let mut lasts: Vec<u64> =
            even.chain(guarantee.into_iter().flat_map(|last| [last - 1, last])).collect();
        lasts.dedup();
        lasts.retain(|&last| last > 0);
        lasts
    }
}
