//! Whatever depends only on how rolls rank: comparisons, extremes and order statistics.

use num_bigint::BigUint;

use super::Engine;
use super::budget::{additions, products};
use super::dist::{Dist, Row, is_zero, mass, merge};
use crate::notation::{Comparison, End, Refusal};

impl Engine<'_> {
    pub(super) fn compare(
        &mut self,
        a: &Dist,
        comparison: Comparison,
        b: &Dist,
    ) -> Result<Dist, Refusal> {
        self.budget.spend(
            products(2 * a.len() + 1, a.bits(), b.bits())
                + additions(2 * a.len(), a.bits())
                + additions(2 * b.len(), b.bits()),
        )?;
        let (mut above, mut equal) = (BigUint::ZERO, BigUint::ZERO);
        against(&a.rows, &b.rows, |(_, weight), beaten, tied| {
            above += weight * beaten;
            equal += weight * tied;
        });
        let all = mass(&a.rows) * mass(&b.rows);
        let holds = match comparison {
            Comparison::Below => &all - above - equal,
            Comparison::AtMost => &all - above,
            Comparison::Equal => equal,
            Comparison::AtLeast => above + equal,
            Comparison::Above => above,
        };
        let coin = Dist::coin(all - &holds, holds, BigUint::ONE);
        self.joint(coin.rows, a, b)
    }

    pub(super) fn extreme(&mut self, a: &Dist, end: End, b: &Dist) -> Result<Dist, Refusal> {
        let rows = a.len() + b.len();
        self.budget.admit(a.len().max(b.len()), a.bits() + b.bits())?;
        self.budget
            .spend(products(rows, a.bits(), b.bits()) + additions(4 * rows, a.bits() + b.bits()))?;
        if end == End::Lowest {
            let (a, b) = (a.clone().negated(), b.clone().negated());
            return Ok(self.extreme(&a, End::Highest, &b)?.negated());
        }
        let (mut a_wins, mut b_wins) = (Vec::new(), Vec::new());
        against(&a.rows, &b.rows, |(total, weight), beaten, tied| {
            a_wins.push((*total, weight * (beaten + tied)))
        });
        against(&b.rows, &a.rows, |(total, weight), beaten, _| {
            b_wins.push((*total, weight * beaten))
        });
        merge(&mut a_wins, b_wins);
        a_wins.retain(|(_, weight)| !is_zero(weight));
        self.budget.admit(a_wins.len() as u64, a.bits() + b.bits())?;
        self.joint(a_wins, a, b)
    }

    /// The highest or lowest of `count` rolls, which is 1 or more.
    pub(super) fn extreme_of(
        &mut self,
        roll: &Dist,
        count: u32,
        end: End,
    ) -> Result<Dist, Refusal> {
        if count == 1 {
            self.budget.spend(additions(roll.len(), roll.bits()))?;
            return Ok(roll.clone());
        }
        let half = self.extreme_of(roll, count / 2, end)?;
        let even = self.extreme(&half, end, &half)?;
        if count % 2 == 0 { Ok(even) } else { self.extreme(&even, end, roll) }
    }

    /// The `rank`th lowest of `count` rolls. It is over a total when fewer than `rank` rolls are not.
    pub(super) fn order_statistic(
        &mut self,
        roll: &Dist,
        count: u32,
        rank: u32,
    ) -> Result<Dist, Refusal> {
        if rank == 1 || rank == count {
            return self.extreme_of(
                roll,
                count,
                if rank == 1 { End::Lowest } else { End::Highest },
            );
        }
        let whole = match self.precision {
            Some(precision) => BigUint::ONE << precision,
            None => self.power(&roll.whole, count)?,
        };
        self.budget.admit(roll.len(), whole.bits())?;
        let (mut at_most, mut over) = (BigUint::ZERO, mass(&roll.rows));
        let mut rows = Vec::new();
        // What is not certainly over the total before may be under this one.
        let mut perhaps_under = BigUint::ZERO;
        for (total, weight) in &roll.rows {
            at_most += weight;
            over -= weight;
            let coin = Dist::coin(over.clone(), at_most.clone(), roll.whole.clone());
            let mut tally = self.repeat(&coin, count)?;
            if let Some(precision) = self.precision {
                tally = self.fix(tally, precision)?;
            }
            self.budget.spend(additions(tally.len() + 8, whole.bits()))?;
            let (too_few, enough) =
                tally.rows.split_at(tally.rows.partition_point(|row| row.0 < rank.into()));
            let enough = mass(enough);
            if enough > perhaps_under {
                rows.push((*total, enough - perhaps_under));
            }
            perhaps_under = &whole - mass(too_few);
        }
        Ok(Dist { rows, whole })
    }
}

/// Visits each row of `ours`, with the weight of `theirs` that it beats and that it ties.
fn against(ours: &[Row], theirs: &[Row], mut visit: impl FnMut(&Row, &BigUint, &BigUint)) {
    let (mut beaten, mut next) = (BigUint::ZERO, 0);
    for row in ours {
        while next < theirs.len() && theirs[next].0 < row.0 {
            beaten += &theirs[next].1;
            next += 1;
        }
        match theirs.get(next) {
            Some((total, tied)) if *total == row.0 => visit(row, &beaten, tied),
            _ => visit(row, &beaten, &BigUint::ZERO),
        }
    }
}
