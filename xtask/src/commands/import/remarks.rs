//! Gathers a sheet's faults and doubts, so that one run reports them together.

use std::collections::HashSet;
use std::fmt::Display;

use anyhow::{Result, bail};
use prd_tables_build::__tool::{Fault, as_written_help, table_name};

use super::list::Place;
use crate::render::numbers::counted;

/// One slip in a column's format can spoil every row.
const MAX_SHOWN: usize = 20;

#[derive(Default)]
pub struct Remarks {
    /// What messages call the sheet, and the config.
    pub sheet: String,
    pub file: String,
    /// The faults and the doubts.
    pub refusals: Shortlist,
    /// What the import reports of the sheet: the totals that it skips, and the doubts let through.
    pub notes: Shortlist,
    /// Doubts alone do not stop the reading, so that one `as_written` line can cover them all.
    pub has_fault: bool,
    /// The config's `as_written`, and then each list with a doubt.
    names: Vec<String>,
    let_through: HashSet<String>,
    doubted: HashSet<String>,
}

/// The first few messages, and how many came after.
#[derive(Default)]
pub struct Shortlist {
    shown: Vec<String>,
    more: usize,
}

impl Remarks {
    pub fn new(sheet: String, file: String, as_written: Vec<String>) -> Self {
        let let_through = as_written.iter().map(|name| table_name(name)).collect();
        Self { sheet, file, names: as_written, let_through, ..Self::default() }
    }

    pub fn at(&self, place: Place, message: impl Display) -> String {
        format!("{}, {place}: {message}", self.sheet)
    }

    pub fn refuse(&mut self, place: Place, fault: impl Display) {
        self.has_fault = true;
        self.refusals.add(self.at(place, fault));
    }

    /// Refuses a cell that has two readings, unless its list is to be taken as written.
    pub fn doubt(&mut self, list: &str, place: Place, doubt: &Fault) {
        let message = self.at(place, doubt);
        if self.let_through.contains(&table_name(list)) {
            let cause = message.lines().next().unwrap_or_default();
            self.notes.add(format!("{cause}. It is taken as written."));
        } else {
            self.refusals.add(message);
            self.offer(list);
        }
    }

    /// Puts a name in the `as_written` line that a refusal ends with.
    pub fn offer(&mut self, name: &str) {
        let constant = table_name(name);
        if !self.let_through.contains(&constant) && self.doubted.insert(constant) {
            self.names.push(name.to_owned());
        }
    }

    pub fn stop_at_faults(&self) -> Result<()> {
        if self.has_fault { self.stop_at_any() } else { Ok(()) }
    }

    pub fn stop_at_any(&self) -> Result<()> {
        let refusals = self.refusals.messages("more fault").join("\n\n");
        match (refusals.is_empty(), self.doubted.is_empty()) {
            (true, _) => Ok(()),
            (_, true) => bail!("{refusals}\n\nNothing was written."),
            (_, false) => bail!(
                "{refusals}\n\nNothing was written.\n\n{}",
                as_written_help(&self.file, &self.names)
            ),
        }
    }
}

impl Shortlist {
    pub fn add(&mut self, message: String) {
        if self.shown.len() < MAX_SHOWN {
            self.shown.push(message);
        } else {
            self.more += 1;
        }
    }

    pub fn messages(&self, noun: &str) -> Vec<String> {
        let more = (self.more > 0).then(|| format!("… and {}", counted(self.more, noun)));
        self.shown.iter().cloned().chain(more).collect()
    }
}
