//! The sum of two independent rolls, by whichever convolution costs least: pair by pair, a sliding
//! kernel, or Kronecker substitution.

use std::borrow::Cow;
use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::kernel::Kernel;
use super::polynomial::{Row, checked_total, common_stride, dense_length, from_coefficients};
use super::{Arithmetic, Dist};
use crate::base::budget::{additions, products};
use crate::diagnostic::Refusal;

/// Finding a total among many, in units of work.
const LOOKUP_WORK: u64 = 300;

impl Arithmetic<'_> {
    pub fn add(&mut self, a: &Dist, b: &Dist) -> Result<Dist, Refusal> {
        let outcomes = self.convolve(Cow::Borrowed(&a.outcomes), &b.outcomes)?;
        self.over_both(outcomes, a, b)
    }

    /// As `add`, but it reuses the numbers of `sum`.
    pub(super) fn add_to(&mut self, mut sum: Dist, more: &Dist) -> Result<Dist, Refusal> {
        let outcomes = self.convolve(std::mem::take(&mut sum.outcomes).into(), &more.outcomes)?;
        self.over_both(outcomes, &sum, more)
    }

    /// Finishes outcomes whose weights are products of those of `a` and `b`.
    pub fn over_both(&mut self, outcomes: Vec<Row>, a: &Dist, b: &Dist) -> Result<Dist, Refusal> {
        self.budget.spend(products(1, a.bits(), b.bits()))?;
        let denominator = &a.denominator * &b.denominator;
        self.limit_precision(Dist { outcomes, denominator })
    }

    /// Multiplies two polynomials, exactly. If `long` is owned, its numbers are reused.
    pub fn convolve(&mut self, long: Cow<'_, [Row]>, short: &[Row]) -> Result<Vec<Row>, Refusal> {
        if long.len() < short.len() {
            return self.convolve(Cow::Borrowed(short), &long);
        }
        let (a, b) = (&*long, short);
        if short.is_empty() {
            return Ok(Vec::new());
        }
        let first = first_of_product(a, b)?;
        let stride = common_stride(common_stride(0, a), b).max(1);
        let length = dense_length(a, stride) + dense_length(b, stride) - 1;
        let (long_bits, short_bits) = (widest(a), widest(b));
        let bits = sum_bits(long_bits + short_bits, short.len());

        let by_pairs = pairs_work(a.len() as u64 * b.len() as u64, long_bits, short_bits);
        let by_kronecker = kronecker_work(a, b, stride, bits);
        self.budget.spend(additions(2 * short.len() as u64 + 8, short_bits))?;
        let kernel = Kernel::new(short, short[0].0, stride);
        let by_kernel = kernel.work(length, long_bits);

        if by_pairs < by_kronecker.min(by_kernel) {
            return self.pairwise(a, b, |a, b| i128::from(a) + i128::from(b));
        }
        self.budget.admit(length, bits)?;
        self.budget.spend(by_kronecker.min(by_kernel))?;
        let weights = if by_kernel <= by_kronecker {
            let mut weights = coefficients(long.into_owned(), stride, length as usize);
            kernel.multiply(&mut weights);
            weights
        } else {
            // Kronecker substitution: one product of two huge integers, with a slot for each weight.
            let slot = bits.div_ceil(32) as usize;
            let product = pack(a, stride, slot) * pack(b, stride, slot);
            product.to_u32_digits().chunks(slot).map(BigUint::from_slice).collect()
        };
        Ok(from_coefficients(first, stride, weights))
    }

    /// Applies `operation` to every pair of totals.
    pub fn pairwise(
        &mut self,
        a: &[Row],
        b: &[Row],
        operation: impl Fn(i64, i64) -> i128,
    ) -> Result<Vec<Row>, Refusal> {
        let (a_bits, b_bits) = (widest(a), widest(b));
        self.budget.spend(pairs_work(a.len() as u64 * b.len() as u64, a_bits, b_bits))?;
        self.budget.admit(b.len() as u64, a_bits + b_bits)?;
        let mut weights: BTreeMap<i64, BigUint> = BTreeMap::new();
        for (a_total, a_weight) in a {
            for (b_total, b_weight) in b {
                let total = checked_total(operation(*a_total, *b_total))?;
                *weights.entry(total).or_default() += a_weight * b_weight;
            }
            self.budget.admit(weights.len() as u64, a_bits + b_bits)?;
        }
        Ok(weights.into_iter().collect())
    }
}

/// The lowest total of a product, if all of its totals are in range.
pub(super) fn first_of_product(a: &[Row], b: &[Row]) -> Result<i64, Refusal> {
    checked_total(i128::from(a[a.len() - 1].0) + i128::from(b[b.len() - 1].0))?;
    checked_total(i128::from(a[0].0) + i128::from(b[0].0))
}

/// At least the size of each weight of a product.
pub(super) fn product_bits(a: &[Row], b: &[Row]) -> u64 {
    sum_bits(widest(a) + widest(b), a.len().min(b.len()))
}

fn sum_bits(bits: u64, terms: usize) -> u64 {
    bits + u64::from(terms.ilog2()) + 1
}

/// About the least work of a product in which neither side has runs of equal weights.
pub(super) fn convolution_work(a: &[Row], b: &[Row], stride: i64) -> u64 {
    let by_kernel = products(a.len() as u64 * b.len() as u64, widest(a), widest(b));
    by_kernel.min(kronecker_work(a, b, stride, product_bits(a, b)))
}

fn kronecker_work(a: &[Row], b: &[Row], stride: i64, bits: u64) -> u64 {
    let [a, b] = [dense_length(a, stride), dense_length(b, stride)];
    let slot = bits.next_multiple_of(32);
    products(1, a.saturating_mul(slot), b.saturating_mul(slot))
        .saturating_add(additions((a + b - 1).saturating_mul(3), 4 * bits))
}

fn pairs_work(pairs: u64, a_bits: u64, b_bits: u64) -> u64 {
    products(pairs, a_bits, b_bits).saturating_add(pairs * LOOKUP_WORK)
}

pub(super) fn widest(outcomes: &[Row]) -> u64 {
    let mut widest = 0;
    for (_, weight) in outcomes {
        widest = weight.bits().max(widest);
    }
    widest
}

/// The first `length` coefficients at `stride`, 0 included.
fn coefficients(outcomes: Vec<Row>, stride: i64, length: usize) -> Vec<BigUint> {
    let mut weights = Vec::with_capacity(length);
    let mut next = outcomes[0].0;
    for (total, weight) in outcomes {
        while next < total {
            weights.push(BigUint::ZERO);
            next += stride;
        }
        weights.push(weight);
        next += stride;
    }
    weights.resize(length, BigUint::ZERO);
    weights
}

fn pack(outcomes: &[Row], stride: i64, slot: usize) -> BigUint {
    let mut digits = Vec::with_capacity(dense_length(outcomes, stride) as usize * slot);
    for (total, weight) in outcomes {
        digits.resize(((total - outcomes[0].0) / stride) as usize * slot, 0);
        digits.extend(weight.iter_u32_digits());
    }
    BigUint::new(digits)
}
