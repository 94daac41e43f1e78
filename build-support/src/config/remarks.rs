//! Gathers a config's faults and warnings, so that all of them are reported at once.

use crate::diagnostic::{Error, Fault, Remark, error_in_file};

/// Of each kind. More would help no reader, and could take many times the memory of the text.
const MAX_REMARKS: usize = 10_000;

pub(super) struct Remarks {
    line_starts: Vec<usize>,
    syntax: Vec<Remark>,
    faults: Vec<Remark>,
    warnings: Vec<Remark>,
}

impl Remarks {
    pub fn new(text: &str) -> Self {
        let line_starts = text.match_indices('\n').map(|(offset, _)| offset + 1).collect();
        Self { line_starts, syntax: Vec::new(), faults: Vec::new(), warnings: Vec::new() }
    }

    pub fn line(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset) + 1
    }

    pub fn line_start(&self, offset: usize) -> usize {
        self.line_starts[..self.line(offset) - 1].last().copied().unwrap_or(0)
    }

    pub fn refuse(&mut self, offset: usize, fault: Fault) {
        let line = self.line(offset);
        keep(&mut self.faults, Remark { line, fault });
    }

    pub fn refuse_syntax(&mut self, offset: usize, fault: Fault) {
        let line = self.line(offset);
        keep(&mut self.syntax, Remark { line, fault });
    }

    pub fn warn(&mut self, offset: usize, fault: Fault) {
        let line = self.line(offset);
        keep(&mut self.warnings, Remark { line, fault });
    }

    pub fn is_clean(&self) -> bool {
        self.syntax.is_empty() && self.faults.is_empty()
    }

    /// The warnings, unless there is a fault.
    pub fn finish(self, file: &str) -> Result<Vec<Remark>, Error> {
        let Self { mut syntax, mut faults, mut warnings, .. } = self;
        // Whatever else is found on a line of bad syntax follows from the parser's guesses.
        syntax.sort_by_key(|remark| remark.line);
        syntax.dedup_by_key(|remark| remark.line);
        faults.retain(|fault| {
            syntax.binary_search_by_key(&fault.line, |remark| remark.line).is_err()
        });
        faults.extend(syntax);
        faults.sort_by_key(|remark| remark.line);
        warnings.sort_by_key(|remark| remark.line);
        if faults.is_empty() { Ok(warnings) } else { Err(error_in_file(file, faults)) }
    }
}

fn keep(remarks: &mut Vec<Remark>, remark: Remark) {
    if remarks.len() < MAX_REMARKS {
        remarks.push(remark);
    }
}
