//! The files that a config asks for.

use super::document::{Key, Value, literal};
use super::page::PAGE_KEYS;
use super::reader::Reader;
use crate::base::names::MAX_NAME_LENGTH;
use crate::diagnostic::{Fault, did_you_mean, listed, quoted};
use crate::model::Output;

/// The keys of `[output]`. The tool has a format for each, in this order.
pub const OUTPUT_KEYS: [&str; 7] = ["rust", "report", "json", "csharp", "c", "typescript", "html"];

impl Reader<'_> {
    pub(super) fn output(&mut self, key: &Key<'_>, value: &Value<'_>) -> Result<(), Fault> {
        let (name, line): (&str, _) = (key.get_ref(), self.remarks.line(key.span().start));
        if name == "namespace" {
            self.namespace = Some(namespace(value)?);
            return Ok(());
        }
        if PAGE_KEYS.contains(&name) {
            // `page` reads these, once the tables are known.
            return Ok(());
        }
        let Some(key) = OUTPUT_KEYS.into_iter().find(|&key| key == name) else {
            let (near, all) = (
                did_you_mean(name, OUTPUT_KEYS.into_iter().chain(["namespace"]).chain(PAGE_KEYS)),
                listed(OUTPUT_KEYS),
            );
            let help = format!("{near}the outputs are {all}");
            return Err(Fault::new(format!("unknown output {}", quoted(name)), help));
        };
        let Some(typed) = value.get_ref().as_str() else {
            return Err(Fault::new(
                format!("`{name}` must be a path"),
                "write it in quotes, as in \"src/tables.rs\"",
            ));
        };
        let path = path(typed, &self.outputs)?;
        self.outputs.push(Output { key, path, line });
        Ok(())
    }
}

fn namespace(value: &Value<'_>) -> Result<String, Fault> {
    let is_identifier = |part: &str| {
        part.starts_with(|c: char| c.is_ascii_alphabetic())
            && part.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    };
    let name = value
        .get_ref()
        .as_str()
        .map(str::trim)
        .filter(|name| name.len() <= MAX_NAME_LENGTH && name.split('.').all(is_identifier));
    name.map(str::to_owned).ok_or_else(|| {
        let help = format!("use at most {MAX_NAME_LENGTH} ASCII letters, digits and `_`, with a letter first and after each `.`, as in \"My.Game\"");
        literal(value).value.is_not("a namespace", &help)
    })
}

/// Checks a path against the `earlier` ones. One config must serve every system, so `\` separates
/// too, and paths that differ only in case are the same.
fn path(typed: &str, earlier: &[Output]) -> Result<String, Fault> {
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
            format!("{} is the same path as `{}` on line {}", quoted(typed), other.key, other.line),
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
