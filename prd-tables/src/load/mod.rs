//! Solving at run time, by the same code as `gen`.

pub mod intern;

use core::fmt;
use core::str::FromStr;
use std::string::{String, ToString};
use std::vec::Vec;

use prd_tables_build::__runtime::{self as solved, read_config};

use crate::catalog::{Entries, Table};
use crate::{Catalog, Chance, Dice};

/// Why a config or a roll was refused. It displays as `prd-tables gen`'s message does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LoadError {
    message: String,
    faults: Vec<LoadFault>,
}

/// One thing that is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LoadFault {
    line: usize,
    message: String,
}

impl LoadError {
    fn new(error: prd_tables_build::Error) -> Self {
        let faults = solved::faults(&error).iter().map(LoadFault::new);
        Self { faults: faults.collect(), message: error.to_string() }
    }

    /// Every fault, in order of line. There is one at least.
    #[must_use]
    pub fn faults(&self) -> &[LoadFault] {
        &self.faults
    }
}

impl LoadFault {
    fn new(remark: &solved::Remark) -> Self {
        Self { line: remark.line, message: remark.fault.to_string() }
    }

    /// Counted from 1. It is 1 for a lone roll, and for a fault of the whole file.
    #[must_use]
    pub fn line(&self) -> usize {
        self.line
    }

    /// The cause, then a line that starts with `help:`.
    #[must_use]
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl core::error::Error for LoadError {}

impl Catalog {
    /// Reads and solves the text of a `tables.toml`, within the same limits as `gen`.
    ///
    /// Tables are `'static`, so each distinct one is kept, once, for the life of the process. Nothing of
    /// a refused config is kept. A large config can take seconds, so keep this off the frame's thread.
    ///
    /// ```
    /// use prd_tables::Catalog;
    ///
    /// let catalog = Catalog::load("[dice]\nattack = '2d6+3'")?;
    /// assert_eq!(catalog.dice("attack"), Some("2d6+3".parse()?));
    /// assert_eq!(Catalog::load("[dice]\nattack = '2d6+'").unwrap_err().faults()[0].line(), 2);
    /// # Ok::<(), prd_tables::LoadError>(())
    /// ```
    pub fn load(toml: &str) -> Result<Self, LoadError> {
        let config = read_config(toml, "tables.toml").map_err(LoadError::new)?;
        let tables = config.tables().map(|(label, table)| {
            let table = match table {
                &solved::Table::Chance(ppm) | &solved::Table::Prd(ppm) => {
                    Table::Chance(Chance::from_ppm(ppm))
                }
                solved::Table::Dice(roll) => Table::Dice(intern::dice(&roll.table)),
                solved::Table::Pity(pity) => Table::Pity(intern::pity(pity)),
                solved::Table::Loot(loot) => Table::Loot(intern::loot(loot)),
            };
            (label, table)
        });
        let mut entries: Vec<_> = tables.collect();
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(Self { entries: Entries::Loaded(entries.into()), digest: config.digest() })
    }
}

impl FromStr for Dice {
    type Err = LoadError;

    /// Solves a roll. Each distinct table is kept, once, for the life of the process, so send text that
    /// players type to `prd_tables_build::DiceTable` instead.
    fn from_str(roll: &str) -> Result<Self, LoadError> {
        Ok(intern::dice(&roll.parse().map_err(LoadError::new)?))
    }
}
