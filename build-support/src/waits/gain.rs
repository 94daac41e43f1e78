//! The weights of a wait's chain.
//!
//! A state counts each thing that is wanted, but for the one with the largest count. That one, or a total,
//! is carried along in the weights, so a million coins do not take a million states.

use super::series::{NEGLIGIBLE, Series};
use crate::base::budget::{Budget, Exceeded, admit};
use crate::odds::chain::Weight;
use crate::odds::count::Counted;

/// A chance for each gain, up to a goal. A plain `f64` is one whose goal is 0.
pub(super) trait Gain: Weight {
    /// Following one step, in units of work.
    const WORK: u64;

    /// Of a row that gives `count` towards `goal`.
    fn of(count: Counted<'_>, goal: u64) -> Result<Self, Exceeded>;
    fn total(&self) -> f64;
    /// The chances of no gain, and of any.
    fn split(&self) -> (f64, f64);
    /// The same with another chance of no gain.
    fn with_idle(self, idle: f64) -> Self;
    /// The smallest gain that can happen, however unlikely.
    fn least(&self) -> u64;
    /// Each gain that has a chance, in rising order.
    fn each(&self) -> impl Iterator<Item = (u64, f64)>;
    /// Removes the chance of having reached the goal, and gives it.
    fn take_reached(&mut self) -> f64;
    /// Removes chances that are negligible beside 1.
    fn prune(&mut self);
    /// Makes it `zero`, but keeps its memory.
    fn clear(&mut self);
}

impl Gain for f64 {
    const WORK: u64 = 2;

    fn of(_: Counted<'_>, _: u64) -> Result<Self, Exceeded> {
        Ok(1.0)
    }

    fn total(&self) -> f64 {
        *self
    }

    fn split(&self) -> (f64, f64) {
        (*self, 0.0)
    }

    fn with_idle(self, idle: f64) -> Self {
        idle
    }

    fn least(&self) -> u64 {
        0
    }

    fn each(&self) -> impl Iterator<Item = (u64, f64)> {
        [(0, *self)].into_iter()
    }

    fn take_reached(&mut self) -> f64 {
        std::mem::take(self)
    }

    fn prune(&mut self) {
        *self = if *self > NEGLIGIBLE { *self } else { 0.0 };
    }

    fn clear(&mut self) {
        *self = 0.0;
    }
}

/// A generating function, cut off at the goal.
#[derive(Clone)]
pub(super) struct Gains {
    none: f64,
    short: Series,
    reached: f64,
    least: u64,
    /// Until it has met a gain, it is `u64::MAX`.
    goal: u64,
}

impl Weight for Gains {
    fn zero() -> Self {
        Self { least: u64::MAX, ..Self::chance(0.0) }
    }

    fn chance(chance: f64) -> Self {
        Self { none: chance, short: Series::default(), reached: 0.0, least: 0, goal: u64::MAX }
    }

    #[inline]
    fn add_product(&mut self, a: &Self, b: &Self, budget: &mut Budget) -> Result<(), Exceeded> {
        self.goal = self.goal.min(a.goal).min(b.goal);
        self.least = self.least.min(a.least.saturating_add(b.least));
        self.none += a.none * b.none;
        if a.reached > 0.0 {
            self.reached += a.reached * b.total();
        }
        if b.reached > 0.0 {
            self.reached += (a.none + a.short.total()) * b.reached;
        }
        self.short.add(&a.short, 0, b.none, budget)?;
        self.short.add(&b.short, 0, a.none, budget)?;
        if !(a.short.chances.is_empty() || b.short.chances.is_empty()) {
            self.short.add_convolution(&a.short, &b.short, budget)?;
            self.reached += self.short.cut(self.goal);
            // A long run of rolls would otherwise keep a tail that only costs time.
            if self.short.chances.len() > 1000 {
                self.short.trim(NEGLIGIBLE * NEGLIGIBLE);
            }
        }
        Ok(())
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.short.chances[..])
    }
}

impl Gain for Gains {
    const WORK: u64 = 12;

    fn of(count: Counted<'_>, goal: u64) -> Result<Self, Exceeded> {
        admit::<f64>(goal.min(u64::from(count.max()) + 1).saturating_sub(count.min().into()))?;
        let (reached, least) = (count.at_least(goal), count.min().into());
        let mut gains = Self { reached, least, goal, ..Self::chance(count.none()) };
        let each = count.each().map(|(count, chance)| (u64::from(count), chance));
        for (count, chance) in
            each.take_while(|&(count, _)| count < goal).filter(|&(count, _)| count > 0)
        {
            gains.short.span(count, count + 1)?[0] = chance;
        }
        Ok(gains)
    }

    fn total(&self) -> f64 {
        self.none + self.short.total() + self.reached
    }

    fn split(&self) -> (f64, f64) {
        (self.none, self.short.total() + self.reached)
    }

    fn with_idle(self, none: f64) -> Self {
        Self { none, ..self }
    }

    fn least(&self) -> u64 {
        self.least
    }

    fn each(&self) -> impl Iterator<Item = (u64, f64)> {
        let all = [(0, self.none)]
            .into_iter()
            .chain(self.short.each())
            .chain([(self.goal, self.reached)]);
        all.filter(|&(_, chance)| chance > 0.0)
    }

    fn take_reached(&mut self) -> f64 {
        std::mem::take(&mut self.reached)
    }

    fn prune(&mut self) {
        self.none.prune();
        self.reached.prune();
        self.short.trim(NEGLIGIBLE);
    }

    fn clear(&mut self) {
        (self.none, self.reached) = (0.0, 0.0);
        self.short.chances.clear();
    }
}
