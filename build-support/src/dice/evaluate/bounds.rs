//! What is known of a roll's true totals, including those too rare to have a weight.

use super::norm::Norm;
use crate::dice::notation::{Condition, Successes};
use crate::distribution::polynomial::{Row, mass};
use crate::distribution::{Comparison, End, GeometricSum};

/// Stands for no bound at all.
pub(super) const INFINITY: i64 = Condition::INFINITY;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub low: i64,
    pub high: i64,
    pub norm: Norm,
}

impl Bounds {
    pub fn between(low: i64, high: i64) -> Self {
        Self::new(low.into(), high.into(), Norm::UNKNOWN)
    }

    /// `outcomes` is not empty.
    pub fn of(outcomes: &[Row]) -> Self {
        Self::between(outcomes[0].0, outcomes[outcomes.len() - 1].0)
    }

    pub fn of_explosion(sum: &GeometricSum) -> Self {
        let tries = u64::try_from(&sum.denominator / mass(&sum.stop) + 1_u32).unwrap_or(u64::MAX);
        Self::of(&sum.stop).after_any_number_of(Self::of(&sum.again), tries)
    }

    fn new(low: i128, high: i128, norm: Norm) -> Self {
        let [low, high] =
            [low, high].map(|end| end.clamp((-INFINITY).into(), INFINITY.into()) as i64);
        let furthest = low.abs().max(high.abs());
        Self {
            low,
            high,
            norm: if furthest == INFINITY { norm } else { norm.at_most(furthest as f64) },
        }
    }

    /// The only total that there can be, if there is just one.
    pub fn known(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    /// The part from `low` to `high`.
    pub fn narrowed(self, low: i64, high: i64) -> Self {
        Self::new(low.into(), high.into(), self.norm)
    }

    /// As a named roll, whose uses are not independent.
    pub fn named(self) -> Self {
        Self { norm: self.norm.named(), ..self }
    }

    pub fn is_bounded(self) -> bool {
        -INFINITY < self.low && self.high < INFINITY
    }

    pub fn negated(self) -> Self {
        Self { low: -self.high, high: -self.low, norm: self.norm }
    }

    pub fn plus(self, other: Self) -> Self {
        let add = |a: i64, b: i64, infinity: i64| {
            if a == infinity || b == infinity {
                infinity.into()
            } else {
                i128::from(a) + i128::from(b)
            }
        };
        Self::new(
            add(self.low, other.low, -INFINITY),
            add(self.high, other.high, INFINITY),
            self.norm.plus(other.norm),
        )
    }

    /// Also the bounds of a sum of as many rolls as `other` gives.
    pub fn times(self, other: Self) -> Self {
        self.corners(other, self.norm.times(other.norm), |a, b| i128::from(a) * i128::from(b))
    }

    pub fn repeated(self, count: u32) -> Self {
        self.times(Self::between(count.into(), count.into()))
    }

    /// `divisor` does not span 0.
    pub fn divided(self, divisor: Self, divide: fn(i64, i64) -> i64) -> Self {
        self.corners(divisor, self.norm, |a, b| {
            if a.abs() == INFINITY { a * b.signum() } else { divide(a, b) }.into()
        })
    }

    fn corners(self, other: Self, norm: Norm, operation: impl Fn(i64, i64) -> i128) -> Self {
        let pairs = [
            (self.low, other.low),
            (self.low, other.high),
            (self.high, other.low),
            (self.high, other.high),
        ];
        let mut corners = pairs.map(|(a, b)| operation(a, b));
        corners.sort_unstable();
        Self::new(corners[0], corners[3], norm)
    }

    pub fn abs(self) -> Self {
        Self {
            low: self.low.max(-self.high).max(0),
            high: self.high.max(-self.low),
            norm: self.norm,
        }
    }

    pub fn extreme(self, end: End, other: Self) -> Self {
        let pick = if end == End::Highest { i64::max } else { i64::min };
        Self::new(
            pick(self.low, other.low).into(),
            pick(self.high, other.high).into(),
            self.norm.plus(other.norm),
        )
    }

    /// One roll or the other.
    pub fn either(self, other: Self) -> Self {
        Self::new(
            self.low.min(other.low).into(),
            self.high.max(other.high).into(),
            self.norm.plus(other.norm),
        )
    }

    /// Either of two cases, for `of_cases` to finish.
    pub fn hull(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
            norm: self.norm.max(other.norm),
        }
    }

    /// One of `cases`, when this is their hull.
    pub fn of_cases(self, cases: u64) -> Self {
        // Their 16th powers at most add up.
        let factor = (cases as f64).sqrt().sqrt().sqrt().sqrt();
        Self::new(self.low.into(), self.high.into(), self.norm.scaled(factor))
    }

    /// One chosen from `count` rolls.
    pub fn among(self, count: u32) -> Self {
        Self::new(self.low.into(), self.high.into(), self.norm.scaled(f64::from(count)))
    }

    /// This after a run of `step`s, where each try ends the run with a chance of 1 in `tries` or more.
    fn after_any_number_of(self, step: Self, tries: u64) -> Self {
        let low = if step.low < 0 { -INFINITY } else { self.low };
        let high = if step.high > 0 { INFINITY } else { self.high };
        Self::new(low.into(), high.into(), self.norm.plus(step.norm.geometric(tries)))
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
            .fold((INFINITY, -INFINITY), |(low, high), &total| (low.min(total), high.max(total)));
        Self::between(low, high)
    }
}
