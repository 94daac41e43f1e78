//! Words refusals and doubts, and tries out the rewrites that they offer, so that each one works.

use super::solve::{Solution, attempt};
use crate::base::budget::Budget;
use crate::diagnostic::{Fault, Refusal};
use crate::dice::notation::{self, Branches};

/// How many other faults of a rewrite may be fixed.
const MAX_FIXES: usize = 8;
/// Parsing one character and looking for doubts in it, in units of work.
const PARSE_WORK: u64 = 800;

/// Solves a roll, or words its refusal, with the offers that solve within a small budget.
pub(super) fn solve(roll: &str, budget: &mut Budget) -> Result<Solution, Fault> {
    attempt(roll, budget).map_err(|refusal| {
        let mut offers = budget.for_offers();
        let fault = refusal.render(roll, |rewrite| fixed(rewrite, &mut offers, false));
        budget.spent.work += offers.spent.work;
        fault
    })
}

/// The first few doubts of a roll that has been solved, each with a spelling of every reading.
///
/// `offers` pays only for trying those out, so it has no say in whether there is a doubt.
pub(crate) fn doubts(roll: &str, branches: &Branches, offers: &mut Budget) -> Vec<Fault> {
    let doubts = notation::doubts(roll, branches).into_iter();
    // The roll itself solves, so a rewrite that is too much work to try very likely does too.
    doubts.map(|doubt| doubt.render(roll, |rewrite| fixed(rewrite, offers, true))).collect()
}

/// Takes the first offer of each doubt and refusal, until the roll is accepted.
fn fixed(mut roll: String, budget: &mut Budget, offers_untried: bool) -> Option<String> {
    for _ in 0..MAX_FIXES {
        let Err(refusal) = try_out(&roll, budget) else { return Some(roll) };
        if refusal.is_out_of_work() {
            return offers_untried.then_some(roll);
        }
        let next = refusal.rewrites(&roll).next()?;
        roll = next;
    }
    None
}

fn try_out(roll: &str, budget: &mut Budget) -> Result<(), Refusal> {
    let check = |branches| notation::doubts(roll, &branches).into_iter().next().map_or(Ok(()), Err);
    // A refusal may have stopped the last walk while it held memory.
    (budget.held_bytes, budget.hoisted_bytes) = (0, 0);
    budget.spend(PARSE_WORK * roll.chars().count() as u64)?;
    // Most doubts show in the text, which is cheaper to read than to solve.
    check(Branches::default())?;
    check(attempt(roll, budget)?.branches)
}
