//! Multiplying by a small polynomial.

use std::borrow::Cow;

use num_bigint::BigUint;

use super::budget::{additions, products};
use super::dist::Row;

/// A polynomial, held as its weights or, where that is shorter, as the changes between them.
///
/// A plain die of any size is two changes: one up and one down.
pub(super) struct Taps {
    /// The place and size of each weight, or each rise.
    pub rises: Vec<Tap>,
    /// Empty unless these are changes.
    pub falls: Vec<Tap>,
}

pub(super) struct Tap {
    pub place: usize,
    pub size: BigUint,
    is_one: bool,
}

impl Tap {
    fn new(place: i64, size: BigUint) -> Self {
        Self {
            // Too many places to address are refused before any is used.
            place: usize::try_from(place).unwrap_or(usize::MAX),
            is_one: size.bits() == 1,
            size,
        }
    }

    /// This tap's part of the weight that comes after `earlier`.
    fn part<'a>(&self, earlier: &'a [BigUint]) -> Option<Cow<'a, BigUint>> {
        if self.place > earlier.len() {
            return None;
        }
        let weight = &earlier[earlier.len() - self.place];
        Some(if self.is_one { Cow::Borrowed(weight) } else { Cow::Owned(weight * &self.size) })
    }
}

fn accumulate(sum: &mut BigUint, rises: &[Tap], falls: &[Tap], earlier: &[BigUint]) {
    for tap in rises {
        if let Some(part) = tap.part(earlier) {
            *sum += &*part;
        }
    }
    for tap in falls {
        if let Some(part) = tap.part(earlier) {
            *sum -= &*part;
        }
    }
}

impl Taps {
    /// Place 0 is the total `origin`.
    pub fn new(rows: &[Row], origin: i64, stride: i64) -> Self {
        let place = |total: i64| (total - origin) / stride;
        let (mut rises, mut falls) = (Vec::new(), Vec::new());
        for (index, (total, weight)) in rows.iter().enumerate() {
            match rows[..index].last() {
                Some((before, level)) if before + stride == *total => {
                    if weight > level {
                        rises.push(Tap::new(place(*total), weight - level));
                    } else if weight < level {
                        falls.push(Tap::new(place(*total), level - weight));
                    }
                }
                _ => rises.push(Tap::new(place(*total), weight.clone())),
            }
            if rows.get(index + 1).is_none_or(|next| next.0 != total + stride) {
                falls.push(Tap::new(place(*total) + 1, weight.clone()));
            }
            if rises.len() + falls.len() >= rows.len() {
                let rises =
                    rows.iter().map(|(total, weight)| Tap::new(place(*total), weight.clone()));
                return Self { rises: rises.collect(), falls: Vec::new() };
            }
        }
        Self { rises, falls }
    }

    /// The work of a product with `count` places, on weights of `bits`.
    pub fn work(&self, count: u64, bits: u64) -> u64 {
        let mut each = additions(1, bits);
        for tap in self.rises.iter().chain(&self.falls) {
            each +=
                if tap.is_one { additions(1, bits) } else { products(1, bits, tap.size.bits()) };
        }
        each.saturating_mul(count)
    }

    /// Multiplies `weights` by this, in place. They have room at the end, and this starts at place 0.
    pub fn multiply(&self, weights: &mut [BigUint]) {
        if !self.falls.is_empty() {
            for place in 1..weights.len() {
                let (earlier, rest) = weights.split_at_mut(place);
                rest[0] += &earlier[place - 1];
            }
        }
        let (first, rises) = (&self.rises[0], &self.rises[1..]);
        for place in (0..weights.len()).rev() {
            let (earlier, rest) = weights.split_at_mut(place);
            if !first.is_one {
                rest[0] *= &first.size;
            }
            accumulate(&mut rest[0], rises, &self.falls, earlier);
        }
    }

    /// The product's weight at the place after `earlier`, where this starts past place 0. Ask for
    /// each place in turn, with `running` 0 at first.
    pub fn next(&self, earlier: &[BigUint], running: &mut BigUint) -> BigUint {
        accumulate(running, &self.rises, &self.falls, earlier);
        if self.falls.is_empty() { std::mem::take(running) } else { running.clone() }
    }
}
