//! Arithmetic on distributions, which knows nothing of the notation. `docs/engine.md` has the method.

mod binomial;
mod compound;
mod convolve;
mod deal;
mod drop;
mod geometric;
mod joint;
mod keep;
mod kernel;
mod miller;
mod mixture;
mod order;
pub(crate) mod polynomial;
mod repeat;
mod unlike;

pub(crate) use geometric::GeometricSum;
pub(crate) use joint::{Joint, Statistic};
pub(crate) use miller::Power;
pub(crate) use mixture::Mixture;
use num_bigint::BigUint;
pub(crate) use order::{Comparison, End};
use polynomial::{Row, is_zero, mapped, mass};

use crate::base::budget::{Budget, Spending, additions, bytes, quotients};
use crate::diagnostic::Refusal;

/// The operations that pay a budget, and that round in an open roll.
pub(crate) struct Arithmetic<'a> {
    pub budget: &'a mut Budget,
    /// The bits to which an open roll's weights are rounded down. A closed roll has none.
    pub precision: Option<u64>,
}

/// Each total has a chance of at least its weight over the denominator.
///
/// Every operation only adds and multiplies weights, and rounds down. So whatever the weights fall
/// short of the denominator bounds the error of every chance at once. A closed roll is never rounded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Dist {
    /// In rising order of total, with no weight of 0.
    pub outcomes: Vec<Row>,
    pub denominator: BigUint,
}

impl Dist {
    /// Nothing is known of its chances.
    pub const EMPTY: Self = Self { outcomes: Vec::new(), denominator: BigUint::ONE };

    pub fn constant(total: i64) -> Self {
        Self { outcomes: vec![(total, BigUint::ONE)], denominator: BigUint::ONE }
    }

    /// Whether no chance has been rounded away.
    pub fn is_complete(&self) -> bool {
        mass(&self.outcomes) == self.denominator
    }

    /// 0 with one weight and 1 with the other.
    pub fn bernoulli(zero: BigUint, one: BigUint, denominator: BigUint) -> Self {
        let mut outcomes = vec![(0, zero), (1, one)];
        outcomes.retain(|(_, weight)| !is_zero(weight));
        Self { outcomes, denominator }
    }

    pub fn len(&self) -> u64 {
        self.outcomes.len() as u64
    }

    /// The size of the largest weight that there can be.
    pub fn bits(&self) -> u64 {
        self.denominator.bits()
    }

    pub fn bytes(&self) -> u64 {
        bytes(self.len(), self.bits())
    }

    pub fn negated(mut self) -> Self {
        self.outcomes.reverse();
        for outcome in &mut self.outcomes {
            outcome.0 = -outcome.0;
        }
        self
    }

    pub fn mapped(self, map: impl Fn(i64) -> i64) -> Self {
        Self { outcomes: mapped(self.outcomes, map), denominator: self.denominator }
    }
}

impl Arithmetic<'_> {
    fn open_precision(&self) -> u64 {
        self.precision.expect("only an open roll holds an unlimited explosion")
    }

    /// Takes a `shortcut` whose working copies are `rows` numbers of `bits`, a little more than its
    /// result. Without room for those it gives `None`, and the long way is taken, so the roll needs
    /// room only for the result.
    fn if_room(
        &mut self,
        rows: u64,
        bits: u64,
        shortcut: &dyn Fn(&mut Self) -> Result<Dist, Refusal>,
    ) -> Result<Option<Dist>, Refusal> {
        let needed = self.budget.spent;
        if self.budget.admit(rows, bits).is_err() {
            return Ok(None);
        }
        let dist = shortcut(self)?;
        self.budget.spent = Spending { work: self.budget.spent.work, ..needed };
        self.budget.admit(dist.len(), convolve::widest(&dist.outcomes))?;
        Ok(Some(dist))
    }

    /// In an open roll, rounds weights that have outgrown the precision.
    pub fn limit_precision(&mut self, dist: Dist) -> Result<Dist, Refusal> {
        match self.precision {
            Some(precision) if dist.bits() > precision + 1 => self.fixed_point(dist, precision),
            _ => Ok(dist),
        }
    }

    /// Rounds down to a denominator of 2^precision.
    pub fn fixed_point(&mut self, mut dist: Dist, precision: u64) -> Result<Dist, Refusal> {
        let exponent = dist.bits() - 1;
        let is_power_of_two = dist.denominator.trailing_zeros() == Some(exponent);
        if is_power_of_two && exponent == precision {
            return Ok(dist);
        }
        self.budget.admit(dist.len(), precision)?;
        if is_power_of_two && exponent > precision {
            self.budget.spend(additions(2 * dist.len(), exponent))?;
            for outcome in &mut dist.outcomes {
                outcome.1 >>= exponent - precision;
            }
        } else {
            self.budget.spend(quotients(dist.len(), precision, exponent))?;
            for outcome in &mut dist.outcomes {
                outcome.1 = (&outcome.1 << precision) / &dist.denominator;
            }
        }
        dist.outcomes.retain(|(_, weight)| !is_zero(weight));
        dist.denominator = BigUint::ONE << precision;
        Ok(dist)
    }
}
