//! `as_written`, which names the tables and waits whose doubts are let through.

use toml::de::DeTable;

use super::document::{items, literal};
use super::reader::Reader;

pub(super) const AS_WRITTEN: &str = "as_written";

impl Reader<'_> {
    /// Comes after every name is claimed.
    pub(super) fn as_written(&mut self, root: &DeTable<'_>) {
        for item in root.get(AS_WRITTEN).map(items).unwrap_or_default() {
            let help = "list names in quotes, as in `as_written = [\"chest\"]`";
            match item.get_ref().as_str() {
                Some(typed) => self.as_written.push(typed.trim().to_owned()),
                None => self
                    .remarks
                    .refuse(item.span().start, literal(item).value.is_not("a name", help)),
            }
        }
    }
}
