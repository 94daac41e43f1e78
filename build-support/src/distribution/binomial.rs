//! How a count of successes compares with a number, from the terms of one tail alone.

use num_bigint::BigUint;

use super::polynomial::is_zero;
use super::repeat::power_bits;
use super::{Arithmetic, Dist};
use crate::base::budget::{additions, products, quotients};
use crate::diagnostic::Refusal;

impl Arithmetic<'_> {
    /// The successes in `count` trials, with every total under `target` put at one less than it, and
    /// every total over it at one more. `None` if the whole distribution fits, and may cost less.
    pub fn successes_around(
        &mut self,
        trial: &Dist,
        count: u32,
        target: i64,
    ) -> Result<Option<Dist>, Refusal> {
        let (None, [(0, fails), (1, holds)]) = (self.precision, &trial.outcomes[..]) else {
            return Ok(None);
        };
        let (trials, bits) = (u64::from(count), power_bits(&trial.denominator, count));
        // A target beyond every count compares alike with all that this gives.
        let target = target.clamp(0, count.into());
        let is_low = 2 * target as u64 <= trials;
        let terms = if is_low { target as u64 } else { trials - target as u64 };
        let small = trial.bits() + 32;
        let work = products(terms, bits, small)
            .saturating_add(quotients(terms, bits, small))
            .saturating_add(additions(terms + 3, bits));
        // The long way makes two passes over every count, and may raise a smaller weight to its power.
        let at_most = work.saturating_add(products(2, bits / 2, bits / 2));
        if at_most > additions(2 * trials, bits) && self.budget.admit(trials + 1, bits).is_ok() {
            return Ok(None);
        }
        self.budget.admit(3, bits)?;
        self.budget.spend(work)?;
        let (near, far) = if is_low { (fails, holds) } else { (holds, fails) };
        let (mut nearer, mut term) = (BigUint::ZERO, self.power(near, count)?);
        for index in 0..terms {
            nearer += &term;
            term = term * (far * (trials - index)) / (near * (index + 1));
        }
        let denominator = self.power(&trial.denominator, count)?;
        let further = &denominator - &nearer - &term;
        let weights = if is_low { [nearer, term, further] } else { [further, term, nearer] };
        let outcomes = (target - 1..).zip(weights).filter(|(_, weight)| !is_zero(weight)).collect();
        Ok(Some(Dist { outcomes, denominator }))
    }
}
