//! What is wrong with a config that is loaded at run time.

use core::fmt;
use std::string::{String, ToString};
use std::vec::Vec;

use prd_tables_build::__runtime as solved;

/// Why a config or a roll was refused. It displays as `prd-tables gen`'s message does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LoadError {
    message: String,
    faults: Vec<LoadFault>,
}

/// One thing that is wrong, or that is accepted but rarely meant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LoadFault {
    line: usize,
    message: String,
}

impl LoadError {
    pub(crate) fn new(error: prd_tables_build::Error) -> Self {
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
    pub(crate) fn new(remark: &solved::Remark) -> Self {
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
