//! A pick among weights that are each multiplied by a scale. `docs/porting.md` specifies it.

use crate::uniform::scale;

/// Picks an index into `last_bits`, where each entry is the last bits that roll it or less.
///
/// The weight of an index is how many bits roll it, so with equal scales this is the plain roll.
/// The total stays under 2^96. `None` if it is 0.
#[inline]
pub(crate) fn pick(
    last_bits: impl Iterator<Item = u64> + Clone,
    scale_of: impl Fn(usize) -> u32,
    bits: u64,
) -> Option<usize> {
    let mut weights = last_bits.enumerate().scan(0, |taken, (index, last)| {
        let (before, scale) = (core::mem::replace(taken, u128::from(last) + 1), scale_of(index));
        Some(taken.wrapping_sub(before).wrapping_mul(u128::from(scale)))
    });
    let total = weights.clone().fold(0, u128::wrapping_add);
    let mut left = (total >> 64) * u128::from(bits) + u128::from(scale(bits, total as u64));
    weights.position(|weight| {
        let is_picked;
        (left, is_picked) = left.overflowing_sub(weight);
        is_picked
    })
}
