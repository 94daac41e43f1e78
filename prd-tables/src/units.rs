//! The two units of a chance: thresholds of 2^-63, and parts per million (ppm).

/// A chance of 1, as a threshold.
pub(crate) const CERTAIN: u64 = 1 << 63;
pub(crate) const MILLION: u32 = 1_000_000;
pub(crate) const PPM_PER_PERCENT: u32 = 10_000;

/// A threshold as a chance, which is a million only if it is certain.
pub(crate) const fn nearest_ppm(threshold: u64) -> u32 {
    if threshold >= CERTAIN {
        return MILLION;
    }
    let scaled = threshold as u128 * MILLION as u128;
    let nearest = ((scaled + (CERTAIN / 2) as u128) >> 63) as u32;
    if nearest < MILLION { nearest } else { MILLION - 1 }
}
