//! The PRD solver. The order of its `f64` operations is part of the contract.

use std::convert::Infallible;

use crate::base::chance::MILLION;
use crate::base::ratio::Ratio;
use crate::schedule::CERTAIN;

const BISECTION_STEPS: u32 = 65;

/// The constant C for which a PRD's long-run rate is `ppm` parts per million.
///
/// Attempt n since the last success succeeds with chance min(C·n, 1). C comes from a fixed
/// 65-step bisection in `f64`, so it is the same on every machine. At whole percents it is within
/// 12 ulp of the true root. Above a million counts as 100%.
///
/// ```
/// assert_eq!(prd_tables_build::prd_constant(250_000), 0.08474409185231704);
/// ```
#[must_use]
pub fn prd_constant(ppm: u32) -> f64 {
    if ppm == 0 {
        return 0.0;
    }
    if ppm >= MILLION {
        return 1.0;
    }
    let chance = f64::from(ppm) / f64::from(MILLION);
    let Ok(constant) = bisect(|constant| Ok::<_, Infallible>(rate_exceeds(constant, chance)));
    constant
}

/// What each miss adds to the chance of the runtime's `Prd`, in units of 2^-63, by the recipe in
/// `docs/porting.md`. This crate cannot call the runtime, so a test holds the two together.
#[must_use]
pub fn prd_step(ppm: u32) -> u64 {
    const ONE: u64 = 1 << 30;
    let whole = |percent: u32| (prd_constant(percent * 10_000) * CERTAIN as f64).ceil() as u64;
    let (percent, past) = (ppm / 10_000, u64::from(ppm % 10_000));
    if past == 0 {
        return whole(percent);
    } else if ppm > 2 * MILLION / 3 {
        return Ratio::new(2 * ppm - MILLION, ppm).threshold();
    }
    // C/p² is nearly straight, and starts at π/2.
    let curve = |k: u32| whole(k).checked_div((k * k).into()).unwrap_or(1_448_803_891_615_424);
    let between = (curve(percent) * (10_000 - past) + curve(percent + 1) * past) / 10_000;
    let step = (u128::from(between) * u128::from(ppm).pow(2) / 100_000_000) as u64;
    if ppm <= 350_000 {
        return step;
    }
    let wanted = ONE * u64::from(MILLION) / u64::from(ppm);
    let newton = |constant: u64, _| {
        let (mut reach, mut fall, mut wait, mut slope) = (ONE, 0, ONE, 0);
        for attempt in (1..).take_while(|attempt| attempt * constant < ONE) {
            fall = fall * (ONE - attempt * constant) / ONE + attempt * reach;
            reach = reach * (ONE - attempt * constant) / ONE;
            (wait, slope) = (wait + reach, slope + fall);
        }
        let change = wait.abs_diff(wanted) * ONE / slope;
        if wait > wanted { constant + change } else { constant - change }
    };
    (0..3).fold(step >> 33, newton) << 33
}

/// The constant at which `exceeds` turns true.
pub(crate) fn bisect<E>(mut exceeds: impl FnMut(f64) -> Result<bool, E>) -> Result<f64, E> {
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..BISECTION_STEPS {
        let middle = (low + high) / 2.0;
        if middle == low || middle == high {
            break; // Each later step would repeat this one.
        }
        if exceeds(middle)? {
            high = middle;
        } else {
            low = middle;
        }
    }
    Ok((low + high) / 2.0)
}

/// The constant of each whole percent.
pub(crate) fn percent_constants() -> Vec<f64> {
    (0..=100).map(|percent| prd_constant(percent * 10_000)).collect()
}

fn rate_exceeds(constant: f64, chance: f64) -> bool {
    let last_attempt = (1.0 / constant).ceil();
    let (mut mean, mut reach, mut attempt) = (0.0, 1.0, 1.0);
    while attempt <= last_attempt {
        let hit = constant * attempt;
        let hit = if hit < 1.0 { hit } else { 1.0 };
        let longer = mean + attempt * (reach * hit);
        if longer == mean {
            break; // The terms are past their peak, so no later one registers either.
        }
        mean = longer;
        reach *= 1.0 - hit;
        attempt += 1.0;
    }
    1.0 / mean > chance
}
