//! Keeping the best `kept` of `count` dice.
//!
//! Both methods split the outcomes by the threshold, the worst face that is kept. Some `above` <
//! `kept` dice beat it, and it fills the other kept places. At most `count − kept` dice are worse.

use num_bigint::BigUint;

use super::deal::Scale;
use super::polynomial::{Row, checked_total, is_zero, mass, merge};
use super::repeat::power_bits;
use super::{Arithmetic, Dist, End};
use crate::base::budget::{additions, products, quotients};
use crate::diagnostic::Refusal;

/// The die's faces from best to worst, as the score of each and its weight.
pub(super) struct Pool {
    pub faces: Vec<Row>,
    pub denominator: BigUint,
    pub count: u32,
    pub kept: u32,
}

impl Arithmetic<'_> {
    /// `kept` is from 1 to `count − 1`.
    pub fn keep(
        &mut self,
        die: Dist,
        count: u32,
        end: End,
        kept: u32,
        score: &dyn Fn(i64) -> i64,
    ) -> Result<Dist, Refusal> {
        if kept == 1 {
            return Ok(self.extreme_of(&die, count, end)?.mapped(score));
        }
        let is_exact = self.precision.is_none() || (die.is_complete() && die.bits() < 64);
        let mut faces: Vec<Row> = Vec::new();
        for (value, weight) in die.outcomes {
            checked_total(i128::from(value) * i128::from(kept))?;
            match faces.last_mut() {
                Some(alike) if alike.0 == score(value) => alike.1 += weight,
                _ => faces.push((score(value), weight)),
            }
        }
        if end == End::Highest {
            faces.reverse();
        }
        let pool = Pool { faces, denominator: die.denominator, count, kept };
        let dropping = if is_exact { self.drop_exactly(&pool)? } else { self.drop_rounded(&pool)? };
        let dist = if let Some(dist) = dropping {
            dist
        } else if is_exact {
            self.keep_exactly(&pool)?
        } else {
            // The counts of arrangements, below count^kept and 3^count, magnify rounding.
            let precision = self.open_precision();
            let guard = (u64::from(kept) * u64::from(count.ilog2() + 1)).min(2 * u64::from(count));
            self.precision = Some(precision + guard);
            let dist = self.keep_rounded(pool);
            self.precision = Some(precision);
            dist?
        };
        self.limit_precision(dist)
    }

    /// For each threshold, Horner's rule over the number of dice above it.
    fn keep_exactly(&mut self, pool: &Pool) -> Result<Dist, Refusal> {
        let &Pool { count, kept, .. } = pool;
        let dropped = count - kept;
        let bits = power_bits(&pool.denominator, count);
        self.budget.admit((pool.faces.len() as u64).max(kept.into()), bits)?;
        let choices = self.binomials(count, kept)?;
        let (mut outcomes, mut better) = (Vec::new(), Vec::new());
        let mut worse = pool.denominator.clone();
        for (score, weight) in &pool.faces {
            // Of `rest` dice, `ways` are all at or under the threshold with at most `dropped` under
            // it. One more die spoils the `spoilt` in which exactly `dropped` were under it already.
            let at_or_worse = worse.clone();
            worse -= weight;
            let mut ways = self.power(&at_or_worse, dropped)?;
            let mut spoilt = self.power(&worse, dropped + 1)?;
            let mut sum = Vec::new();
            for above in (0..kept).rev() {
                let (rest, choice) = (count - above, &choices[above as usize]);
                self.budget.spend(products(1, bits, choice.bits()) + quotients(2, bits, 0))?;
                ways = ways * &at_or_worse - &spoilt;
                spoilt = spoilt * weight * rest / (rest - dropped);
                sum = self.convolve(sum.into(), &better)?;
                merge(&mut sum, vec![(score * i64::from(kept - above), &ways * choice)]);
            }
            self.budget
                .spend(additions((sum.len() + (outcomes.len() + better.len()) / 4) as u64, bits))?;
            merge(&mut outcomes, sum);
            self.budget.admit(outcomes.len() as u64, bits)?;
            merge(&mut better, vec![(*score, weight.clone())]);
        }
        let denominator = self.power(&pool.denominator, count)?;
        Ok(Dist { outcomes, denominator })
    }

    /// An exploding die has hundreds of faces, all unlike. This deals the dice out to each face in
    /// turn, which lets it skip every product that would round to nothing.
    fn keep_rounded(&mut self, pool: Pool) -> Result<Dist, Refusal> {
        let Pool { count, kept, .. } = pool;
        let precision = self.open_precision();
        let fixed = Scale::fixed(precision);
        self.budget.admit(kept.into(), precision)?;
        let Dist { outcomes: faces, denominator } = self
            .fixed_point(Dist { outcomes: pool.faces, denominator: pool.denominator }, precision)?;
        // `dealt[above]` holds the sums of `above` dice on the faces so far, with their arrangements.
        let mut dealt = vec![Vec::new(); kept as usize];
        dealt[0].push((0, denominator.clone()));
        let mut outcomes = Vec::new();
        let (mut seen, mut worse) = (BigUint::ZERO, mass(&faces));
        for (score, weight) in faces {
            seen += &weight;
            worse -= &weight;
            let rarity = precision.saturating_sub((&seen * count).bits());
            if rarity * u64::from(kept) <= precision {
                let under = Dist::bernoulli(weight.clone(), worse.clone(), denominator.clone());
                let mut rest = self.repeat(&under, count - kept)?;
                for above in (0..kept).rev() {
                    rest = self.add(&rest, &under)?;
                    rest.outcomes.retain(|outcome| outcome.0 <= i64::from(count - kept));
                    rest = self.fixed_point(rest, precision)?;
                    let shift = score * i64::from(kept - above);
                    self.add_scaled(
                        fixed,
                        &mut outcomes,
                        &dealt[above as usize],
                        shift,
                        &mass(&rest.outcomes),
                    )?;
                }
            }
            for above in (0..kept - 1).rev() {
                let (from, to) = dealt.split_at_mut(above as usize + 1);
                // The weight of choosing `here` of the remaining dice to show this face.
                let mut factor = denominator.clone();
                for (here, target) in (1..).zip(to) {
                    self.budget.spend(products(3, precision, precision))?;
                    factor = (factor * &weight * (count - above - here + 1) / here) >> precision;
                    if is_zero(&factor) {
                        break;
                    }
                    self.add_scaled(
                        fixed,
                        target,
                        &from[above as usize],
                        score * i64::from(here),
                        &factor,
                    )?;
                }
            }
            self.budget.spend(kept.into())?;
            self.budget.admit(
                dealt.iter().chain([&outcomes]).map(|outcomes| outcomes.len() as u64).sum(),
                precision,
            )?;
        }
        Ok(Dist { outcomes, denominator })
    }

    /// C(n, 0) to C(n, length − 1).
    pub(super) fn binomials(&mut self, n: u32, length: u32) -> Result<Vec<BigUint>, Refusal> {
        let bits = u64::from(n).min(32 * u64::from(length));
        self.budget.admit(length.into(), bits)?;
        self.budget.spend(quotients(length.into(), bits, 0))?;
        let mut binomials = vec![BigUint::ONE];
        for k in 1..length {
            binomials.push(&binomials[k as usize - 1] * (n - k + 1) / k);
        }
        Ok(binomials)
    }
}
