//! Tries out the rewrites that a message offers, so that each one works.

use super::solve::attempt;
use crate::base::budget::Budget;
use crate::diagnostic::Fault;
use crate::diagnostic::Refusal;
use crate::dice::notation::{self, parse};

/// How many other faults an offer may be mended of.
const MAX_MENDS: usize = 8;
const MAX_WARNINGS: usize = 4;

/// Words a refusal, with the offers that solve within a small budget.
pub(super) fn explain(refusal: Refusal, roll: &str, spent: &mut Budget) -> Fault {
    let mut budget = spent.for_offers();
    let error = refusal.render(roll, |offer| {
        mended(offer, |offer| {
            // A refusal may have stopped the walk while it held memory.
            (budget.held_bytes, budget.hoisted_bytes) = (0, 0);
            attempt(offer, &mut budget).err()
        })
    });
    spent.spent.work += budget.spent.work;
    error
}

/// The first few warnings of a roll, each with its cause, its place and a spelling of each reading.
#[must_use]
pub fn warnings(roll: &str) -> Vec<Fault> {
    let first = notation::warnings(roll).into_iter().take(MAX_WARNINGS);
    let mend = |offer| mended(offer, |offer| parse(offer).err());
    first.map(|warning| warning.render(roll, mend)).collect()
}

/// Takes the first offer of each later refusal, and of each warning, until there is none.
fn mended(mut roll: String, mut refusal: impl FnMut(&str) -> Option<Refusal>) -> Option<String> {
    for _ in 0..MAX_MENDS {
        let Some(fault) = refusal(&roll).or_else(|| notation::warnings(&roll).into_iter().next())
        else {
            return Some(roll);
        };
        let next = fault.rewrites(&roll).next()?;
        roll = next;
    }
    None
}
