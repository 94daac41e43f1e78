//! Gathers a config's faults, doubts and warnings, so that all of them are reported at once.

use std::collections::HashSet;

use crate::base::names::table_name;
use crate::diagnostic::{Doubt, Error, Fault, Remark, error_in_file};

/// Of each kind. More would help no reader, and could take many times the memory of the text.
const MAX_REMARKS: usize = 10_000;

#[derive(Default)]
pub(super) struct Remarks {
    line_starts: Vec<usize>,
    syntax: Vec<Remark>,
    faults: Vec<Remark>,
    warnings: Vec<Remark>,
    doubts: Vec<Doubt>,
    /// The key of each table that has a doubt, however many doubts there are.
    doubted: Vec<String>,
}

/// What is left to say of a config that is accepted.
pub(super) struct Accepted {
    pub warnings: Vec<Remark>,
    pub doubts: Vec<Doubt>,
}

impl Remarks {
    pub fn new(text: &str) -> Self {
        let line_starts = text.match_indices('\n').map(|(offset, _)| offset + 1).collect();
        Self { line_starts, ..Self::default() }
    }

    pub fn line(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset) + 1
    }

    pub fn line_start(&self, offset: usize) -> usize {
        self.line_starts[..self.line(offset) - 1].last().copied().unwrap_or(0)
    }

    fn at(&self, offset: usize, fault: Fault) -> Remark {
        Remark { line: self.line(offset), offset, fault }
    }

    pub fn refuse(&mut self, offset: usize, fault: Fault) {
        let remark = self.at(offset, fault);
        keep(&mut self.faults, remark);
    }

    pub fn refuse_syntax(&mut self, offset: usize, fault: Fault) {
        let remark = self.at(offset, fault);
        keep(&mut self.syntax, remark);
    }

    pub fn warn(&mut self, offset: usize, fault: Fault) {
        let remark = self.at(offset, fault);
        keep(&mut self.warnings, remark);
    }

    pub fn doubt(&mut self, table: &str, offset: usize, fault: Fault) {
        if self.doubted.last().is_none_or(|last| last != table) {
            self.doubted.push(table.to_owned());
        } else if self.doubts.len() >= MAX_REMARKS {
            return;
        }
        self.doubts.push(Doubt { table: table.to_owned(), remark: self.at(offset, fault) });
    }

    /// Looking for a near miss reads every name, so only the first few faults get one.
    pub fn has_few_faults(&self) -> bool {
        self.faults.len() < 20
    }

    /// Whether there is no fault. There may be doubts.
    pub fn is_clean(&self) -> bool {
        self.syntax.is_empty() && self.faults.is_empty()
    }

    /// Refuses the config if it has a fault, or a doubt in a table that is not in `as_written`.
    pub fn finish(self, file: &str, as_written: &[String]) -> Result<Accepted, Error> {
        let Self { mut syntax, mut faults, mut warnings, mut doubts, mut doubted, .. } = self;
        let mut named: HashSet<_> = as_written.iter().map(|name| table_name(name)).collect();
        doubts.sort_by_key(|doubt| doubt.remark.offset);
        let (doubts, refused): (Vec<_>, Vec<_>) =
            doubts.into_iter().partition(|doubt| named.contains(&table_name(&doubt.table)));
        refused.into_iter().for_each(|doubt| keep(&mut faults, doubt.remark));
        // Whatever else is found on a line of bad syntax follows from the parser's guesses.
        syntax.sort_by_key(|remark| remark.line);
        syntax.dedup_by_key(|remark| remark.line);
        faults.retain(|fault| {
            syntax.binary_search_by_key(&fault.line, |remark| remark.line).is_err()
        });
        faults.extend(syntax);
        faults.sort_by_key(|remark| remark.line);
        warnings.sort_by_key(|remark| remark.line);
        if faults.is_empty() {
            return Ok(Accepted { warnings, doubts });
        }
        let mut error = error_in_file(file, faults);
        doubted.retain(|table| named.insert(table_name(table)));
        if !doubted.is_empty() {
            error.doubted = [as_written, &doubted].concat();
        }
        Err(error)
    }
}

fn keep(remarks: &mut Vec<Remark>, remark: Remark) {
    if remarks.len() < MAX_REMARKS {
        remarks.push(remark);
    }
}
