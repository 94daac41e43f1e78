//! Powers of polynomials, and products of powers, by J. C. P. Miller's recurrence.

use num_bigint::{BigInt, BigUint};

use super::convolve::{convolution_work, first_of_product, product_bits};
use super::kernel::Kernel;
use super::polynomial::{common_stride, dense_length, from_coefficients};
use super::{Arithmetic, Dist};
use crate::base::budget::{products, quotients};
use crate::diagnostic::Refusal;

/// So many rolls of one distribution.
pub(crate) type Power = (u32, Dist);

impl Arithmetic<'_> {
    /// The sum of `a` and `b`, which together are all of `powers`, unless convolving would be cheaper.
    pub fn add_powers(
        &mut self,
        a: &Dist,
        b: &Dist,
        powers: &[Power],
    ) -> Result<Option<Dist>, Refusal> {
        let stride =
            powers.iter().fold(0, |stride, (_, roll)| common_stride(stride, &roll.outcomes)).max(1);
        let length = dense_length(&a.outcomes, stride) + dense_length(&b.outcomes, stride) - 1;
        let (mut kernels, mut terms, mut degree, mut small_bits) = (Vec::new(), 1_u64, 0_u64, 0);
        for (_, roll) in powers {
            let kernel = Kernel::new(&roll.outcomes, roll.outcomes[0].0, stride);
            degree = degree.saturating_add(dense_length(&roll.outcomes, stride) + 1);
            terms = terms.saturating_mul(Recurrence::terms(&kernel)).min(degree + 1);
            small_bits += roll.bits();
            kernels.push(kernel);
        }
        let bits = product_bits(&a.outcomes, &b.outcomes);
        let work = Recurrence::work(terms, length, bits, small_bits).saturating_add(products(
            4 * powers.len() as u64,
            bits,
            bits,
        ));
        if length > 2 * (a.len() + b.len())
            || work >= convolution_work(&a.outcomes, &b.outcomes, stride) / 2
        {
            return Ok(None);
        }
        let first = first_of_product(&a.outcomes, &b.outcomes)?;
        self.budget.admit(length, bits)?;
        self.budget.spend(work)?;
        let (mut recurrence, mut is_even) = (Recurrence::of_one(), true);
        for ((count, roll), kernel) in powers.iter().zip(&kernels) {
            recurrence = recurrence.times(&Recurrence::of_power(kernel, *count));
            is_even &= is_symmetric(roll);
        }
        let weights =
            recurrence.solve(&a.outcomes[0].1 * &b.outcomes[0].1, length as usize, is_even);
        self.over_both(from_coefficients(first, stride, weights), a, b).map(Some)
    }
}

pub(super) fn is_symmetric(roll: &Dist) -> bool {
    let ends = roll.outcomes[0].0 + roll.outcomes[roll.outcomes.len() - 1].0;
    let mut pairs = roll.outcomes.iter().zip(roll.outcomes.iter().rev());
    pairs.all(|(low, high)| low.0 + high.0 == ends && low.1 == high.1)
}

/// Polynomials U and W such that z·C′·U = C·W, in rising order of degree. Comparing coefficients
/// gives each of C's from a few before it: k·U₀·cₖ = Σ (Wⱼ − (k − j)·Uⱼ)·cₖ₋ⱼ over j ≥ 1.
pub(super) struct Recurrence(Vec<Term>);

struct Term {
    degree: usize,
    u: BigInt,
    w: BigInt,
}

impl Recurrence {
    fn of_one() -> Self {
        Self(vec![Term { degree: 0, u: 1.into(), w: BigInt::ZERO }])
    }

    /// For C = Pⁿ, U is P and W is n·z·P′. If the kernel holds differences, Q = P·(1 − z), then C is
    /// Qⁿ times (1 − z)⁻ⁿ, and a plain die of any size needs only three terms.
    pub fn of_power(kernel: &Kernel, count: u32) -> Self {
        let mut power = Self(Vec::new());
        for (coefficients, sign) in [(&kernel.positive, 1), (&kernel.negative, -1)] {
            for coefficient in coefficients {
                let u: BigInt = BigInt::from(coefficient.size.clone()) * sign;
                power.add(coefficient.degree, &u * count * coefficient.degree, u);
            }
        }
        if kernel.negative.is_empty() {
            return power;
        }
        let mut running_sum = Self::of_one();
        running_sum.add(1, count.into(), (-1).into());
        power.times(&running_sum)
    }

    /// At least the number of terms that `of_power` gives.
    pub fn terms(kernel: &Kernel) -> u64 {
        let terms_per_coefficient = if kernel.negative.is_empty() { 1 } else { 2 };
        (kernel.positive.len() + kernel.negative.len()) as u64 * terms_per_coefficient
    }

    /// The work of solving for `length` weights of `bits`, with terms of `small_bits`.
    pub fn work(terms: u64, length: u64, bits: u64, small_bits: u64) -> u64 {
        products(length.saturating_mul(terms).saturating_mul(2), bits, small_bits)
            .saturating_add(quotients(length, bits, small_bits))
    }

    fn add(&mut self, degree: usize, w: BigInt, u: BigInt) {
        let index = self.0.partition_point(|term| term.degree < degree);
        match self.0.get_mut(index) {
            Some(term) if term.degree == degree => {
                term.u += u;
                term.w += w;
            }
            _ => self.0.insert(index, Term { degree, u, w }),
        }
    }

    /// That of the product of two polynomials. W/U is a logarithmic derivative, and those add.
    fn times(&self, other: &Self) -> Self {
        let mut product = Self(Vec::new());
        for a in &self.0 {
            for b in &other.0 {
                product.add(a.degree + b.degree, &a.w * &b.u + &a.u * &b.w, &a.u * &b.u);
            }
        }
        product
    }

    /// C's coefficients, from its first.
    pub fn solve(mut self, start: BigUint, length: usize, is_symmetric: bool) -> Vec<BigUint> {
        let lead = self.0.remove(0).u;
        // From here on, `w` is the whole factor of its term, for each k in turn.
        for term in &mut self.0 {
            term.w += &term.u * term.degree;
        }
        let computed = if is_symmetric { length.div_ceil(2) } else { length };
        let mut series = vec![BigInt::from(start)];
        for k in 1..computed {
            let mut sum = BigInt::ZERO;
            for Term { degree, u, w } in &mut self.0 {
                *w -= &*u;
                if *degree <= k {
                    sum += &series[k - *degree] * &*w;
                }
            }
            series.push(sum / (&lead * k));
        }
        let mut weights = Vec::with_capacity(length);
        for weight in series {
            weights.push(weight.into_parts().1);
        }
        for k in computed..length {
            weights.push(weights[length - 1 - k].clone());
        }
        weights
    }
}
