//! The numbers that a wait is worked out in.

use std::iter::Sum;
use std::ops::{Add, Div, Mul, Sub};

pub(super) trait Real:
    Copy
    + PartialEq
    + From<f64>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Sum
{
    const ZERO: Self;
    /// A share of a sum that is too small to register in it, with room to spare.
    const NEGLIGIBLE: f64;
    /// The work of three multiplications and additions in a row.
    const WORK: u64;

    fn rounded(self) -> f64;
}

impl Real for f64 {
    const ZERO: Self = 0.0;
    const NEGLIGIBLE: f64 = 1e-22;
    const WORK: u64 = 1;

    fn rounded(self) -> f64 {
        self
    }
}

/// About 32 digits, as the sum of two `f64` (Dekker, 1971). Inclusion and exclusion cancels too many for one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Wide {
    high: f64,
    low: f64,
}

impl Real for Wide {
    const ZERO: Self = Self { high: 0.0, low: 0.0 };
    const NEGLIGIBLE: f64 = 1e-40;
    const WORK: u64 = 20;

    fn rounded(self) -> f64 {
        self.high
    }
}

impl Wide {
    pub const ONE: Self = Self { high: 1.0, low: 0.0 };

    /// Exactly.
    fn of_sum(a: f64, b: f64) -> Self {
        let high = a + b;
        let taken = high - a;
        Self { high, low: (a - (high - taken)) + (b - taken) }
    }

    /// Exactly, where `high` is the larger.
    fn tidied(high: f64, low: f64) -> Self {
        let sum = high + low;
        Self { high: sum, low: low - (sum - high) }
    }

    /// Exactly. Halves of 26 bits need no fused multiply-add, which some machines lack.
    fn of_product(a: f64, b: f64) -> Self {
        let [(a_high, a_low), (b_high, b_low)] = [a, b].map(|whole| {
            let spread = whole * 134_217_729.0;
            let high = spread - (spread - whole);
            (high, whole - high)
        });
        let high = a * b;
        Self { high, low: a_high * b_high - high + a_high * b_low + a_low * b_high + a_low * b_low }
    }

    pub fn power(mut self, mut exponent: u64) -> Self {
        let mut power = Self::ONE;
        while exponent > 0 {
            if exponent % 2 == 1 {
                power = power * self;
            }
            (self, exponent) = (self * self, exponent / 2);
        }
        power
    }
}

impl From<f64> for Wide {
    fn from(high: f64) -> Self {
        Self { high, low: 0.0 }
    }
}

impl Add for Wide {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (highs, lows) =
            (Self::of_sum(self.high, other.high), Self::of_sum(self.low, other.low));
        let sum = Self::tidied(highs.high, highs.low + lows.high);
        Self::tidied(sum.high, sum.low + lows.low)
    }
}

impl Sub for Wide {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + Self { high: -other.high, low: -other.low }
    }
}

impl Mul for Wide {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let highs = Self::of_product(self.high, other.high);
        Self::tidied(highs.high, highs.low + (self.high * other.low + self.low * other.high))
    }
}

impl Div for Wide {
    type Output = Self;

    fn div(self, divisor: Self) -> Self {
        let first = self.high / divisor.high;
        let rest = self - divisor * Self::from(first);
        Self::tidied(first, rest.high / divisor.high)
    }
}

impl Sum for Wide {
    fn sum<I: Iterator<Item = Self>>(each: I) -> Self {
        each.fold(Self::ZERO, Add::add)
    }
}
