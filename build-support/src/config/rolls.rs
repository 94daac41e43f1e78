//! What a config's rolls share: each distinct one is solved once, and the rewrites that their
//! doubts offer have one allowance of work.

use std::collections::HashMap;

use crate::base::budget::{Budget, Spending};
use crate::diagnostic::Fault;
use crate::dice::table::Analysis;

type Solved = (Result<Analysis, Fault>, Spending);

pub(super) struct Rolls {
    solved: HashMap<String, Solved>,
    pub offers: Budget,
}

impl Rolls {
    pub fn new() -> Self {
        Self { solved: HashMap::new(), offers: Budget::full().for_offers() }
    }

    /// The roll, without its doubts, and what it spends of a full budget.
    pub fn solve(&mut self, roll: &str) -> Solved {
        let solve = || {
            let mut budget = Budget::full();
            (Analysis::unchecked(roll, &mut budget), budget.spent)
        };
        self.solved.entry(roll.to_owned()).or_insert_with(solve).clone()
    }
}
