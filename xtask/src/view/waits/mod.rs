//! How many attempts a success takes, under a PRD, a quota and plain chance.

mod quota;

use prd_tables::Chance;
use prd_tables_build::__tool::{Band, CERTAIN, WAIT_PERCENTILES};

const MAX_BANDS: u64 = 100;

pub struct Summary {
    pub mean: f64,
    pub sd: f64,
    pub percentiles: [u64; 3],
    /// `None` if there is no limit.
    pub longest: Option<u64>,
}

pub struct Waits {
    /// They cover every attempt up to the PRD's guaranteed one. All but the last are `width` wide.
    pub bands: Vec<Band>,
    pub width: u64,
    /// The share of waits in each band, under plain chance and under a quota.
    pub plain_shares: Vec<f64>,
    pub quota_shares: Vec<f64>,
    chance: Chance,
    quota_survival: Vec<f64>,
}

impl Waits {
    /// `None` at 0%, where the wait never ends.
    pub fn of(chance: Chance) -> Option<Self> {
        let guaranteed_by = chance.guaranteed_by()?;
        // A PRD's wait is under four times its mean in all but a few cases in a million.
        let width = if guaranteed_by <= MAX_BANDS {
            1
        } else {
            4_000_000_u64.div_ceil(u64::from(chance.ppm()) * MAX_BANDS)
        };
        let count = guaranteed_by.min(MAX_BANDS);
        let last = |band| if band == count { guaranteed_by } else { band * width };
        let ranges: Vec<(u64, u64)> =
            (1..=count).map(|band| ((band - 1) * width + 1, last(band))).collect();
        let quota_survival = quota::survival(chance.ppm());
        let mut within = 0.0;
        let bands =
            ranges.iter().zip(prd_shares(&ranges, chance)).map(|(&(first, last), share)| {
                within += share;
                Band { first, last, threshold: threshold(chance, last), share, within }
            });
        Some(Self {
            bands: bands.collect(),
            width,
            plain_shares: shares(&ranges, under_plain(chance)),
            quota_shares: shares(&ranges, under_quota(&quota_survival)),
            chance,
            quota_survival,
        })
    }

    pub fn prd(&self) -> Summary {
        summary(under_prd(self.chance), self.chance.guaranteed_by())
    }

    pub fn plain(&self) -> Summary {
        summary(under_plain(self.chance), (self.chance.ppm() == 1_000_000).then_some(1))
    }

    pub fn quota(&self) -> Summary {
        summary(under_quota(&self.quota_survival), Some(self.quota_survival.len() as u64 - 1))
    }
}

fn threshold(chance: Chance, attempt: u64) -> u64 {
    chance.step().saturating_mul(attempt).min(CERTAIN)
}

/// The chance of each attempt, once it is reached.
fn under_prd(chance: Chance) -> impl Fn(u64) -> f64 {
    move |attempt| threshold(chance, attempt) as f64 / CERTAIN as f64
}

fn under_plain(chance: Chance) -> impl Fn(u64) -> f64 {
    move |_| f64::from(chance.ppm()) / 1e6
}

fn under_quota(survival: &[f64]) -> impl Fn(u64) -> f64 {
    |attempt| match survival.get(attempt as usize) {
        Some(over) => 1.0 - over / survival[attempt as usize - 1],
        None => 1.0,
    }
}

/// Waits this unlikely add nothing that an `f64` sum would keep.
const UNREACHED: f64 = 1e-20;

pub fn prd_shares(ranges: &[(u64, u64)], chance: Chance) -> Vec<f64> {
    shares(ranges, under_prd(chance))
}

/// The share of waits in each range of attempts. They follow on from attempt 1.
fn shares(ranges: &[(u64, u64)], chance: impl Fn(u64) -> f64) -> Vec<f64> {
    // The chance of having missed every attempt so far.
    let mut reach = 1.0;
    let share = |&(first, last): &(u64, u64)| {
        let before = reach;
        for attempt in first..=last {
            reach *= 1.0 - chance(attempt);
            if reach <= before * UNREACHED {
                break;
            }
        }
        before - reach
    };
    ranges.iter().map(share).collect()
}

fn summary(chance: impl Fn(u64) -> f64, longest: Option<u64>) -> Summary {
    let (mut reach, mut mean, mut square, mut attempt) = (1.0, 0.0, 0.0, 0);
    let mut percentiles = [0; 3];
    while reach > UNREACHED {
        attempt += 1;
        mean += reach;
        square += reach * (2 * attempt - 1) as f64;
        for (wait, percentile) in percentiles.iter_mut().zip(WAIT_PERCENTILES) {
            // The slack keeps a wait that meets a percentile exactly from rounding past it.
            *wait += u64::from(reach > 1.0 - f64::from(percentile) / 100.0 + 1e-12);
        }
        reach *= 1.0 - chance(attempt);
    }
    Summary { mean, sd: (square - mean * mean).max(0.0).sqrt(), percentiles, longest }
}

/// The most misses in a row, in words.
pub fn longest_drought(chance: Chance) -> String {
    longest_wait(chance.guaranteed_by().map(|attempt| attempt - 1))
}

/// A threshold as a fraction in lowest terms.
pub fn fraction(threshold: u64) -> String {
    match threshold.trailing_zeros() {
        63.. => (threshold >> 63).to_string(),
        twos => format!("{}/{}", threshold >> twos, CERTAIN >> twos),
    }
}

pub fn longest_wait(guaranteed_by: Option<impl ToString>) -> String {
    guaranteed_by.map_or("endless".to_owned(), |attempt| attempt.to_string())
}
