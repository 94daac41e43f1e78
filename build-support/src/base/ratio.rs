//! Exact fractions that are never negative.

use num_bigint::BigUint;
use num_integer::Integer;

/// Not always in lowest terms. The denominator is never 0.
#[derive(Clone, Debug)]
pub struct Ratio {
    pub numerator: BigUint,
    pub denominator: BigUint,
}

impl Ratio {
    pub fn new(numerator: impl Into<BigUint>, denominator: impl Into<BigUint>) -> Self {
        Self { numerator: numerator.into(), denominator: denominator.into() }
    }

    pub fn one() -> Self {
        Self::new(1_u8, 1_u8)
    }

    pub fn is_zero(&self) -> bool {
        self.numerator.bits() == 0
    }

    pub fn times(&self, other: &Self) -> Self {
        Self::new(&self.numerator * &other.numerator, &self.denominator * &other.denominator)
    }

    /// `None` if `divisor` is 0.
    pub fn divided(&self, divisor: &Self) -> Option<Self> {
        let denominator = &self.denominator * &divisor.numerator;
        (denominator.bits() > 0)
            .then(|| Self::new(&self.numerator * &divisor.denominator, denominator))
    }

    /// A chance in units of 2^-63, rounded up.
    pub fn threshold(&self) -> u64 {
        let threshold = (&self.numerator << 63_u8).div_ceil(&self.denominator);
        u64::try_from(threshold).expect("a chance is at most 1")
    }

    pub fn compare(&self, other: &Self) -> std::cmp::Ordering {
        (&self.numerator * &other.denominator).cmp(&(&other.numerator * &self.denominator))
    }
}
