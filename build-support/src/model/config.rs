//! A whole config.

use std::ops::Range;
use std::sync::Arc;

use super::directory::{Directory, Reference};
use super::entry::{Entry, Table};
use super::page::Page;
use super::wait::NamedWait;
use crate::diagnostic::{Doubt, Remark};
use crate::kinds::drops::DropGroup;
use crate::kinds::outcomes::Outcomes;

/// One key of `[output]`.
#[derive(Clone, Debug)]
pub struct Output {
    /// One of `OUTPUT_KEYS`.
    pub key: &'static str,
    /// Relative to the config's folder, with `/` between its parts.
    pub path: String,
    /// Where the config names it.
    pub line: usize,
}

/// A `tables.toml`, solved.
#[derive(Clone, Debug)]
pub struct Config {
    /// What messages call it.
    pub file: String,
    /// Whether the standard tables are wanted. If so, theirs are the first dice.
    pub standard: bool,
    /// Whether the Rust is to have a catalog.
    pub by_name: bool,
    /// For other languages: ASCII identifiers, with `.` between them.
    pub namespace: Option<String>,
    /// The files to write.
    pub outputs: Vec<Output>,
    /// The names of its tables and waits.
    pub directory: Directory,
    /// In order of kind, then of name.
    pub entries: Vec<Entry>,
    /// Those of the loot tables and drop lists, in order of name.
    pub enums: Vec<Arc<Outcomes>>,
    /// The groups that have drop lists, in order of name.
    pub drop_groups: Vec<Arc<DropGroup>>,
    /// In order of name. None is solved.
    pub waits: Vec<NamedWait>,
    /// What the odds page holds, and what it calls things.
    pub page: Page,
    /// The tables and waits to take literally, as the config spells them there.
    pub as_written: Vec<String>,
    /// What that lets through, in order of line.
    pub doubts: Vec<Doubt>,
    /// Side effects that are worth knowing, in order of line.
    pub warnings: Vec<Remark>,
}

impl Config {
    /// The doc comment of the digest, in every language.
    pub const DIGEST_ABOUT: &str =
        "Changes when a name or any roll does. Peers compare it when they connect.";

    /// Each warning, with its file and line in front.
    pub fn worded_warnings(&self) -> impl Iterator<Item = String> {
        self.warnings.iter().map(|warning| warning.in_file(&self.file))
    }

    /// Every table, with its label.
    pub fn tables(&self) -> impl Iterator<Item = (String, &Table)> {
        self.entries.iter().flat_map(Entry::labelled)
    }

    /// The entry that `typed` names, and its tables: all, unless it has an index.
    #[must_use]
    pub fn find(&self, typed: &str) -> Option<(&Entry, Range<usize>)> {
        self.entry(&self.directory.find(typed).ok()??)
    }

    /// The entry, and the tables of it that are meant. A wait has none.
    #[must_use]
    pub fn entry(
        &self,
        Reference { name, index, .. }: &Reference,
    ) -> Option<(&Entry, Range<usize>)> {
        let entry = self.entries.iter().find(|entry| entry.name == *name)?;
        Some((entry, index.map_or(0..entry.tables.len(), |index| index..index + 1)))
    }

    /// The wait that `typed` names.
    #[must_use]
    pub fn find_wait(&self, typed: &str) -> Option<&NamedWait> {
        let name = self.directory.find(typed).ok()??.name;
        self.waits.iter().find(|wait| wait.name == name)
    }
}
