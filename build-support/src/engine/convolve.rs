//! The sum of two independent rolls, by whichever of three methods costs least.

use std::borrow::Cow;
use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::Engine;
use super::budget::{additions, products};
use super::dist::{Dist, Row, checked_total, common_stride, from_places, places};
use super::taps::Taps;
use crate::notation::Refusal;

/// Finding a total among many, in units of work.
const LOOKUP_WORK: u64 = 300;

impl Engine<'_> {
    pub(super) fn add(&mut self, a: &Dist, b: &Dist) -> Result<Dist, Refusal> {
        let rows = self.convolve(Cow::Borrowed(&a.rows), &b.rows)?;
        self.joint(rows, a, b)
    }

    /// Finishes rows whose weights are products of those of `a` and `b`.
    pub(super) fn joint(&mut self, rows: Vec<Row>, a: &Dist, b: &Dist) -> Result<Dist, Refusal> {
        self.budget.spend(products(1, a.bits(), b.bits()))?;
        let whole = &a.whole * &b.whole;
        self.trim(Dist { rows, whole })
    }

    /// Multiplies two polynomials, exactly. If `long` is owned, its numbers are reused.
    pub(super) fn convolve(
        &mut self,
        long: Cow<'_, [Row]>,
        short: &[Row],
    ) -> Result<Vec<Row>, Refusal> {
        if long.len() < short.len() {
            return self.convolve(Cow::Borrowed(short), &long);
        }
        let (a, b) = (&*long, short);
        if short.is_empty() {
            return Ok(Vec::new());
        }
        let first = checked_total(i128::from(a[0].0) + i128::from(b[0].0))?;
        checked_total(i128::from(a[a.len() - 1].0) + i128::from(b[b.len() - 1].0))?;
        let stride = common_stride(common_stride(0, a), b).max(1);
        let length = places(a, stride) + places(b, stride) - 1;
        let (long_bits, short_bits) = (widest(a), widest(b));
        let bits = long_bits + short_bits + u64::from(short.len().ilog2()) + 1;

        let by_pairs = pairs_work(a.len() as u64 * b.len() as u64, long_bits, short_bits);
        let slot = bits.div_ceil(32);
        let packed_bits = |rows| places(rows, stride).saturating_mul(32 * slot);
        let by_packing = products(1, packed_bits(a), packed_bits(b))
            .saturating_add(additions(length.saturating_mul(3), 4 * bits));
        self.budget.spend(additions(2 * short.len() as u64 + 8, short_bits))?;
        let taps = Taps::new(short, short[0].0, stride);
        let by_taps = taps.work(length, long_bits);

        if by_pairs < by_packing.min(by_taps) {
            return self.pairwise(a, b, |a, b| i128::from(a) + i128::from(b));
        }
        self.budget.admit(length, bits)?;
        self.budget.spend(by_packing.min(by_taps))?;
        let weights = if by_taps <= by_packing {
            let mut weights = spread(long.into_owned(), stride, length as usize);
            taps.multiply(&mut weights);
            weights
        } else {
            // One product of two huge integers, with a slot for each weight, gives every pair.
            let slot = slot as usize;
            let product = pack(a, stride, slot) * pack(b, stride, slot);
            product.to_u32_digits().chunks(slot).map(BigUint::from_slice).collect()
        };
        Ok(from_places(first, stride, weights))
    }

    /// Applies `operation` to every pair of totals.
    pub(super) fn pairwise(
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

fn pairs_work(pairs: u64, a_bits: u64, b_bits: u64) -> u64 {
    products(pairs, a_bits, b_bits).saturating_add(pairs * LOOKUP_WORK)
}

fn widest(rows: &[Row]) -> u64 {
    let mut widest = 0;
    for (_, weight) in rows {
        widest = weight.bits().max(widest);
    }
    widest
}

/// The weight at each of `length` places, 0 included.
fn spread(rows: Vec<Row>, stride: i64, length: usize) -> Vec<BigUint> {
    let mut weights = Vec::with_capacity(length);
    let mut next = rows[0].0;
    for (total, weight) in rows {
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

fn pack(rows: &[Row], stride: i64, slot: usize) -> BigUint {
    let mut digits = Vec::with_capacity(places(rows, stride) as usize * slot);
    for (total, weight) in rows {
        digits.resize(((total - rows[0].0) / stride) as usize * slot, 0);
        digits.extend(weight.iter_u32_digits());
    }
    BigUint::new(digits)
}
