//! The constant of a capped PRD. The order of its `f64` operations is part of the contract.

use crate::base::budget::Budget;
use crate::diagnostic::Refusal;
use crate::kinds::prd::bisect;

/// How many attempts are paid for at a time, and one attempt in units of work.
const BATCH: u32 = 1024;
const ATTEMPT_WORK: u64 = 3;

/// The C whose rate is `chance`, when attempt `hard` cannot miss.
pub(super) fn capped_constant(chance: f64, hard: u32, budget: &mut Budget) -> Result<f64, Refusal> {
    if chance >= 1.0 {
        return Ok(1.0);
    }
    bisect(|constant| Ok(1.0 / mean_wait(constant, hard, budget)? > chance))
}

fn mean_wait(constant: f64, hard: u32, budget: &mut Budget) -> Result<f64, Refusal> {
    let last = (1.0 / constant).ceil().min(hard.into()) as u32;
    let (mut mean, mut reach, mut attempt) = (0.0, 1.0, 1);
    // No later term, the cap's included, can exceed `hard · reach`.
    while attempt <= last && mean + hard as f64 * reach != mean {
        if attempt % BATCH == 1 {
            budget.spend(ATTEMPT_WORK * u64::from(BATCH.min(last - attempt + 1)))?;
        }
        let hit = constant * attempt as f64;
        let hit = if hit < 1.0 && attempt < hard { hit } else { 1.0 };
        mean += attempt as f64 * (reach * hit);
        reach *= 1.0 - hit;
        attempt += 1;
    }
    Ok(mean)
}
