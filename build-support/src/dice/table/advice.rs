//! Words refusals and warnings, and tries out the rewrites that they offer, so that each one works.

use super::solve::{Solution, attempt};
use crate::base::budget::Budget;
use crate::diagnostic::{Fault, Warning};
use crate::dice::notation::{self, Observed};

/// How many other faults of a rewrite may be fixed.
const MAX_FIXES: usize = 8;
const MAX_WARNINGS: usize = 4;
/// For each character, in units of work: parsing and checking it, and making one warning.
const PARSE_WORK: u64 = 400;
const WARNING_WORK: u64 = 100;

/// Solves a roll, or words its refusal, with the offers that solve within a small budget.
pub(super) fn solve(roll: &str, budget: &mut Budget) -> Result<Solution, Fault> {
    attempt(roll, budget).map_err(|refusal| {
        let mut offers = budget.for_offers();
        let fault = refusal.render(roll, |rewrite| Some(fixed(rewrite, &mut offers)?.0));
        budget.spent.work += offers.spent.work;
        fault
    })
}

/// Finds and words warnings. It has budgets of its own, so that they never get a roll refused.
pub(crate) struct Adviser {
    search: Budget,
    offers: Budget,
}

impl Adviser {
    /// For rolls that are each solved on a budget like this one.
    pub fn new(budget: &Budget) -> Self {
        Self { search: Budget::full(), offers: budget.for_offers() }
    }

    /// `None` once the budget for searching is spent.
    pub fn find(&mut self, roll: &str, observed: &Observed) -> Option<Vec<Warning>> {
        search(roll, observed, &mut self.search)
    }

    /// Words the first few, each with a spelling of every reading that solves.
    pub fn word(&mut self, roll: &str, warnings: Vec<Warning>) -> Vec<Fault> {
        let constants = count_constants(&warnings);
        let worded = warnings.into_iter().take(MAX_WARNINGS).map(|warning| {
            let (is_of_condition, mut is_first) = (warning.is_of_condition(), true);
            warning.render(roll, |rewrite| {
                let is_same_roll = std::mem::take(&mut is_first);
                let (rewrite, observed) = fixed(rewrite, &mut self.offers)?;
                // Another reading of a constant condition is worth offering only if it varies.
                let helps = is_same_roll
                    || !is_of_condition
                    || count_constants(&search(&rewrite, &observed, &mut self.offers)?) < constants;
                helps.then_some(rewrite)
            })
        });
        worded.collect()
    }
}

fn count_constants(warnings: &[Warning]) -> usize {
    warnings.iter().filter(|warning| warning.is_of_condition()).count()
}

fn search(roll: &str, observed: &Observed, budget: &mut Budget) -> Option<Vec<Warning>> {
    let length = roll.chars().count() as u64;
    budget.spend(PARSE_WORK * length).ok()?;
    let warnings = notation::warnings(roll, observed);
    budget.spend_up_to(WARNING_WORK * length * warnings.len() as u64);
    Some(warnings)
}

/// Takes the first offer of each warning of the text, and of each refusal, until the roll solves.
fn fixed(mut roll: String, budget: &mut Budget) -> Option<(String, Observed)> {
    for _ in 0..MAX_FIXES {
        // A refusal may have stopped the walk while it held memory.
        (budget.held_bytes, budget.hoisted_bytes) = (0, 0);
        let fault = match search(&roll, &Observed::default(), budget)?.into_iter().next() {
            Some(warning) => warning,
            None => match attempt(&roll, budget) {
                Ok(solution) => return Some((roll, solution.observed)),
                Err(refusal) => refusal,
            },
        };
        let next = fault.rewrites(&roll).next()?;
        roll = next;
    }
    None
}
