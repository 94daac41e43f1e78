//! A gate with a memory: a PRD or a curve. Each success starts it afresh, so its waits are independent.

use super::law::Thinned;
use super::real::Real;
use super::series::{Series, add_scaled};
use crate::base::budget::{Budget, Exceeded};
use crate::schedule::{CERTAIN, Schedule, as_chance};

/// The chance of a longer wait than is listed.
const TAIL: f64 = 1e-15;

/// The attempts for one success.
pub(super) fn one_success(
    schedule: &dyn Schedule,
    budget: &mut Budget,
) -> Result<Series<f64>, Exceeded> {
    let (mut waits, mut reach) = (Series { first: 1, chances: Vec::new() }, 1.0);
    while reach > f64::NEGLIGIBLE {
        budget.pay(1, 10)?;
        let (attempt, threshold) = (waits.end(), schedule.threshold(waits.end()));
        waits.span(attempt, attempt + 1)?[0] = reach * as_chance(threshold);
        reach *= as_chance(CERTAIN - threshold);
    }
    Ok(waits.trimmed())
}

/// The attempts at a gate whose waits are `gate`, until it has succeeded as often as `behind` takes.
pub(super) fn through(
    gate: &Series<f64>,
    behind: &Thinned<f64>,
    budget: &mut Budget,
) -> Result<Series<f64>, Exceeded> {
    let Thinned { useful, needed } = behind;
    let mut so_far = Series::single(0, 1.0);
    if *useful == 1.0 {
        // By squaring.
        for bit in (0..=needed.first.ilog2()).rev() {
            so_far = so_far.convolved(&so_far, budget)?;
            if needed.first >> bit & 1 == 1 {
                so_far = so_far.convolved(gate, budget)?;
            }
        }
    } else {
        for _ in 0..needed.first {
            so_far = next_useful(&so_far, gate, *useful, budget)?;
        }
    }
    let [first, later @ ..] = &needed.chances[..] else { return Ok(so_far) };
    if later.is_empty() {
        return Ok(so_far);
    }
    let mut waits = Series::EMPTY;
    waits.add(&so_far, *first, budget)?;
    // The rarest numbers of successes cost the most, and move only chances that are all but 1.
    let tails = later.iter().rev().scan(0.0, |tail, chance| {
        *tail += chance;
        Some(*tail)
    });
    for &chance in &later[..tails.filter(|&tail| tail > 1e-12).count()] {
        so_far = if *useful == 1.0 {
            so_far.convolved(gate, budget)?
        } else {
            next_useful(&so_far, gate, *useful, budget)?
        };
        waits.add(&so_far, chance, budget)?;
    }
    Ok(waits.trimmed())
}

/// When the next useful success comes, given when the `last` did. This is the renewal equation.
fn next_useful(
    last: &Series<f64>,
    gate: &Series<f64>,
    useful: f64,
    budget: &mut Budget,
) -> Result<Series<f64>, Exceeded> {
    let (mut successes, mut start) = (Series::EMPTY, last.first);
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
