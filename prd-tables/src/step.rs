//! The PRD constant of a chance, as a step in units of 2^-63.
//!
//! Replays depend on every bit of these results. `docs/porting.md` specifies them.

use crate::tables::PRD_C;
use crate::units::{CERTAIN, MILLION, PPM_PER_PERCENT};

/// C/p² tends to π/2 as p falls. This is π/2 · 2^63 / 100², rounded down.
const CURVE_AT_ZERO: u64 = 1_448_803_891_615_424;
/// Above this chance the kinks in C, at each C = 1/n, are too sharp to interpolate across.
const KINKS_FROM_PPM: u32 = 350_000;
/// The first chance above 2/3, where the second attempt always succeeds.
const TWO_ATTEMPTS_FROM_PPM: u32 = 666_667;

static PERCENT_STEPS: [u64; 101] = {
    let mut steps = [0; 101];
    let mut percent = 0;
    while percent < steps.len() {
        // Scaling by a power of two is exact, and this runs in the compiler. Even a corrupt
        // constant must build, or `gen` could not run to mend it.
        let scaled = PRD_C[percent] * CERTAIN as f64;
        let floor = scaled as u64;
        steps[percent] = floor.saturating_add(((floor as f64) < scaled) as u64);
        percent += 1;
    }
    steps
};

#[inline]
pub(crate) const fn at_percent(percent: u32) -> u64 {
    PERCENT_STEPS[if percent < 100 { percent as usize } else { 100 }]
}

/// `ppm` is at most a million.
///
/// All of this is `#[inline]`, with no panic and no open loop, so that the compiler can drop a call
/// where only the ppm is read, as in a `Quota`.
#[inline]
pub(crate) const fn at_ppm(ppm: u32) -> u64 {
    if ppm % PPM_PER_PERCENT == 0 {
        at_percent(ppm / PPM_PER_PERCENT)
    } else if ppm >= TWO_ATTEMPTS_FROM_PPM {
        // C = 2 − 1/p
        ((2 * ppm - MILLION) as u128 * CERTAIN as u128).div_ceil(ppm as u128) as u64
    } else if ppm > KINKS_FROM_PPM {
        refine(interpolate(ppm), ppm)
    } else {
        interpolate(ppm)
    }
}

/// Interpolates C/p², which is nearly straight where C itself is not.
#[inline]
const fn interpolate(ppm: u32) -> u64 {
    const WIDTH: u64 = PPM_PER_PERCENT as u64;
    let percent = ppm / PPM_PER_PERCENT;
    let past = (ppm % PPM_PER_PERCENT) as u64;
    let between = (curve(percent) * (WIDTH - past) + curve(percent + 1) * past) / WIDTH;
    (between as u128 * (ppm as u128 * ppm as u128) / (WIDTH * WIDTH) as u128) as u64
}

#[inline]
const fn curve(percent: u32) -> u64 {
    match at_percent(percent).checked_div((percent * percent) as u64) {
        Some(curve) => curve,
        None => CURVE_AT_ZERO,
    }
}

/// Newton's method works in units of 2^-30.
const BITS: u32 = 30;
const ONE: u64 = 1 << BITS;

/// Three Newton steps towards the C whose mean wait is 1/p.
#[inline]
const fn refine(step: u64, ppm: u32) -> u64 {
    let Some(wanted) = (ONE * MILLION as u64).checked_div(ppm as u64) else {
        return step;
    };
    newton(newton(newton(step >> (63 - BITS), wanted), wanted), wanted) << (63 - BITS)
}

#[inline]
const fn newton(constant: u64, wanted: u64) -> u64 {
    // The mean wait, and the chance of missing every attempt so far. Each `fall` is −d/dC.
    let (mut mean, mut mean_fall, mut reach, mut reach_fall) = (ONE, 0, ONE, 0);
    let mut attempt = 1;
    // Above 35%, C is over 1/7, so the seventh attempt cannot miss.
    while attempt < 7 && attempt * constant < ONE {
        let miss = ONE - attempt * constant;
        reach_fall = ((reach_fall * miss) >> BITS) + attempt * reach;
        reach = (reach * miss) >> BITS;
        mean += reach;
        mean_fall += reach_fall;
        attempt += 1;
    }
    match (mean.abs_diff(wanted) << BITS).checked_div(mean_fall) {
        Some(change) if mean > wanted => constant + change,
        Some(change) => constant - change,
        None => constant,
    }
}
