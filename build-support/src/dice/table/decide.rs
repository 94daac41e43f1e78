//! Turns weights into table entries, or finds that the precision does not settle them.

use num_bigint::BigUint;

use super::rounding::{ALL_BITS, bits_below, bits_below_fixed, nearest, nearest_fixed};
use crate::distribution::Dist;
use crate::distribution::polynomial::mass;

/// In an open roll, a chance under 2^-NEGLIGIBLE_BITS counts as 0.
pub(super) const NEGLIGIBLE_BITS: u64 = 100;

/// A total's chance, and how many of the 2^64 bits roll it or less.
pub(super) struct Entry {
    pub chance: f64,
    pub bits_up_to: u128,
}

pub(super) struct Entries {
    pub rows: Vec<(i64, Entry)>,
    /// The chances of a total under and over the rows.
    pub beyond: [f64; 2],
}

pub(super) fn closed(dist: &Dist) -> Entries {
    let mut rows = Vec::with_capacity(dist.outcomes.len());
    let (mut so_far, mut bits_up_to) = (BigUint::ZERO, 0);
    for (total, weight) in &dist.outcomes {
        if bits_up_to < ALL_BITS {
            so_far += weight;
            bits_up_to = bits_below(&so_far, &dist.denominator);
        }
        let chance = nearest(weight, &dist.denominator);
        rows.push((*total, Entry { chance, bits_up_to }));
    }
    Entries { rows, beyond: [0.0; 2] }
}

/// How far an open roll's weights may be from the truth.
pub(super) struct Margin {
    precision: u64,
    /// What the weights fall short of the denominator. A true chance is at most this above its weight.
    pub missing: BigUint,
    /// 10^-50, rounded down: a chance this near a boundary counts as on it.
    pub near: BigUint,
    /// 10^-50, rounded up.
    far: BigUint,
    missing_and_far: BigUint,
}

impl Margin {
    /// `dist` has a denominator of 2^precision.
    pub fn of(dist: &Dist) -> Self {
        let missing = &dist.denominator - mass(&dist.outcomes);
        let near = &dist.denominator / BigUint::from(10_u32).pow(50);
        let far = &near + 1_u32;
        Self { precision: dist.bits() - 1, missing_and_far: &missing + &far, missing, near, far }
    }

    /// The missing chance is under 2 to the minus this.
    pub fn good_bits(&self) -> u64 {
        self.precision.saturating_sub(self.missing.bits())
    }

    /// What the rising function `round` gives just under and just over the true chance. They differ
    /// when it is on a boundary. `None` if the margin leaves that in doubt.
    ///
    /// The answer is `round` at t − 10^-50 and at t + 10^-50, where the true chance t is known only
    /// to lie between `weight` and `weight + missing`. Over all such t, the first point ranges from
    /// `widest[0]`'s argument to `narrowest[0]`'s, and the second from `narrowest[1]`'s to
    /// `widest[1]`'s. A rising function that agrees at both ends of a range is constant on it. So
    /// the answer is the same for every t if the two pairs agree, or if the outermost two do.
    fn around<T: PartialEq>(
        &self,
        weight: &BigUint,
        round: impl Fn(&BigUint) -> T,
    ) -> Option<[T; 2]> {
        let less = |a: &BigUint, b: &BigUint| if a > b { a - b } else { BigUint::ZERO };
        let widest = [round(&less(weight, &self.far)), round(&(weight + &self.missing_and_far))];
        let narrowest =
            || [round(&less(&(weight + &self.missing), &self.near)), round(&(weight + &self.near))];
        (widest[0] == widest[1] || widest == narrowest()).then_some(widest)
    }

    fn chance(&self, weight: &BigUint) -> Option<f64> {
        let negligible = self.precision - NEGLIGIBLE_BITS;
        if weight.bits() <= negligible
            && !self.around(weight, |weight| weight.bits() > negligible)?[1]
        {
            return Some(0.0);
        }
        let [under, over] = self.around(weight, |weight| nearest_fixed(weight, self.precision))?;
        Some(if under.to_bits() % 2 == 0 { under } else { over })
    }
}

/// The totals from the lowest that can be rolled to the highest.
pub(super) fn open(dist: &Dist, margin: &Margin) -> Option<Entries> {
    if margin.good_bits() <= NEGLIGIBLE_BITS + 10 {
        return None;
    }
    let mut rows = Vec::new();
    let (mut so_far, mut first) = (BigUint::ZERO, None);
    for (index, (total, weight)) in dist.outcomes.iter().enumerate() {
        so_far += weight;
        let [bits_up_to, _] =
            margin.around(&so_far, |so_far| bits_below_fixed(so_far, margin.precision))?;
        if bits_up_to == 0 {
            continue;
        }
        let chance = margin.chance(weight)?;
        if chance == 0.0 {
            continue;
        }
        let first = *first.get_or_insert(index);
        rows.push((*total, Entry { chance, bits_up_to }));
        if bits_up_to == ALL_BITS {
            let beyond = [&dist.outcomes[..first], &dist.outcomes[index + 1..]];
            let beyond = beyond.map(|rows| nearest_fixed(&mass(rows), margin.precision));
            return Some(Entries { rows, beyond });
        }
    }
    None
}
