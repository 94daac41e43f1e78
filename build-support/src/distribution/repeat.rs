//! Many rolls of one distribution.

use num_bigint::BigUint;

use super::kernel::Kernel;
use super::miller::{Recurrence, is_symmetric};
use super::polynomial::{checked_total, common_stride, dense_length, from_coefficients};
use super::{Arithmetic, Dist};
use crate::base::budget::{additions, products};
use crate::diagnostic::Refusal;

/// In an open roll, exact weights longer than this are not worth having.
pub(super) const MAX_EXACT_BITS: u64 = 1024;

impl Arithmetic<'_> {
    /// The sum of `count` rolls.
    pub fn repeat(&mut self, roll: &Dist, count: u32) -> Result<Dist, Refusal> {
        if count == 0 {
            return Ok(Dist::constant(0));
        }
        if count == 1 || roll.outcomes.is_empty() {
            self.budget.spend(additions(roll.len(), roll.bits()))?;
            return self.limit_precision(roll.clone());
        }
        if let Some(sum) = self.repeat_by_recurrence(roll, count)? {
            return self.limit_precision(sum);
        }
        let half = self.repeat(roll, count / 2)?;
        let even = self.add(&half, &half)?;
        if count % 2 == 0 { Ok(even) } else { self.add(&even, roll) }
    }

    /// The exact sum, unless squaring would be cheaper.
    fn repeat_by_recurrence(&mut self, roll: &Dist, count: u32) -> Result<Option<Dist>, Refusal> {
        let times = u64::from(count);
        let first = checked_total(i128::from(roll.outcomes[0].0) * i128::from(count))?;
        checked_total(i128::from(roll.outcomes[roll.outcomes.len() - 1].0) * i128::from(count))?;
        let bits = power_bits(&roll.denominator, count);
        if self.precision.is_none() {
            // Either method ends with at least this many outcomes, so a hopeless pool stops here.
            self.budget.admit((roll.len() - 1) * times + 1, bits)?;
        } else if bits > MAX_EXACT_BITS {
            return Ok(None);
        }

        let stride = common_stride(0, &roll.outcomes).max(1);
        let width = dense_length(&roll.outcomes, stride);
        let length = (width - 1).saturating_mul(times).saturating_add(1);
        self.budget.spend(additions(2 * roll.len(), roll.bits()))?;
        let kernel = Kernel::new(&roll.outcomes, roll.outcomes[0].0, stride);
        let by_recurrence = Recurrence::work(Recurrence::terms(&kernel), length, bits, roll.bits());
        let half_packed = (length / 2 + 1).saturating_mul(bits);
        let by_squaring = products(2, half_packed, half_packed)
            .saturating_add(additions(length.saturating_mul(8), bits));
        let is_sparse = width > 4 * roll.len() * times;
        if is_sparse || by_squaring < by_recurrence {
            return Ok(None);
        }

        self.budget.admit(length, bits)?;
        self.budget.spend(by_recurrence)?;
        let start = self.power(&roll.outcomes[0].1, count)?;
        let weights =
            Recurrence::of_power(&kernel, count).solve(start, length as usize, is_symmetric(roll));
        Ok(Some(Dist {
            outcomes: from_coefficients(first, stride, weights),
            denominator: self.power(&roll.denominator, count)?,
        }))
    }

    pub fn power(&mut self, base: &BigUint, exponent: u32) -> Result<BigUint, Refusal> {
        let bits = power_bits(base, exponent);
        self.budget.admit(1, bits)?;
        self.budget.spend(products(2, bits / 2, bits / 2))?;
        Ok(base.pow(exponent))
    }
}

/// At least the size of a power.
pub fn power_bits(base: &BigUint, exponent: u32) -> u64 {
    let is_power_of_two = base.trailing_zeros().is_some_and(|zeros| zeros + 1 == base.bits());
    (base.bits() - u64::from(is_power_of_two)).saturating_mul(exponent.into()) + 1
}
