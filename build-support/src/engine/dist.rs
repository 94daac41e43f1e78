//! Distributions whose weights never overstate a chance.

use num_bigint::BigUint;
use num_integer::Integer;

use super::Engine;
use super::budget::{additions, bytes, quotients};
use crate::notation::Refusal;

/// Totals on the way to a result may leave an `i32`. Two of these add without overflow.
const LARGEST_TOTAL: i128 = 1 << 60;

/// A total and its weight.
pub(crate) type Row = (i64, BigUint);

/// Each total has a chance of at least its weight over `whole`.
///
/// Every operation only adds and multiplies weights, and rounds down. So whatever the weights fall
/// short of `whole` bounds the error of every chance at once. A closed roll is never rounded.
#[derive(Clone, Debug)]
pub(crate) struct Dist {
    /// In rising order of total, with no weight of 0.
    pub rows: Vec<Row>,
    pub whole: BigUint,
}

impl Dist {
    pub fn constant(total: i64) -> Self {
        Self { rows: vec![(total, BigUint::ONE)], whole: BigUint::ONE }
    }

    /// 0 with one weight and 1 with the other.
    pub fn coin(zero: BigUint, one: BigUint, whole: BigUint) -> Self {
        let mut rows = vec![(0, zero), (1, one)];
        rows.retain(|(_, weight)| !is_zero(weight));
        Self { rows, whole }
    }

    pub fn len(&self) -> u64 {
        self.rows.len() as u64
    }

    /// The size of the largest weight that there can be.
    pub fn bits(&self) -> u64 {
        self.whole.bits()
    }

    pub fn bytes(&self) -> u64 {
        bytes(self.len(), self.bits())
    }

    pub fn negated(mut self) -> Self {
        self.rows.reverse();
        for row in &mut self.rows {
            row.0 = -row.0;
        }
        self
    }

    pub fn mapped(self, map: impl Fn(i64) -> i64) -> Self {
        Self { rows: mapped(self.rows, map), whole: self.whole }
    }
}

pub(crate) fn is_zero(number: &BigUint) -> bool {
    number.bits() == 0
}

pub(crate) fn mass(rows: &[Row]) -> BigUint {
    let mut mass = BigUint::ZERO;
    for (_, weight) in rows {
        mass += weight;
    }
    mass
}

pub(super) fn mapped(mut rows: Vec<Row>, map: impl Fn(i64) -> i64) -> Vec<Row> {
    for row in &mut rows {
        row.0 = map(row.0);
    }
    rows.sort_by_key(|row| row.0);
    rows.dedup_by(|later, earlier| {
        let same = later.0 == earlier.0;
        if same {
            earlier.1 += &later.1;
        }
        same
    });
    rows
}

pub(super) fn scaled(mut rows: Vec<Row>, factor: &BigUint) -> Vec<Row> {
    if is_zero(factor) {
        rows.clear();
    }
    for row in &mut rows {
        row.1 *= factor;
    }
    rows
}

/// Adds `more` into `rows`, total by total.
pub(super) fn merge(rows: &mut Vec<Row>, more: Vec<Row>) {
    let Some(first) = more.first() else { return };
    let mut index = rows.partition_point(|row| row.0 < first.0);
    let mut new = Vec::new();
    for (total, weight) in more {
        while index < rows.len() && rows[index].0 < total {
            index += 1;
        }
        if index < rows.len() && rows[index].0 == total {
            rows[index].1 += weight;
        } else {
            new.push((index, (total, weight)));
        }
    }
    // New totals mostly lie in one block at an end, which is a single move.
    if let (Some(&(first, _)), Some(&(last, _))) = (new.first(), new.last()) {
        rows.splice(first..first, new.into_iter().map(|(_, row)| row));
        if first != last {
            rows[first..].sort_by_key(|row| row.0);
        }
    }
}

/// The greatest common divisor of `stride` and the gaps between the totals. 0 for a single total.
pub(crate) fn common_stride<T>(mut stride: i64, rows: &[(i64, T)]) -> i64 {
    for pair in rows.windows(2) {
        if stride == 1 {
            break;
        }
        stride = stride.gcd(&(pair[1].0 - pair[0].0));
    }
    stride
}

/// How many places at `stride` it takes to hold the rows.
pub(crate) fn places<T>(rows: &[(i64, T)], stride: i64) -> u64 {
    match rows {
        [first, .., last] => ((last.0 - first.0) / stride) as u64 + 1,
        _ => rows.len() as u64,
    }
}

/// The rows of weights that stand at `stride` from `first`.
pub(super) fn from_places(first: i64, stride: i64, weights: Vec<BigUint>) -> Vec<Row> {
    let mut rows = Vec::with_capacity(weights.len());
    let mut total = first;
    for weight in weights {
        if !is_zero(&weight) {
            rows.push((total, weight));
        }
        total += stride;
    }
    rows
}

pub(super) fn checked_total(total: i128) -> Result<i64, Refusal> {
    if total.abs() <= LARGEST_TOTAL { Ok(total as i64) } else { Err(totals_too_large()) }
}

pub(crate) fn totals_too_large() -> Refusal {
    Refusal::new(
        "this roll's totals are past the limit of an `i32`",
        "keep them within ±2,147,483,647",
    )
}

impl Engine<'_> {
    /// In an open roll, rounds weights that have outgrown the precision.
    pub(super) fn trim(&mut self, dist: Dist) -> Result<Dist, Refusal> {
        match self.precision {
            Some(precision) if dist.bits() > precision + 1 => self.fix(dist, precision),
            _ => Ok(dist),
        }
    }

    /// Rounds down to a whole of 2^precision.
    pub(crate) fn fix(&mut self, mut dist: Dist, precision: u64) -> Result<Dist, Refusal> {
        let exponent = dist.bits() - 1;
        let is_power_of_two = dist.whole.trailing_zeros() == Some(exponent);
        if is_power_of_two && exponent == precision {
            return Ok(dist);
        }
        self.budget.admit(dist.len(), precision)?;
        if is_power_of_two && exponent > precision {
            self.budget.spend(additions(2 * dist.len(), exponent))?;
            for row in &mut dist.rows {
                row.1 >>= exponent - precision;
            }
        } else {
            self.budget.spend(quotients(dist.len(), precision, exponent))?;
            for row in &mut dist.rows {
                row.1 = (&row.1 << precision) / &dist.whole;
            }
        }
        dist.rows.retain(|(_, weight)| !is_zero(weight));
        dist.whole = BigUint::ONE << precision;
        Ok(dist)
    }
}
