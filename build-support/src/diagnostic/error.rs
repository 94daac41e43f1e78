use std::fmt;

use super::fault::Fault;

/// Why a roll or a `tables.toml` was refused. It displays the place, the cause and what to write.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// What messages call the config, if there is one.
    file: Option<String>,
    pub(crate) faults: Vec<Remark>,
}

/// A fault or a warning, on a line of a config.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    /// Counted from 1.
    pub line: usize,
    /// The cause and the help.
    pub fault: Fault,
}

impl Remark {
    /// With its place in front.
    #[must_use]
    pub fn in_file(&self, file: &str) -> String {
        format!("{file}:{}: {}", self.line, self.fault)
    }
}

/// The faults of a config that messages call `file`.
#[must_use]
pub fn error_in_file(file: &str, faults: Vec<Remark>) -> Error {
    Error { file: Some(file.to_owned()), faults }
}

impl Fault {
    /// For a value that was typed alone, outside any config.
    #[must_use]
    pub fn into_error(self) -> Error {
        Error { file: None, faults: vec![Remark { line: 1, fault: self }] }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let each = self.faults.iter().map(|remark| match &self.file {
            Some(file) => remark.in_file(file),
            None => remark.fault.to_string(),
        });
        f.write_str(&each.collect::<Vec<_>>().join("\n\n"))
    }
}

impl std::error::Error for Error {}
