//! Moments, from integer sums.

use num_bigint::{BigInt, BigUint};

use super::decide::{Margin, NEGLIGIBLE_BITS};
use super::rounding::nearest_signed;
use crate::distribution::Dist;

/// 2^-100
const NEGLIGIBLE: f64 = 1.0 / (1_u128 << NEGLIGIBLE_BITS) as f64;

/// Weights are cut to this length, which spares multiplying numbers of millions of bits. Kurtosis
/// divides by the square of a variance, so it needs 2 · 1074 bits for the smallest that an `f64`
/// holds. Fourth powers of 32-bit distances take 128 more, and the rest is to spare.
const MAX_BITS: u64 = 3072;

/// Σ weight · (total − lowest)^k, for each k below N.
pub(super) struct Sums<const N: usize> {
    sums: [BigInt; N],
    lowest: i64,
    is_open: bool,
}

impl<const N: usize> Sums<N> {
    pub fn of(dist: &Dist, is_open: bool) -> Self {
        let lowest = dist.outcomes[0].0;
        let mut sums = [BigUint::ZERO; N];
        let (mut term, excess) = (BigUint::ZERO, dist.bits().saturating_sub(MAX_BITS));
        for (total, weight) in &dist.outcomes {
            let distance = total.abs_diff(lowest);
            if excess == 0 {
                term.clone_from(weight);
            } else {
                term = weight >> excess;
            }
            sums[0] += &term;
            for sum in &mut sums[1..] {
                term *= distance;
                *sum += &term;
            }
        }
        Self { sums: sums.map(BigInt::from), lowest, is_open }
    }

    pub fn mean(&self) -> f64 {
        self.ratio(&(&self.sums[1] + &self.sums[0] * self.lowest), &self.sums[0])
    }

    pub fn variance(&self) -> f64 {
        self.ratio(&self.second(), &self.sums[0].pow(2))
    }

    /// The variance times the mass squared.
    fn second(&self) -> BigInt {
        &self.sums[2] * &self.sums[0] - self.sums[1].pow(2)
    }

    /// Rounding's leftovers would otherwise show as a mean of 1e-58 where it is 0.
    fn ratio(&self, numerator: &BigInt, denominator: &BigInt) -> f64 {
        let ratio = nearest_signed(numerator, denominator.magnitude());
        if self.is_open && ratio.abs() < NEGLIGIBLE { 0.0 } else { ratio }
    }
}

impl Sums<5> {
    /// The skew and the excess kurtosis, unless the variance is 0.
    pub fn skew_and_kurtosis(&self) -> Option<(f64, f64)> {
        if self.variance() == 0.0 {
            return None;
        }
        let [mass, s1, s2, s3, s4] = &self.sums;
        let second = self.second();
        // The central moments, each times a power of the mass, by the binomial theorem.
        let third: BigInt = (s3 * mass - 3 * s2 * s1) * mass + 2 * s1.pow(3);
        let fourth = ((s4 * mass - 4 * s3 * s1) * mass + 6 * s2 * s1.pow(2)) * mass - 3 * s1.pow(4);
        // A normal distribution's kurtosis is 3.
        Some((
            self.skew(&third, &second),
            self.ratio(&(fourth - 3 * second.pow(2)), &second.pow(2)),
        ))
    }

    /// third / second^(3/2). Its square can be past an `f64`, so a power of 4 is taken out first.
    fn skew(&self, third: &BigInt, second: &BigInt) -> f64 {
        let (square, cube) = (third * BigInt::from(third.magnitude().clone()), second.pow(3));
        let halvings = square.bits().saturating_sub(cube.bits()) / 2;
        let scaled = self.ratio(&square, &(cube << (2 * halvings)));
        (scaled.abs().sqrt() * 2_f64.powi(halvings as i32)).copysign(scaled)
    }
}

/// Whether the missing chance ε is too small to move any moment up to the fourth.
///
/// The mean is at most `norm` in size, so X − mean has an L¹⁶ norm of at most 2·norm (Minkowski's
/// inequality). By Hölder's, an event of chance ε then adds at most (2·norm)^k · ε^(1 − k/16) to
/// the kth central moment. All of this is compared in powers of two.
pub(super) fn are_settled(margin: &Margin, norm: f64, variance: f64) -> bool {
    /// The fourth moment, over the variance squared, is the worst case. The docs promise 1e-12,
    /// about 2^-40, and ten bits more cover the rounded logarithms.
    const RELATIVE_BITS: i64 = 50;
    // The exponent of an IEEE 754 double, which is its logarithm rounded down.
    let log2 = |number: f64| {
        (number.to_bits() >> (f64::MANTISSA_DIGITS - 1)) as i64 - i64::from(f64::MAX_EXP - 1)
    };
    // One bit for the factor of 2, and one to round the logarithm up.
    let spread = log2(norm.max(1.0)) + 2;
    let error = |k: i64| k * spread - margin.good_bits() as i64 * (16 - k) / 16;
    if variance == 0.0 {
        error(2) < -(NEGLIGIBLE_BITS as i64)
    } else {
        error(4) < 2 * log2(variance) - RELATIVE_BITS
    }
}
