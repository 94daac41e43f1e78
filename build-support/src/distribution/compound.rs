//! A rolled number of rolls: the compound distribution Σ chance(n) · Gⁿ, where G generates one roll.

use num_bigint::BigUint;

use super::kernel::{Coefficient, Kernel};
use super::miller::Recurrence;
use super::polynomial::{
    Row, common_stride, from_coefficients, is_zero, mass, merge, scaled, totals_too_large,
};
use super::repeat::power_bits;
use super::{Arithmetic, Dist};
use crate::base::budget::{additions, products, quotients};
use crate::diagnostic::Refusal;

impl Arithmetic<'_> {
    /// The sum of as many rolls as `count` gives.
    pub fn repeat_rolled(&mut self, roll: &Dist, count: &Dist) -> Result<Dist, Refusal> {
        if let (None, Some(last), [_, _, ..]) =
            (self.precision, count.outcomes.last(), &*roll.outcomes)
        {
            let most = u32::try_from(last.0).map_err(|_| totals_too_large())?;
            // The most rolls alone give this many outcomes, so a hopeless pool stops here.
            let rows = (roll.len() - 1) * u64::from(most) + 1;
            self.budget.admit(rows, ((roll.bits() - 1) * u64::from(most)).saturating_sub(64))?;
            if let Some(sum) = self.compound_by_runs(roll, count, most)? {
                return Ok(sum);
            }
        }
        self.compound_by_horner(roll, count)
    }

    fn compound_by_horner(&mut self, roll: &Dist, count: &Dist) -> Result<Dist, Refusal> {
        let mut sum = Dist { outcomes: Vec::new(), denominator: count.denominator.clone() };
        for (index, (times, weight)) in count.outcomes.iter().enumerate().rev() {
            self.budget.spend(quotients(2, sum.bits(), count.bits()))?;
            let here = weight * &sum.denominator / &count.denominator;
            if !is_zero(&here) {
                merge(&mut sum.outcomes, vec![(0, here)]);
            }
            let gap = times - count.outcomes[..index].last().map_or(0, |outcome| outcome.0);
            let gap = u32::try_from(gap).map_err(|_| totals_too_large())?;
            let more = self.repeat(roll, gap)?;
            sum = self.add_to(sum, &more)?;
        }
        Ok(sum)
    }

    /// Counts that are equally likely make a geometric series, (Gᵃ − Gᵇ) / (1 − G). So this takes a
    /// power for each step in the count's weights, and one exact division. `None` unless that is
    /// surely cheaper than Horner's rule.
    fn compound_by_runs(
        &mut self,
        roll: &Dist,
        count: &Dist,
        most: u32,
    ) -> Result<Option<Dist>, Refusal> {
        let (lowest, highest) = (roll.outcomes[0].0, roll.outcomes[roll.outcomes.len() - 1].0);
        let stride = common_stride(lowest.abs(), &roll.outcomes);
        let (steps, width) = (Kernel::new(&count.outcomes, 0, 1), (highest / stride) as u64);
        if lowest < 0
            || highest > i32::MAX.into()
            || steps.negative.is_empty()
            || width > 2 * roll.len()
        {
            return Ok(None);
        }
        // With G = P/D, 1 − G is (D − P) / D. A total of 0 goes with D, as the divisor.
        let (standing, moving) = roll.outcomes.split_at(usize::from(lowest == 0));
        let (divisor, kernel) =
            (&roll.denominator - mass(standing), Kernel::new(moving, 0, stride));
        let length = width * u64::from(most) + 1;
        let bits = power_bits(&roll.denominator, most + 1) + count.bits();
        let by_division = kernel.work(length, bits)
            + quotients(length, bits, roll.bits())
            + additions(4 * length, bits);
        let by_power = Recurrence::work(Recurrence::terms(&kernel) + 2, length, bits, roll.bits())
            + products(length, bits / 2, bits / 2);
        let by_runs = by_power
            .saturating_mul((steps.positive.len() + steps.negative.len()) as u64)
            .saturating_add(by_division);
        let by_horner = kernel.work(
            (roll.len() - 1) * count.len() * count.len() / 2,
            (roll.bits() - 1) * count.len() / 2,
        );
        if by_runs >= by_horner {
            return Ok(None);
        }
        self.if_room(length + width, bits + 64, &|arithmetic| {
            let added = arithmetic.sum_of_powers(roll, &steps.positive, most + 1)?;
            let taken = arithmetic.sum_of_powers(roll, &steps.negative, most + 1)?;
            arithmetic.budget.spend(by_division)?;
            let [mut added, mut taken] = [added, taken].map(|side| side.into_iter().peekable());
            let (mut weights, mut running) = (Vec::new(), BigUint::ZERO);
            for degree in 0..length as i64 {
                let mut weight = kernel.next(&weights, &mut running);
                if let Some(outcome) = added.next_if(|outcome| outcome.0 == degree * stride) {
                    weight += outcome.1;
                }
                if let Some(outcome) = taken.next_if(|outcome| outcome.0 == degree * stride) {
                    weight -= outcome.1;
                }
                weights.push(weight / &divisor);
            }
            let denominator = arithmetic.power(&roll.denominator, most)? * &count.denominator;
            Ok(Dist { outcomes: from_coefficients(0, stride, weights), denominator })
        })
    }

    /// Σ size · G^degree, over the denominator of `most` rolls.
    fn sum_of_powers(
        &mut self,
        roll: &Dist,
        terms: &[Coefficient],
        most: u32,
    ) -> Result<Vec<Row>, Refusal> {
        let mut sum = Vec::new();
        for term in terms {
            let power = self.repeat(roll, term.degree as u32)?;
            let factor = self.power(&roll.denominator, most - term.degree as u32)? * &term.size;
            self.budget.spend(
                products(power.len(), power.bits(), factor.bits())
                    + additions(power.len(), power.bits() + factor.bits()),
            )?;
            merge(&mut sum, scaled(power.outcomes, &factor));
        }
        Ok(sum)
    }
}
