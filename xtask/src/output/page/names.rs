//! What the page calls things.

use std::borrow::Cow;

use prd_tables_build::__tool::{Entry, Page, Reference};

use super::card::{Heading, Name};
use crate::render::numbers::whole;

#[derive(Clone, Copy)]
pub struct Names<'c>(pub &'c Page);

impl<'c> Names<'c> {
    pub fn outcome(self, name: &'c str) -> Cow<'c, str> {
        self.0.outcome_labels.get(name).map_or(name, String::as_str).into()
    }

    fn label(self, name: &str, index: Option<usize>) -> Option<&'c str> {
        self.0
            .labels
            .get(&Reference { name: name.to_owned(), index, level: None })
            .map(String::as_str)
    }

    /// Of an entry or a wait. Its link follows its `name`, so a new label breaks none, and has no
    /// `_`, which the page's own ids all have.
    pub fn whole(self, name: &str, key: &'c str) -> Heading<'c> {
        let text = self.label(name, None).unwrap_or(key);
        let id = name.to_ascii_lowercase().replace('_', "-");
        Heading { id, name: Name(text.into(), None), short: text.into() }
    }

    /// Of one table of an array. Players count from 1.
    pub fn part(self, entry: &'c Entry, index: usize) -> Heading<'c> {
        let Heading { id, name: Name(array, _), .. } = self.whole(&entry.name, &entry.key);
        let id = format!("{id}.{}", index + 1);
        if let Some(label) = self.label(&entry.name, Some(index)) {
            return Heading { id, name: Name(label.into(), None), short: label.into() };
        }
        let which = match &entry.levels {
            Some(levels) => {
                format!("{} {}", levels.name.replace('_', " "), whole(levels.values[index]))
            }
            None => format!("no. {}", whole(index as u64 + 1)),
        };
        let mut short = which.clone();
        short[..1].make_ascii_uppercase();
        Heading { id, name: Name(array, Some(which)), short: short.into() }
    }
}
