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
    let mut so_far = Series::default();
    so_far.add(first, 0, *useful, budget)?;
    if *useful < 1.0 {
        so_far.add(&next_useful(first, later, *useful, budget)?, 0, 1.0 - useful, budget)?;
    }
    // Taking the successes one at a time is quicker if they are few, and each is long in coming.
    if *useful < 0.1 && needed.end() * (later.chances.len() as u64 + 10) < 5000 || needed.end() <= 2
    {
        let mut waits = Series::default();
        for successes in 1..needed.end() {
            if successes > 1 {
                so_far = next_useful(&so_far, later, *useful, budget)?;
            }
            let chance = successes
                .checked_sub(needed.first)
                .map_or(0.0, |index| needed.chances[index as usize]);
            waits.add(&so_far, 0, chance, budget)?;
        }
        return Ok(waits.trimmed());
    }
    let each = next_useful(&Series::single(0, 1.0), later, *useful, budget)?;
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

/// When the next useful success comes, given when the `last` success did. This is the renewal equation.
fn next_useful(
    last: &Series,
    gate: &Series,
    useful: f64,
    budget: &mut Budget,
) -> Result<Series, Exceeded> {
    if useful == 1.0 {
        return last.convolved(gate, budget);
    }
    let (mut successes, mut start) = (Series::default(), last.first);
    // A block is as long as any wait, so what starts in it bounds all that is still to come.
    let mut starts = f64::INFINITY;
    while start < last.end() || starts > TAIL {
        budget.pay(gate.end() as usize, 4 + gate.chances.len() as u64 / 3)?;
        let chances = successes.span(start, start + 2 * gate.end())?;
        starts = 0.0;
        for index in 0..gate.end() as usize {
            let after_last =
                last.chances.get((start - last.first) as usize + index).unwrap_or(&0.0);
            let starting = after_last + (1.0 - useful) * chances[index];
            add_scaled(&mut chances[index + gate.first as usize..], &gate.chances, starting);
            chances[index] *= useful;
            starts += starting;
        }
        start += gate.end();
    }
    successes.cut(start);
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
