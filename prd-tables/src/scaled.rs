//! A pick among weights that are each multiplied by a scale. `docs/porting.md` specifies it.
//!
//! Each row is given as the last bits that roll it or less, and its scale. Its weight is how many bits
//! roll it, so with equal scales this is the plain roll. The total stays under 2^96.

use crate::uniform::scale;

/// The index of the row that is picked, unless the total is 0.
#[inline]
pub(crate) fn pick(rows: impl Iterator<Item = (u64, u32)> + Clone, bits: u64) -> Option<usize> {
    let total = weights(rows.clone()).fold(0, u128::wrapping_add);
    pick_of(total, rows, bits)
}

/// The same, when the `total` of the scaled weights is known.
#[inline]
pub(crate) fn pick_of(
    total: u128,
    rows: impl Iterator<Item = (u64, u32)>,
    bits: u64,
) -> Option<usize> {
    let mut left = (total >> 64) * u128::from(bits) + u128::from(scale(bits, total as u64));
    weights(rows).position(|weight| {
        let is_picked;
        (left, is_picked) = left.overflowing_sub(weight);
        is_picked
    })
}

#[inline]
fn weights(mut rows: impl Iterator<Item = (u64, u32)>) -> impl Iterator<Item = u128> {
    // Only the first weight can need 65 bits.
    let (mut before, scale) = rows.next().unwrap_or_default();
    let first = (u128::from(before) + 1) * u128::from(scale);
    core::iter::once(first).chain(rows.map(move |(last, scale)| {
        u128::from(last.wrapping_sub(core::mem::replace(&mut before, last))) * u128::from(scale)
    }))
}
