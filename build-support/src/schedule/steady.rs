//! Any number of attempts at one chance, without a walk through them.

/// The chance of a success within `attempts` at a steady `hit`, by doubling. Unlike a power of
/// 1 − `hit`, it stays accurate when that is tiny.
pub(super) fn success_within(mut hit: f64, mut attempts: u64) -> f64 {
    let mut success = 0.0;
    while attempts > 0 {
        if attempts % 2 == 1 {
            success += hit * (1.0 - success);
        }
        hit *= 2.0 - hit;
        attempts /= 2;
    }
    success
}

/// The fewest attempts at a steady `hit` that take `reach` down to `rest`.
pub(super) fn attempts_to_fall(hit: f64, reach: f64, rest: f64) -> u64 {
    let too_few = (0..64).rev().fold(0, |too_few: u64, bit| {
        let more = too_few | 1 << bit;
        if reach * (1.0 - success_within(hit, more)) > rest { more } else { too_few }
    });
    too_few.saturating_add(1)
}
