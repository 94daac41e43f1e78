//! The law of total probability: a weighted sum of distributions.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::polynomial::is_zero;
use super::{Arithmetic, Dist};
use crate::base::budget::{additions, bytes, products, quotients};
use crate::diagnostic::Refusal;

/// Finding a total among the others, in units of work.
const LOOKUP_WORK: u64 = 80;

pub(crate) struct Mixture {
    weights: BTreeMap<i64, BigUint>,
    /// The least common multiple of those of the parts, each times that of its chance.
    denominator: BigUint,
    /// The latest such pair of denominators, and what brings their product to the common one.
    latest: [BigUint; 3],
    /// What it counts for in the budget's held memory.
    bytes: u64,
}

impl Mixture {
    pub fn new() -> Self {
        Self {
            weights: BTreeMap::new(),
            denominator: BigUint::ONE,
            latest: [BigUint::ONE; 3],
            bytes: 0,
        }
    }
}

impl Arithmetic<'_> {
    /// Adds `part`, which happens with a chance of `weight` over `out_of`.
    pub fn mix(
        &mut self,
        mixture: &mut Mixture,
        (weight, out_of): (&BigUint, &BigUint),
        part: &Dist,
    ) -> Result<(), Refusal> {
        if is_zero(weight) || part.outcomes.is_empty() {
            return Ok(());
        }
        if mixture.latest[0] != *out_of || mixture.latest[1] != part.denominator {
            self.budget.spend(products(2, out_of.bits(), part.bits()))?;
            let factor = self.widen(mixture, &(out_of * &part.denominator))?;
            mixture.latest = [out_of.clone(), part.denominator.clone(), factor];
        }
        let (factor, bits) = (&mixture.latest[2], mixture.denominator.bits());
        self.budget.admit(part.len(), bits)?;
        self.budget.spend(
            products(1, weight.bits(), factor.bits())
                + products(part.len(), weight.bits() + factor.bits(), part.bits())
                + LOOKUP_WORK * part.len(),
        )?;
        let factor = weight * factor;
        for (total, weight) in &part.outcomes {
            *mixture.weights.entry(*total).or_default() += weight * &factor;
        }
        let outcomes = mixture.weights.len() as u64;
        self.budget.held_bytes = self.budget.held_bytes.saturating_sub(mixture.bytes);
        self.budget.admit(outcomes, bits)?;
        mixture.bytes = bytes(outcomes, bits);
        self.budget.held_bytes += mixture.bytes;
        Ok(())
    }

    /// Makes the common denominator a multiple of `denominator`, and gives their ratio.
    fn widen(&mut self, mixture: &mut Mixture, denominator: &BigUint) -> Result<BigUint, Refusal> {
        let common = self.gcd(mixture.denominator.clone(), denominator.clone())?;
        let bits = mixture.denominator.bits() + denominator.bits() - common.bits();
        self.budget.spend(quotients(2, bits + 1 - common.bits(), common.bits()))?;
        let factor = &mixture.denominator / &common;
        if common != *denominator {
            let (growth, outcomes) = (denominator / common, mixture.weights.len() as u64);
            self.budget.admit(outcomes, bits)?;
            self.budget.spend(products(outcomes + 1, bits, growth.bits()))?;
            for weight in mixture.weights.values_mut().chain([&mut mixture.denominator]) {
                *weight *= &growth;
            }
        }
        Ok(factor)
    }

    /// Euclid's algorithm, which is quick when one number nearly divides the other, as here.
    pub fn gcd(&mut self, mut a: BigUint, mut b: BigUint) -> Result<BigUint, Refusal> {
        while !is_zero(&b) {
            self.budget.spend(quotients(2, a.bits().saturating_sub(b.bits()), b.bits()))?;
            a %= &b;
            std::mem::swap(&mut a, &mut b);
        }
        Ok(a)
    }

    pub fn mixed(&mut self, mixture: Mixture) -> Result<Dist, Refusal> {
        self.budget.held_bytes = self.budget.held_bytes.saturating_sub(mixture.bytes);
        self.budget.spend(additions(mixture.weights.len() as u64 + 4, 0))?;
        self.limit_precision(Dist {
            outcomes: mixture.weights.into_iter().collect(),
            denominator: mixture.denominator,
        })
    }
}
