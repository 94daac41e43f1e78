//! How long a curve makes a player wait. It uses only IEEE arithmetic, so every machine agrees.

use super::{CERTAIN, Curve, PityTable};
use crate::base::budget::Budget;
use crate::diagnostic::Refusal;

/// The percentiles of a wait that are reported.
pub const WAIT_PERCENTILES: [u32; 3] = [50, 95, 99];
/// A chance under this counts as 0, which keeps clear of slow subnormal numbers.
const UNREACHED: f64 = 1e-290;
/// How many attempts are paid for at a time, and one attempt in units of work. That also covers the
/// walk that `bands` makes for a report.
const BATCH: u64 = 1024;
const ATTEMPT_WORK: u64 = 16;

/// The waits from `first` to `last` attempts.
#[derive(Clone, Debug)]
pub struct Band {
    /// Counted from 1.
    pub first: u64,
    /// Included.
    pub last: u64,
    /// The chance of attempt `last` once it is reached, in units of 2^-63.
    pub threshold: u64,
    /// Of all waits.
    pub share: f64,
    /// The share of waits that are `last` or shorter.
    pub within: f64,
}

impl Band {
    /// The threshold, as a chance.
    #[must_use]
    pub fn chance(&self) -> f64 {
        as_chance(self.threshold)
    }

    /// Such as `7` or `1-10`.
    #[must_use]
    pub fn label(&self) -> String {
        if self.first == self.last {
            self.first.to_string()
        } else {
            format!("{}-{}", self.first, self.last)
        }
    }
}

fn as_chance(threshold: u64) -> f64 {
    threshold as f64 / CERTAIN as f64
}

/// The chance of a success within `attempts` at a steady `hit`, by doubling. Unlike a power of
/// 1 − `hit`, it stays accurate when that is tiny.
fn success_within(mut hit: f64, mut attempts: u64) -> f64 {
    let mut success = 0.0;
    while attempts > 0 {
        if attempts % 2 == 1 {
            success += hit * (1.0 - success);
        }
        hit *= 2.0 - hit;
        attempts /= 2;
    }
    success
}

/// The fewest attempts at a steady `hit` that take `reach` down to `rest`.
fn attempts_to_fall(hit: f64, reach: f64, rest: f64) -> u64 {
    let too_few = (0..64).rev().fold(0, |too_few: u64, bit| {
        let more = too_few | 1 << bit;
        if reach * (1.0 - success_within(hit, more)) > rest { more } else { too_few }
    });
    too_few.saturating_add(1)
}

pub(super) fn summarise(
    keys: String,
    curve: Curve,
    hard: Option<u32>,
    budget: &mut Budget,
) -> Result<PityTable, Refusal> {
    // The slack keeps a wait that meets a percentile exactly from rounding past it.
    let [a, b, c] = WAIT_PERCENTILES.map(|percentile| 1.0 - f64::from(percentile) / 100.0 + 1e-12);
    let (rests, mut waits, mut found) = ([a, b, c, 1e-4], [0; 4], 0);
    let (mut reach, mut mean, mut square, mut attempt) = (1.0, 0.0, 0.0, 1);
    let settled = curve.settled();
    while attempt < settled && reach > 0.0 {
        if attempt % BATCH == 1 {
            budget.spend(ATTEMPT_WORK * BATCH.min(settled - attempt))?;
        }
        mean += reach;
        square += reach * (2 * attempt - 1) as f64;
        reach *= as_chance(CERTAIN - curve.threshold(attempt));
        reach = if reach < UNREACHED { 0.0 } else { reach };
        while found < 4 && reach <= rests[found] {
            waits[found] = attempt;
            found += 1;
        }
        attempt += 1;
    }
    // From here the wait is geometric.
    let hit = as_chance(curve.threshold(settled));
    mean += reach / hit;
    square += reach * ((2 * settled - 1) as f64 / hit + 2.0 * (1.0 - hit) / (hit * hit));
    for (wait, rest) in waits.iter_mut().zip(rests).skip(found) {
        *wait = attempts_to_fall(hit, reach, rest).saturating_add(settled - 1);
    }
    let certain = curve.listed.iter().position(|&threshold| threshold == CERTAIN);
    Ok(PityTable {
        keys,
        guaranteed_by: certain.map(|index| index as u32 + 1).or(curve.hard),
        hard_cap: hard.map(|hard| (hard, if curve.hard == Some(hard) { reach } else { 0.0 })),
        curve,
        mean,
        sd: (square - mean * mean).max(0.0).sqrt(),
        percentiles: [waits[0], waits[1], waits[2]],
        horizon: waits[3],
    })
}

impl PityTable {
    /// At most `max_bands`, which is 3 or more. They are equally wide, up to the guaranteed attempt,
    /// which has one of its own. If that is far past nearly every wait, one band spans the gap. With
    /// no guarantee, they leave out one wait in 10,000 at most.
    #[must_use]
    pub fn bands(&self, max_bands: u64) -> Vec<Band> {
        let guarantee = self.guaranteed_by.map(u64::from);
        let (end, width) = match guarantee {
            Some(last) if last <= max_bands => (last - 1, 1),
            Some(last) if last / 2 <= self.horizon => {
                (last - 1, (last - 1).div_ceil(max_bands - 1))
            }
            _ => {
                let end = self
                    .horizon
                    .max(self.curve.listed.len() as u64 + 1)
                    .min(guarantee.map_or(u64::MAX, |last| last - 1));
                (end, end.div_ceil(max_bands - 2))
            }
        };
        let even = (1..=end.div_ceil(width)).map(|band| band.saturating_mul(width).min(end));
        let mut lasts: Vec<u64> =
            even.chain(guarantee.into_iter().flat_map(|last| [last - 1, last])).collect();
        lasts.dedup();
        lasts.retain(|&last| last > 0);

        let (settled, mut reach, mut within, mut done) = (self.curve.settled(), 1.0, 0.0, 0_u64);
        let band = |last: u64| {
            let (first, mut share) = (done + 1, 0.0);
            while done < last.min(settled - 1) && reach >= UNREACHED {
                done += 1;
                let threshold = self.curve.threshold(done);
                share += reach * as_chance(threshold);
                reach *= as_chance(CERTAIN - threshold);
            }
            let threshold = self.curve.threshold(last);
            if reach >= UNREACHED {
                let steady = success_within(as_chance(threshold), last - done);
                (share, reach) = (share + reach * steady, reach * (1.0 - steady));
            }
            (done, within) = (last, within + share);
            // Each is the more accurate where it is the smaller.
            let within = if guarantee == Some(last) {
                1.0
            } else if within < 0.5 {
                within
            } else {
                (1.0 - reach).min(1.0 - f64::EPSILON)
            };
            Band { first, last, threshold, share, within }
        };
        lasts.into_iter().map(band).collect()
    }
}
