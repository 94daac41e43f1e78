use std::fmt;

use super::fault::Fault;

/// Why a roll or a `tables.toml` was refused. It displays the place, the cause and what to write.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// What messages call the config, if there is one.
    file: Option<String>,
    pub(crate) faults: Vec<Remark>,
    /// If any fault is a doubt, every name that `as_written` must hold to let them all through.
    pub(crate) doubted: Vec<String>,
}

/// A fault or a warning, on a line of a config.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    /// Counted from 1.
    pub line: usize,
    /// In bytes, from the start of the config.
    pub offset: usize,
    /// The cause and the help.
    pub fault: Fault,
}

/// Something with a second reading. It is refused unless `as_written` names its table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Doubt {
    /// The key of the table or the wait that has it.
    pub table: String,
    /// Where it is, and a spelling of each reading.
    pub remark: Remark,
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
    Error { file: Some(file.to_owned()), faults, doubted: Vec::new() }
}

/// The last words of a refusal of doubts. Its last line is ready to paste.
#[must_use]
pub fn as_written_help(file: &str, names: &[String]) -> String {
    let strings = names.iter().map(|name| name.replace('\\', r"\\").replace('"', "\\\""));
    let strings: Vec<String> = strings.map(|name| format!("\"{name}\"")).collect();
    format!(
        "If you did mean these just as they are written, put this line at the top of {file}, \
         in place of any `as_written` that it has:\nas_written = [{}]",
        strings.join(", ")
    )
}

impl Error {
    #[doc(hidden)]
    #[must_use]
    pub fn doubted(&self) -> &[String] {
        &self.doubted
    }
}

impl Fault {
    /// For a value that was typed alone, outside any config.
    #[must_use]
    pub fn into_error(self) -> Error {
        let faults = vec![Remark { line: 1, offset: 0, fault: self }];
        Error { file: None, faults, doubted: Vec::new() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let each = self.faults.iter().map(|remark| match &self.file {
            Some(file) => remark.in_file(file),
            None => remark.fault.to_string(),
        });
        let file = self.file.as_ref().filter(|_| !self.doubted.is_empty());
        let each = each.chain(file.map(|file| as_written_help(file, &self.doubted)));
        f.write_str(&each.collect::<Vec<_>>().join("\n\n"))
    }
}

impl std::error::Error for Error {}
