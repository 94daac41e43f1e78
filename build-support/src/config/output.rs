//! The files that a config asks for.

use super::faults::{Fault, quoted};

/// One key of `[output]`.
#[derive(Clone, Debug)]
pub struct Output {
    /// What to write.
    pub kind: OutputKind,
    /// Relative to the config's folder, with `/` between its parts.
    pub path: String,
    /// Where the config names it.
    pub line: usize,
}

/// A format that `gen` writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputKind {
    /// For the game.
    Rust,
    /// Markdown, for the reviewer.
    Report,
    /// For peers in other languages.
    Json,
}

impl OutputKind {
    pub(super) const ALL: [Self; 3] = [Self::Rust, Self::Report, Self::Json];

    /// Its key in `[output]`.
    #[must_use]
    pub fn key(self) -> &'static str {
        match self {
            Self::Rust => "rust",
            Self::Report => "report",
            Self::Json => "json",
        }
    }
}

/// Checks a path against the `earlier` ones. One config must serve every system, so `\` separates
/// too, and paths that differ only in case are the same.
pub(super) fn path(typed: &str, earlier: &[Output]) -> Result<String, Fault> {
    let path = typed.trim().replace('\\', "/");
    if path.contains(char::is_control) {
        return Err(Fault::new(
            "this path holds a control character, perhaps from a backslash",
            "separate folders with `/`, as in \"src/tables.rs\"",
        ));
    }
    if matches!(path.rsplit('/').next(), Some("" | "." | "..")) {
        return Err(Fault::new(
            format!("{} names no file", quoted(typed)),
            "give one, such as \"src/tables.rs\"",
        ));
    }
    match earlier.iter().find(|other| simplest(&other.path) == simplest(&path)) {
        Some(other) => Err(Fault::new(
            format!(
                "{} is the same path as `{}` on line {}",
                quoted(typed),
                other.kind.key(),
                other.line
            ),
            "give each output its own file",
        )),
        None => Ok(path),
    }
}

fn simplest(path: &str) -> (bool, Vec<String>) {
    let mut parts: Vec<String> = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| last != "..") => drop(parts.pop()),
            _ => parts.push(part.to_lowercase()),
        }
    }
    (path.starts_with('/'), parts)
}
