//! Finds the tables that a question names.

use std::collections::HashMap;

use crate::base::budget::Budget;
use crate::base::names::constant_name;
use crate::diagnostic::{Fault, did_you_mean, quoted};
use crate::model::entry::{Entry, Table};

/// Looking at one row, one outcome or one name, in units of work.
const LOOK_WORK: u64 = 100;

/// A config's entries, by name.
pub struct Lookup<'c>(HashMap<&'c str, &'c Entry>);

impl<'c> Lookup<'c> {
    /// With no entries, only typed chances and rolls are known.
    #[must_use]
    pub fn new(entries: &'c [Entry]) -> Self {
        Self(entries.iter().map(|entry| (&*entry.name, entry)).collect())
    }

    /// The table that `typed` names, if any, with its label.
    pub(super) fn table(&self, typed: &str) -> Result<Option<(String, &'c Table)>, Fault> {
        let label = constant_name(typed.trim().trim_start_matches('@'));
        let (name, index) = label.split_once('[').unwrap_or((&label, ""));
        let Some(entry) = self.0.get(name) else { return Ok(None) };
        let index = if entry.is_list {
            index.strip_suffix(']').and_then(|index| index.parse().ok())
        } else {
            index.is_empty().then_some(0)
        };
        match index.and_then(|index: usize| Some((entry.label(index), entry.tables.get(index)?))) {
            Some(table) => Ok(Some(table)),
            None => Err(Fault::new(
                format!("{} does not name one table", quoted(typed)),
                format!("write `{}`, for example", entry.label(0)),
            )),
        }
    }

    pub(super) fn unknown(&self, typed: &str, budget: &mut Budget) -> Fault {
        let mut names: Vec<&str> = self.0.keys().copied().collect();
        names.sort_unstable();
        let is_paid = budget.spend(10 * LOOK_WORK * names.len() as u64).is_ok();
        let near = did_you_mean(
            &constant_name(typed.trim_start_matches('@')),
            names.into_iter().filter(|_| is_paid),
        );
        Fault::new(
            format!("{} is an unknown table", quoted(typed)),
            format!(
                "{near}a gate is a table, a chance such as \"1/512\", or a roll such as \"2d6\""
            ),
        )
    }
}

pub(super) fn pay(rows: usize, budget: &mut Budget) -> Result<(), Fault> {
    budget.spend(LOOK_WORK * rows as u64).map_err(|refusal| refusal.of_table())
}
