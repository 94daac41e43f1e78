//! Gathers a sheet's faults and warnings, so that one run reports them together.

use std::fmt::Display;
use std::mem;

use anyhow::{Result, bail};

use super::list::Place;
use crate::render::numbers::counted;
use crate::render::warn;

/// One slip in a column's format can spoil every row.
const MAX_SHOWN: usize = 20;

pub struct Remarks {
    /// What messages call the sheet.
    pub sheet: String,
    pub faults: Shortlist,
    pub warnings: Shortlist,
}

/// The first few messages, and how many came after.
#[derive(Default)]
pub struct Shortlist {
    shown: Vec<String>,
    more: usize,
}

impl Remarks {
    pub fn new(sheet: String) -> Self {
        Self { sheet, faults: Shortlist::default(), warnings: Shortlist::default() }
    }

    pub fn refuse(&mut self, place: Place, fault: impl Display) {
        self.faults.add(format_args!("{}, {place}: {fault}", self.sheet));
    }

    pub fn warn(&mut self, place: Place, warning: impl Display) {
        self.warnings.add(format_args!("{}, {place}: {warning}", self.sheet));
    }

    /// Prints the warnings so far, and fails if there is any fault.
    pub fn flush(&mut self) -> Result<()> {
        warn(self.warnings.take("more warning"));
        match self.faults.take("more fault") {
            faults if faults.is_empty() => Ok(()),
            faults => bail!("{}\n\nNothing was written.", faults.join("\n\n")),
        }
    }
}

impl Shortlist {
    pub fn add(&mut self, message: impl Display) {
        if self.shown.len() < MAX_SHOWN {
            self.shown.push(message.to_string());
        } else {
            self.more += 1;
        }
    }

    fn take(&mut self, noun: &str) -> Vec<String> {
        let Self { mut shown, more } = mem::take(self);
        shown.extend((more > 0).then(|| format!("… and {}", counted(more, noun))));
        shown
    }
}
