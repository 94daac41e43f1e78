//! The result of a part of a roll.

use super::bounds::Bounds;
use crate::diagnostic::Refusal;
use crate::dice::notation::Successes;
use crate::distribution::{Dist, Power};

/// A random variable.
#[derive(Clone)]
pub(crate) struct Variable {
    pub dist: Dist,
    pub bounds: Bounds,
    /// If it is known to be a sum of large closed pools and a few small rolls, those.
    pub powers: Vec<Power>,
}

/// Boxed, because an unoptimised frame holds many copies of it, and the walk recurses.
pub(super) type Evaluated = Result<Box<Variable>, Refusal>;

impl Variable {
    /// Tightens `bounds` when the distribution misses nothing.
    pub(super) fn new(dist: Dist, bounds: Bounds) -> Box<Self> {
        if bounds.is_bounded() && dist.is_complete() {
            Self::exact(dist)
        } else {
            Box::new(Self::bounded(dist, bounds))
        }
    }

    pub(super) fn bounded(dist: Dist, bounds: Bounds) -> Self {
        Self { dist, bounds, powers: Vec::new() }
    }

    pub(super) fn exact(dist: Dist) -> Box<Self> {
        let bounds = Bounds::of(&dist.outcomes);
        Box::new(Self::bounded(dist, bounds))
    }

    pub(super) fn constant(total: i64) -> Box<Self> {
        Self::exact(Dist::constant(total))
    }

    /// A constant if the bounds leave one total, and otherwise just those bounds.
    pub(super) fn within(bounds: Bounds) -> Box<Self> {
        Box::new(Self::bounded(bounds.known().map_or(Dist::EMPTY, Dist::constant), bounds))
    }

    /// The stretches of totals that it may have, but that have no weight.
    pub(super) fn gaps(&self) -> Vec<Bounds> {
        let (mut gaps, mut low) = (Vec::new(), self.bounds.low);
        if !self.dist.is_complete() {
            for total in
                self.dist.outcomes.iter().map(|outcome| outcome.0).chain([self.bounds.high + 1])
            {
                gaps.extend((low < total).then(|| self.bounds.narrowed(low, total - 1).named()));
                low = total + 1;
            }
        }
        gaps
    }

    pub(super) fn scored(self, successes: Successes) -> Box<Self> {
        Self::new(self.dist.mapped(|value| successes.score(value)), self.bounds.scored(successes))
    }

    pub(super) fn abs(self) -> Box<Self> {
        Self::new(self.dist.mapped(i64::abs), self.bounds.abs())
    }

    pub(super) fn negated(mut self: Box<Self>) -> Box<Self> {
        for dist in self.powers.iter_mut().map(|power| &mut power.1).chain([&mut self.dist]) {
            *dist = std::mem::replace(dist, Dist::EMPTY).negated();
        }
        self.bounds = self.bounds.negated();
        self
    }
}
