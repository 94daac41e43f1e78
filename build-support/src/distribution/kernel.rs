//! Convolution with a short kernel.

use std::borrow::Cow;

use num_bigint::BigUint;

use super::polynomial::Row;
use crate::base::budget::{additions, products};

/// A polynomial, held as its coefficients or, where that is shorter, as their first differences.
///
/// A plain die of any size is two differences, one up and one down, and a running sum undoes them.
pub(super) struct Kernel {
    /// Each coefficient, or each difference above 0.
    pub positive: Vec<Coefficient>,
    /// Each difference below 0. Empty unless these are differences.
    pub negative: Vec<Coefficient>,
}

pub(super) struct Coefficient {
    pub degree: usize,
    pub size: BigUint,
    is_one: bool,
}

impl Coefficient {
    fn new(degree: i64, size: BigUint) -> Self {
        Self {
            // Degrees too high to address are refused before any is used.
            degree: usize::try_from(degree).unwrap_or(usize::MAX),
            is_one: size.bits() == 1,
            size,
        }
    }

    /// This coefficient's part of the weight that comes after `earlier`.
    fn part<'a>(&self, earlier: &'a [BigUint]) -> Option<Cow<'a, BigUint>> {
        if self.degree > earlier.len() {
            return None;
        }
        let weight = &earlier[earlier.len() - self.degree];
        Some(if self.is_one { Cow::Borrowed(weight) } else { Cow::Owned(weight * &self.size) })
    }
}

fn accumulate(
    sum: &mut BigUint,
    positive: &[Coefficient],
    negative: &[Coefficient],
    earlier: &[BigUint],
) {
    for coefficient in positive {
        if let Some(part) = coefficient.part(earlier) {
            *sum += &*part;
        }
    }
    for coefficient in negative {
        if let Some(part) = coefficient.part(earlier) {
            *sum -= &*part;
        }
    }
}

impl Kernel {
    /// Degree 0 is the total `origin`.
    pub fn new(outcomes: &[Row], origin: i64, stride: i64) -> Self {
        let degree = |total: i64| (total - origin) / stride;
        let (mut positive, mut negative) = (Vec::new(), Vec::new());
        for (index, (total, weight)) in outcomes.iter().enumerate() {
            match outcomes[..index].last() {
                Some((before, level)) if before + stride == *total => {
                    if weight > level {
                        positive.push(Coefficient::new(degree(*total), weight - level));
                    } else if weight < level {
                        negative.push(Coefficient::new(degree(*total), level - weight));
                    }
                }
                _ => positive.push(Coefficient::new(degree(*total), weight.clone())),
            }
            if outcomes.get(index + 1).is_none_or(|next| next.0 != total + stride) {
                negative.push(Coefficient::new(degree(*total) + 1, weight.clone()));
            }
            if positive.len() + negative.len() >= outcomes.len() {
                let positive = outcomes
                    .iter()
                    .map(|(total, weight)| Coefficient::new(degree(*total), weight.clone()));
                return Self { positive: positive.collect(), negative: Vec::new() };
            }
        }
        Self { positive, negative }
    }

    /// The work of a product with `count` coefficients, on weights of `bits`.
    pub fn work(&self, count: u64, bits: u64) -> u64 {
        let mut each = additions(1, bits);
        for coefficient in self.positive.iter().chain(&self.negative) {
            each += if coefficient.is_one {
                additions(1, bits)
            } else {
                products(1, bits, coefficient.size.bits())
            };
        }
        each.saturating_mul(count)
    }

    /// Multiplies `weights` by this, in degree. They have room at the end, and this starts at degree 0.
    pub fn multiply(&self, weights: &mut [BigUint]) {
        if !self.negative.is_empty() {
            for degree in 1..weights.len() {
                let (earlier, rest) = weights.split_at_mut(degree);
                rest[0] += &earlier[degree - 1];
            }
        }
        let (first, positive) = (&self.positive[0], &self.positive[1..]);
        for degree in (0..weights.len()).rev() {
            let (earlier, rest) = weights.split_at_mut(degree);
            if !first.is_one {
                rest[0] *= &first.size;
            }
            accumulate(&mut rest[0], positive, &self.negative, earlier);
        }
    }

    /// The product's weight at the degree after `earlier`, where this starts past degree 0. Ask for
    /// each degree in turn, with `running` 0 at first.
    pub fn next(&self, earlier: &[BigUint], running: &mut BigUint) -> BigUint {
        accumulate(running, &self.positive, &self.negative, earlier);
        if self.negative.is_empty() { std::mem::take(running) } else { running.clone() }
    }
}
