//! The share of waits in each range of attempts.

use super::steady::success_within;
use super::thresholds::{CERTAIN, Schedule, UNREACHED, as_chance};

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

/// The bands that end at each of `lasts`, which rise. The first starts at attempt 1.
pub fn bands(schedule: &dyn Schedule, lasts: impl IntoIterator<Item = u64>) -> Vec<Band> {
    let (settled, guarantee) = (schedule.settled(), schedule.guaranteed_by());
    let (mut reach, mut within, mut done) = (1.0, 0.0, 0_u64);
    let band = |last: u64| {
        let (first, threshold, mut share) = (done.saturating_add(1), schedule.threshold(last), 0.0);
        if guarantee.is_some_and(|guarantee| guarantee <= last) {
            let share = std::mem::take(&mut reach);
            done = last;
            return Band { first, last, threshold, share, within: 1.0 };
        }
        while done < last.min(settled - 1) && reach >= UNREACHED {
            done += 1;
            let threshold = schedule.threshold(done);
            share += reach * as_chance(threshold);
            reach *= as_chance(CERTAIN - threshold);
        }
        if reach >= UNREACHED {
            let steady = success_within(as_chance(threshold), last - done);
            (share, reach) = (share + reach * steady, reach * (1.0 - steady));
        } else {
            reach = 0.0;
        }
        (done, within) = (last, within + share);
        // Each is the more accurate where it is the smaller.
        let within = if within < 0.5 { within } else { (1.0 - reach).min(1.0 - f64::EPSILON) };
        Band { first, last, threshold, share, within }
    };
    lasts.into_iter().map(band).collect()
}
