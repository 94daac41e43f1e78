use crate::split_mix::SplitMix;
use crate::uniform::scale;

/// Puts `items` in a random order, by the method of Fisher and Yates.
///
/// A shuffle bag needs no stored order: key the bits by the round, and keep a count of draws.
///
/// ```
/// use prd_tables::{Seed, shuffle};
///
/// let draw = |draws: u32| {
///     let mut bag = ['I', 'J', 'L', 'O', 'S', 'T', 'Z'];
///     shuffle(&mut bag, Seed::new(42).bits([7, 0, draws / 7, 0]));
///     bag[draws as usize % 7]
/// };
/// assert_eq!((7..14).filter(|&draws| draw(draws) == 'T').count(), 1);
/// ```
///
/// 64 bits reach at most 2^64 orders, which is not all of them for more than 20 items.
pub fn shuffle<T>(mut items: &mut [T], bits: u64) {
    let mut draws = SplitMix::new(bits);
    while let [rest @ .., last] = items {
        let index = scale(draws.next(), rest.len() as u64 + 1) as usize;
        if let Some(other) = rest.get_mut(index) {
            core::mem::swap(other, last);
        }
        items = rest;
    }
}
