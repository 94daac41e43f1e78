//! Exact ratios to the nearest `f64`, and to a share of the 2^64 bits. All in integers.

use num_bigint::{BigInt, BigUint, Sign};
use num_integer::Integer;

pub(super) const ALL_BITS: u128 = 1 << 64;

/// The `f64` nearest `numerator / denominator`, ties to even.
pub(crate) fn nearest(numerator: &BigUint, denominator: &BigUint) -> f64 {
    let (top, bottom) = (numerator.bits() as i64, denominator.bits() as i64);
    if top == 0 || bottom - top > 1076 {
        return 0.0;
    }
    if top <= 53 && bottom <= 53 {
        return low_word(numerator) as f64 / low_word(denominator) as f64;
    }
    let shift = 63 + bottom - top;
    let (quotient, remainder) = if shift >= 0 {
        (numerator << shift).div_rem(denominator)
    } else {
        numerator.div_rem(&(denominator << -shift))
    };
    to_f64(low_word(&quotient) | u64::from(remainder.bits() > 0), -shift)
}

pub(super) fn nearest_signed(numerator: &BigInt, denominator: &BigUint) -> f64 {
    let size = nearest(numerator.magnitude(), denominator);
    if numerator.sign() == Sign::Minus && size > 0.0 { -size } else { size }
}

/// The `f64` nearest `numerator / 2^precision`.
pub(super) fn nearest_fixed(numerator: &BigUint, precision: u64) -> f64 {
    let Some(zeros) = numerator.trailing_zeros() else {
        return 0.0;
    };
    let excess = numerator.bits().saturating_sub(64);
    let top = low_word(&(numerator >> excess)) | u64::from(zeros < excess);
    to_f64(top, excess as i64 - precision as i64)
}

/// Rounds `digits · 2^exponent`. The lowest digit stands for any that were cut off.
fn to_f64(digits: u64, exponent: i64) -> f64 {
    let leading = exponent + i64::from(digits.ilog2());
    if leading > 1023 {
        return f64::INFINITY;
    }
    let scale = leading.max(-1022);
    let excess = scale - 52 - exponent;
    let digits = u128::from(digits);
    let mantissa = match excess {
        ..=0 => digits << -excess,
        1..=64 => (digits + (1 << (excess - 1)) - 1 + ((digits >> excess) & 1)) >> excess,
        _ => 0,
    };
    // The mantissa's leading 1 completes the exponent, and a carry out of it raises the exponent.
    f64::from_bits((((scale + 1022) as u64) << 52) + mantissa as u64)
}

/// How many bits have (bits + ½) / 2^64 below `numerator / denominator`.
pub(super) fn bits_below(numerator: &BigUint, denominator: &BigUint) -> u128 {
    if numerator.bits() + 66 < denominator.bits() {
        return 0;
    }
    let halves = if denominator.bits() <= 62 {
        (u128::from(low_word(numerator)) << 65).div_ceil(low_word(denominator).into())
    } else {
        u128::try_from((numerator << 65_u32).div_ceil(denominator)).unwrap_or(u128::MAX)
    };
    (halves / 2).min(ALL_BITS)
}

/// Like `bits_below`, for a denominator of 2^precision, except exactly on a threshold.
pub(super) fn bits_below_fixed(numerator: &BigUint, precision: u64) -> u128 {
    let halves = u128::try_from(numerator >> (precision - 65)).unwrap_or(u128::MAX);
    halves.div_ceil(2).min(ALL_BITS)
}

fn low_word(number: &BigUint) -> u64 {
    number.iter_u64_digits().next().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn two_to(exponent: u32) -> BigUint {
        BigUint::ONE << exponent
    }

    #[test]
    fn ties_go_to_even_and_near_ties_do_not() {
        let denominator = two_to(200);
        let tie = &denominator + two_to(147);
        for (numerator, expected) in [
            (tie.clone(), 1.0),
            (&tie + 1_u32, 1.0 + f64::EPSILON),
            (&tie + two_to(148), 1.0 + 2.0 * f64::EPSILON),
            (&denominator - 1_u32, 1.0),
        ] {
            assert_eq!(nearest(&numerator, &denominator), expected);
            assert_eq!(nearest_fixed(&numerator, 200), expected);
        }
    }

    #[test]
    fn subnormals_round_once() {
        let smallest = f64::from_bits(1);
        assert_eq!(nearest(&BigUint::ONE, &two_to(1074)), smallest);
        assert_eq!(nearest(&BigUint::ONE, &two_to(1075)), 0.0);
        assert_eq!(nearest(&BigUint::ONE, &(two_to(1075) - 1_u32)), smallest);
        assert_eq!(nearest(&3_u32.into(), &two_to(1075)), 2.0 * smallest);
    }
}
