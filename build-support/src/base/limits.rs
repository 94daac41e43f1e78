//! The limits on a whole config, which its tables share.

use super::budget::{Spending, TOTAL_WORK};
use crate::diagnostic::Fault;

/// The largest config, in bytes.
pub const MAX_CONFIG_BYTES: usize = 10 << 20;
/// That, for people.
pub const CONFIG_SIZE: &str = "10 MiB";
/// Of every kind but drop lists, which are limited by their rows.
pub(crate) const MAX_TABLES: usize = 10_000;
/// As they are written.
pub const MAX_DROP_ROWS: usize = 200_000;
/// Once they are solved. A list has its rows again in each band.
pub(crate) const MAX_ROWS: usize = 2_000_000;
pub(crate) const ALL_ROWS: &str = "2,000,000 rows for all its rolls and tables";

/// What the tables have taken so far.
#[derive(Default)]
pub(crate) struct Totals {
    work: u64,
    rows: usize,
}

impl Totals {
    pub fn add(&mut self, spent: &Spending, rows: usize) {
        self.work += spent.work;
        self.rows += rows;
    }

    pub fn limit_passed(&self) -> Option<&'static str> {
        if self.work > TOTAL_WORK {
            Some("7,500,000,000 operations for all its rolls and tables")
        } else {
            (self.rows > MAX_ROWS).then_some(ALL_ROWS)
        }
    }
}

/// The fault of a config that is too large.
#[must_use]
pub fn past_the_limit(limit: &str) -> Fault {
    Fault::new(
        format!("this config is past the limit of {limit}"),
        "split it into several, each with its own outputs",
    )
}
