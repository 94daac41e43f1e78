//! The stationary distribution of a counter's misses, for warm starts and changes of chance.
//!
//! Each count of misses owns an interval of integers as long as its weight, the chance of reaching
//! it. Replays depend on every bit of these results. `docs/porting.md` specifies them.

use crate::split_mix::SplitMix;
use crate::uniform::scale;
use crate::units::CERTAIN;

/// The count of a counter that has been running for ever. 0 at 0%.
pub(crate) const fn draw(step: u64, bits: u64) -> u64 {
    if step == 0 {
        return 0;
    }
    let point = scale(SplitMix::new(bits).next(), Interval::first(step).total());
    Interval::first(step).owner(point)
}

/// The count at `new_step` that is as deep into its drought as `misses` is at `old_step`.
pub(crate) const fn carry(old_step: u64, misses: u64, new_step: u64, bits: u64) -> u64 {
    if old_step == 0 || new_step == 0 {
        return draw(new_step, bits);
    }
    let mut old = Interval::first(old_step);
    while old.misses < misses && old.weight > 0 {
        old = old.next();
    }
    let old_total = old.total();
    let point = if old.weight == 0 {
        old_total - 1
    } else {
        old.start + scale(SplitMix::new(bits).next(), old.weight)
    };
    let new = Interval::first(new_step);
    match (point as u128 * new.total() as u128).checked_div(old_total as u128) {
        Some(point) => new.owner(point as u64),
        None => 0,
    }
}

#[derive(Clone, Copy)]
struct Interval {
    step: u64,
    misses: u64,
    start: u64,
    weight: u64,
    /// The chance of the attempt before, in units of 2^-63.
    threshold: u64,
}

impl Interval {
    const fn first(step: u64) -> Self {
        Self {
            step,
            misses: 0,
            start: 0,
            // The weights sum to 2^43 / p, which fits even at 1 ppm.
            weight: 1 << 43,
            threshold: 0,
        }
    }

    /// Only for an interval with weight, whose threshold is below 2^63.
    #[inline]
    const fn next(self) -> Self {
        let threshold = self.threshold + self.step;
        Self {
            step: self.step,
            misses: self.misses + 1,
            start: self.start + self.weight,
            weight: scale(CERTAIN.saturating_sub(threshold) * 2, self.weight),
            threshold,
        }
    }

    const fn total(mut self) -> u64 {
        while self.weight > 0 {
            self = self.next();
        }
        self.start
    }

    /// `point` is below the total.
    const fn owner(mut self, point: u64) -> u64 {
        while point >= self.start + self.weight {
            self = self.next();
        }
        self.misses
    }
}
