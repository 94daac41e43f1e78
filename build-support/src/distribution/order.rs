//! Whatever depends only on how rolls rank: comparisons, extremes and order statistics.

use num_bigint::BigUint;

use super::polynomial::{Row, is_zero, mass, merge};
use super::{Arithmetic, Dist};
use crate::base::budget::{additions, products};
use crate::diagnostic::Refusal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Lowest,
    Highest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Below,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Above,
}

impl Comparison {
    pub fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Self::Below => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::AtLeast => left >= right,
            Self::Above => left > right,
        }
    }
}

impl Arithmetic<'_> {
    pub fn compare(&mut self, a: &Dist, comparison: Comparison, b: &Dist) -> Result<Dist, Refusal> {
        self.budget.spend(
            products(2 * a.len() + 1, a.bits(), b.bits())
                + additions(2 * a.len(), a.bits())
                + additions(2 * b.len(), b.bits()),
        )?;
        let (mut above, mut equal) = (BigUint::ZERO, BigUint::ZERO);
        against(&a.outcomes, &b.outcomes, |(_, weight), beaten, tied| {
            above += weight * beaten;
            equal += weight * tied;
        });
        let all = mass(&a.outcomes) * mass(&b.outcomes);
        let holds = match comparison {
            Comparison::Below => &all - above - equal,
            Comparison::AtMost => &all - above,
            Comparison::Equal => equal,
            Comparison::Unequal => &all - equal,
            Comparison::AtLeast => above + equal,
            Comparison::Above => above,
        };
        let trial = Dist::bernoulli(all - &holds, holds, BigUint::ONE);
        self.over_both(trial.outcomes, a, b)
    }

    pub fn extreme(&mut self, a: &Dist, end: End, b: &Dist) -> Result<Dist, Refusal> {
        let outcomes = a.len() + b.len();
        self.budget.admit(a.len().max(b.len()), a.bits() + b.bits())?;
        self.budget.spend(
            products(outcomes, a.bits(), b.bits()) + additions(4 * outcomes, a.bits() + b.bits()),
        )?;
        if end == End::Lowest {
            let (a, b) = (a.clone().negated(), b.clone().negated());
            return Ok(self.extreme(&a, End::Highest, &b)?.negated());
        }
        let (mut a_wins, mut b_wins) = (Vec::new(), Vec::new());
        against(&a.outcomes, &b.outcomes, |(total, weight), beaten, tied| {
            a_wins.push((*total, weight * (beaten + tied)))
        });
        against(&b.outcomes, &a.outcomes, |(total, weight), beaten, _| {
            b_wins.push((*total, weight * beaten))
        });
        merge(&mut a_wins, b_wins);
        a_wins.retain(|(_, weight)| !is_zero(weight));
        self.budget.admit(a_wins.len() as u64, a.bits() + b.bits())?;
        self.over_both(a_wins, a, b)
    }

    /// The highest or lowest of `count` rolls, which is 1 or more.
    pub fn extreme_of(&mut self, roll: &Dist, count: u32, end: End) -> Result<Dist, Refusal> {
        if count == 1 {
            self.budget.spend(additions(roll.len(), roll.bits()))?;
            return Ok(roll.clone());
        }
        let half = self.extreme_of(roll, count / 2, end)?;
        let even = self.extreme(&half, end, &half)?;
        if count % 2 == 0 { Ok(even) } else { self.extreme(&even, end, roll) }
    }

    /// The `rank`th lowest of `count` rolls. It is over a total when fewer than `rank` rolls are not.
    pub fn order_statistic(&mut self, roll: &Dist, count: u32, rank: u32) -> Result<Dist, Refusal> {
        if rank == 1 || rank == count {
            return self.extreme_of(
                roll,
                count,
                if rank == 1 { End::Lowest } else { End::Highest },
            );
        }
        let denominator = match self.precision {
            Some(precision) => BigUint::ONE << precision,
            None => self.power(&roll.denominator, count)?,
        };
        self.budget.admit(roll.len(), denominator.bits())?;
        let (mut at_most, mut over) = (BigUint::ZERO, mass(&roll.outcomes));
        let mut outcomes = Vec::new();
        // What is not certainly over the total before may be under this one.
        let mut perhaps_under = BigUint::ZERO;
        for (total, weight) in &roll.outcomes {
            at_most += weight;
            over -= weight;
            let trial = Dist::bernoulli(over.clone(), at_most.clone(), roll.denominator.clone());
            let mut tally = self.repeat(&trial, count)?;
            if let Some(precision) = self.precision {
                tally = self.fixed_point(tally, precision)?;
            }
            self.budget.spend(additions(tally.len() + 8, denominator.bits()))?;
            let (too_few, enough) = tally
                .outcomes
                .split_at(tally.outcomes.partition_point(|outcome| outcome.0 < rank.into()));
            let enough = mass(enough);
            if enough > perhaps_under {
                outcomes.push((*total, enough - perhaps_under));
            }
            perhaps_under = &denominator - mass(too_few);
        }
        Ok(Dist { outcomes, denominator })
    }
}

/// Visits each outcome of `ours`, with the weight of `theirs` that it beats and that it ties.
fn against(ours: &[Row], theirs: &[Row], mut visit: impl FnMut(&Row, &BigUint, &BigUint)) {
    let (mut beaten, mut next) = (BigUint::ZERO, 0);
    for outcome in ours {
        while next < theirs.len() && theirs[next].0 < outcome.0 {
            beaten += &theirs[next].1;
            next += 1;
        }
        match theirs.get(next) {
            Some((total, tied)) if *total == outcome.0 => visit(outcome, &beaten, tied),
            _ => visit(outcome, &beaten, &BigUint::ZERO),
        }
    }
}
