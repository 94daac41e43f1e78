//! Moments, from integer sums.

use num_bigint::{BigInt, BigUint};

use super::decide::{Margin, NEGLIGIBLE_BITS};
use super::rounding::nearest_signed;
use crate::engine::dist::Dist;

/// 2^-100
const NEGLIGIBLE: f64 = 1.0 / (1_u128 << NEGLIGIBLE_BITS) as f64;

/// Weights are cut to this length. That is far finer than the square of the smallest variance that
/// an `f64` holds, and spares multiplying numbers of millions of bits.
const MOST_BITS: u64 = 3072;

/// Σ weight · (total − lowest)^k, for each k below N.
pub(super) struct Sums<const N: usize> {
    sums: [BigInt; N],
    lowest: i64,
    is_open: bool,
}

impl<const N: usize> Sums<N> {
    pub fn of(dist: &Dist, is_open: bool) -> Self {
        let lowest = dist.rows[0].0;
        let mut sums = [BigUint::ZERO; N];
        let (mut term, excess) = (BigUint::ZERO, dist.bits().saturating_sub(MOST_BITS));
        for (total, weight) in &dist.rows {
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
        let third: BigInt = (s3 * mass - 3 * s2 * s1) * mass + 2 * s1.pow(3);
        let fourth = ((s4 * mass - 4 * s3 * s1) * mass + 6 * s2 * s1.pow(2)) * mass - 3 * s1.pow(4);
        let signed_square =
            self.ratio(&(&third * BigInt::from(third.magnitude().clone())), &second.pow(3));
        let skew = signed_square.abs().sqrt().copysign(signed_square);
        Some((skew, self.ratio(&(fourth - 3 * second.pow(2)), &second.pow(2))))
    }
}

/// Whether the missing chance ε is too small to move any moment up to the fourth.
///
/// By Hölder's inequality it adds at most (2·size)^k · ε^(1 − k/16) to the kth central moment.
/// The fourth, relative to the variance squared, is the worst case.
pub(super) fn are_settled(margin: &Margin, size: f64, variance: f64) -> bool {
    let log2 = |number: f64| (number.to_bits() >> 52) as i64 - 1023;
    let (spread, good_bits) = (log2(size.max(1.0)) + 2, margin.good_bits() as i64);
    if variance == 0.0 {
        2 * spread - good_bits * 14 / 16 < -(NEGLIGIBLE_BITS as i64)
    } else {
        4 * spread - good_bits * 12 / 16 < 2 * log2(variance) - 50
    }
}
