//! What is known of a roll's true totals, including those too rare to have a weight.

use super::dist::Row;
use crate::notation::{Comparison, Condition, End, Successes};

/// Stands for no bound at all.
pub(super) const ENDLESS: i64 = Condition::ENDLESS;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub low: i64,
    pub high: i64,
    /// At least (E|X|¹⁶)^(1/16). It limits what the unweighed totals can add to the moments.
    pub size: f64,
}

impl Bounds {
    pub fn between(low: i64, high: i64) -> Self {
        Self::new(low.into(), high.into(), f64::MAX)
    }

    /// `rows` is not empty.
    pub fn of(rows: &[Row]) -> Self {
        Self::between(rows[0].0, rows[rows.len() - 1].0)
    }

    fn new(low: i128, high: i128, size: f64) -> Self {
        let [low, high] =
            [low, high].map(|end| end.clamp((-ENDLESS).into(), ENDLESS.into()) as i64);
        let furthest = low.abs().max(high.abs());
        let size = size.min(if furthest == ENDLESS { f64::MAX } else { furthest as f64 });
        Self { low, high, size }
    }

    pub fn is_bounded(self) -> bool {
        -ENDLESS < self.low && self.high < ENDLESS
    }

    pub fn negated(self) -> Self {
        Self { low: -self.high, high: -self.low, size: self.size }
    }

    pub fn plus(self, other: Self) -> Self {
        let add = |a: i64, b: i64, endless: i64| {
            if a == endless || b == endless {
                endless.into()
            } else {
                i128::from(a) + i128::from(b)
            }
        };
        Self::new(
            add(self.low, other.low, -ENDLESS),
            add(self.high, other.high, ENDLESS),
            self.size + other.size,
        )
    }

    /// Also the bounds of a sum of as many rolls as `other` gives.
    pub fn times(self, other: Self) -> Self {
        self.corners(other, self.size * other.size, |a, b| i128::from(a) * i128::from(b))
    }

    pub fn repeated(self, count: u32) -> Self {
        self.times(Self::between(count.into(), count.into()))
    }

    /// `divisor` does not span 0.
    pub fn divided(self, divisor: Self, divide: fn(i64, i64) -> i64) -> Self {
        self.corners(divisor, self.size, |a, b| {
            if a.abs() == ENDLESS { a * b.signum() } else { divide(a, b) }.into()
        })
    }

    fn corners(self, other: Self, size: f64, operation: impl Fn(i64, i64) -> i128) -> Self {
        let pairs = [
            (self.low, other.low),
            (self.low, other.high),
            (self.high, other.low),
            (self.high, other.high),
        ];
        let mut corners = pairs.map(|(a, b)| operation(a, b));
        corners.sort_unstable();
        Self::new(corners[0], corners[3], size)
    }

    pub fn abs(self) -> Self {
        Self {
            low: self.low.max(-self.high).max(0),
            high: self.high.max(-self.low),
            size: self.size,
        }
    }

    pub fn extreme(self, end: End, other: Self) -> Self {
        let pick = if end == End::Highest { i64::max } else { i64::min };
        Self::new(
            pick(self.low, other.low).into(),
            pick(self.high, other.high).into(),
            self.size + other.size,
        )
    }

    /// One roll or the other.
    pub fn either(self, other: Self) -> Self {
        Self::new(
            self.low.min(other.low).into(),
            self.high.max(other.high).into(),
            self.size + other.size,
        )
    }

    /// One chosen from `count` rolls.
    pub fn among(self, count: u32) -> Self {
        Self::new(self.low.into(), self.high.into(), self.size * f64::from(count))
    }

    /// This after a run of `step`s, where each try ends the run with a chance of 1 in `tries` or more.
    pub fn after_any_number_of(self, step: Self, tries: u32) -> Self {
        let low = if step.low < 0 { -ENDLESS } else { self.low };
        let high = if step.high > 0 { ENDLESS } else { self.high };
        // A geometric count N has E[N¹⁶] ≤ 16!·tries¹⁶, and 16! < 7¹⁶.
        Self::new(low.into(), high.into(), self.size + step.size * 7.0 * f64::from(tries))
    }

    pub fn compared(self, comparison: Comparison, other: Self) -> Self {
        let gap = self.plus(other.negated());
        let samples = [gap.low, gap.high, 0.max(gap.low).min(gap.high)];
        Self::spanning(&samples.map(|gap| comparison.holds(gap, 0).into()))
    }

    pub fn scored(self, successes: Successes) -> Self {
        let mut samples = vec![self.low, self.high];
        for Condition { low, high } in successes.failure.into_iter().chain([successes.success]) {
            samples.extend([low - 1, low, high, high + 1]);
        }
        for sample in &mut samples {
            *sample = successes.score((*sample).max(self.low).min(self.high));
        }
        Self::spanning(&samples)
    }

    fn spanning(totals: &[i64]) -> Self {
        let (low, high) = totals
            .iter()
            .fold((ENDLESS, -ENDLESS), |(low, high), &total| (low.min(total), high.max(total)));
        Self::between(low, high)
    }
}
