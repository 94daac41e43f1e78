//! Turns the attempts that must get past a gate into the attempts at that gate.

use super::law::Thinned;
use super::series::{NEGLIGIBLE, Series, add_scaled};
use crate::base::budget::{Budget, Exceeded};
use crate::base::chance::MILLION;
use crate::schedule::{CERTAIN, Schedule, as_chance};

/// The chance of a longer wait than is listed.
const TAIL: f64 = 1e-15;

/// The attempts for one success of a PRD or a curve, from so many misses.
pub(super) fn one_success(
    schedule: &dyn Schedule,
    misses: u32,
    budget: &mut Budget,
) -> Result<Series, Exceeded> {
    let (mut waits, mut reach) = (Series { first: 1, chances: Vec::new() }, 1.0);
    while reach > NEGLIGIBLE {
        budget.pay(1, 10)?;
        let (attempt, threshold) =
            (waits.end(), schedule.threshold(waits.end() + u64::from(misses)));
        waits.span(attempt, attempt + 1)?[0] = reach * as_chance(threshold);
        reach *= as_chance(CERTAIN - threshold);
    }
    Ok(waits.trimmed())
}

/// At a gate that starts afresh at each success. Its `first` wait may differ from the `later` ones.
pub(super) fn through(
    first: &Series,
    later: &Series,
    Thinned { useful, needed }: &Thinned,
    budget: &mut Budget,
) -> Result<Series, Exceeded> {
    let mut so_far = until_useful(first, later, *useful, budget)?;
    if needed.end() <= 2 {
        return Ok(so_far);
    }
    let each = until_useful(later, later, *useful, budget)?;
    let (mut power, mut exponent) = (each.clone(), needed.first - 1);
    while exponent > 0 {
        if exponent % 2 == 1 {
            so_far = so_far.convolved(&power, budget)?;
        }
        exponent /= 2;
        if exponent > 0 {
            power = power.convolved(&power, budget)?;
        }
    }
    // Estrin's scheme, for the polynomial in `each` whose coefficients are `needed`.
    let mut parts: Vec<_> =
        needed.chances.iter().map(|&chance| Series::single(0, chance)).collect();
    let mut power = each;
    while parts.len() > 1 {
        budget.pay(parts.len(), 100)?;
        let mut rest = std::mem::take(&mut parts).into_iter();
        while let Some(mut low) = rest.next() {
            low.add_convolution(&rest.next().unwrap_or_default(), &power, budget)?;
            low.trim(NEGLIGIBLE);
            parts.push(low);
        }
        if parts.len() > 1 {
            power = power.convolved(&power, budget)?;
        }
    }
    so_far.convolved(&parts[0], budget)
}

/// The attempts until a success is useful. This is the renewal equation.
fn until_useful(
    first: &Series,
    later: &Series,
    useful: f64,
    budget: &mut Budget,
) -> Result<Series, Exceeded> {
    let (mut successes, mut start) = (first.clone(), first.first);
    // A block is as long as any wait, so what starts in it bounds all that is still to come.
    let mut starts = 1.0 - useful;
    while useful < 1.0 && (start < first.end() || starts > TAIL) {
        budget.pay(later.end() as usize, 4 + later.chances.len() as u64 / 3)?;
        let chances = successes.span(start, start + 2 * later.end())?;
        starts = 0.0;
        for index in 0..later.end() as usize {
            let wasted = (1.0 - useful) * chances[index];
            add_scaled(&mut chances[index + later.first as usize..], &later.chances, wasted);
            chances[index] *= useful;
            starts += wasted;
        }
        start += later.end();
    }
    if useful < 1.0 {
        successes.cut(start);
    }
    Ok(successes.trimmed())
}

/// At a new quota. Lay its attempts end to end, each as long as its chance: success k is equally likely
/// anywhere in the kth unit of that line.
pub(super) fn through_quota(
    ppm: u32,
    behind: &Thinned,
    budget: &mut Budget,
) -> Result<Series, Exceeded> {
    let (once, unit, step) = (Series::single(1, 1.0), u64::from(MILLION), u64::from(ppm));
    let mut waits = Series::default();
    for (success, chance) in through(&once, &once, behind, budget)?.each() {
        let (from, to) = ((success - 1) * unit, success * unit);
        let attempts = from / step + 1..to.div_ceil(step) + 1;
        budget.pay(2 + (unit / step) as usize, 10)?;
        for (sum, attempt) in waits.span(attempts.start, attempts.end)?.iter_mut().zip(attempts) {
            let overlap = to.min(attempt * step) - from.max((attempt - 1) * step);
            *sum += chance * overlap as f64 / unit as f64;
        }
    }
    Ok(waits)
}
