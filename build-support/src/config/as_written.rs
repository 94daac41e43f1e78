//! `as_written`, which names the tables and waits whose doubts are let through.

use toml::de::DeTable;

use super::document::{Value, items, literal};
use super::reader::Reader;
use crate::diagnostic::{Fault, quoted};

pub(super) const AS_WRITTEN: &str = "as_written";

impl Reader<'_> {
    pub(super) fn as_written(&mut self, root: &DeTable<'_>) {
        for item in root.get(AS_WRITTEN).map(items).unwrap_or_default() {
            match self.literal_name(item) {
                Ok(name) => self.as_written.push(name.to_owned()),
                Err(fault) => self.remarks.refuse(item.span().start, fault),
            }
        }
        root.values().for_each(|section| self.refuse_misplaced(section));
    }

    fn literal_name<'v>(&self, item: &'v Value<'_>) -> Result<&'v str, Fault> {
        let Some(typed) = item.get_ref().as_str().map(str::trim) else {
            let help = "list names in quotes, as in `as_written = [\"chest\"]`";
            return Err(literal(item).value.is_not("a name", help));
        };
        let help = match self.directory.find(typed)? {
            Some(named) if named.level.is_some() => "leave out the level".to_owned(),
            Some(named) if named.index.is_none() => return Ok(typed.trim_start_matches('@')),
            Some(_) => "name the whole array".to_owned(),
            None => self.did_you_mean(typed) + "if it is gone, take it out",
        };
        Err(Fault::new(format!("{} in `as_written` names no table or wait", quoted(typed)), help))
    }

    /// A line that is pasted at the end of the file lands in the last section.
    fn refuse_misplaced(&mut self, section: &Value<'_>) {
        for (key, value) in section.get_ref().as_table().into_iter().flatten() {
            let is_name = |item: &Value<'_>| {
                item.get_ref()
                    .as_str()
                    .is_some_and(|typed| matches!(self.directory.find(typed), Ok(Some(_))))
            };
            if key.get_ref() == AS_WRITTEN && items(value).iter().any(is_name) {
                let help = "move it to the top, above every section";
                let fault = Fault::new("`as_written` does not belong in a section", help);
                self.remarks.refuse_syntax(key.span().start, fault);
            }
            self.refuse_misplaced(value);
        }
    }
}
