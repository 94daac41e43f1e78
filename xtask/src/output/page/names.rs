//! What the page calls things.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::RangeInclusive;

use prd_tables_build::__tool::{Entry, Page, Reference};

use super::card::{Heading, Name};
use super::words::levels;
use crate::render::numbers::whole;
use crate::view::levels::LevelRange;

#[derive(Clone, Copy)]
pub struct Names<'c>(pub &'c Page);

impl<'c> Names<'c> {
    /// `group` is the name of its enum.
    pub fn outcome(self, group: &str, name: &'c str) -> Cow<'c, str> {
        let own = self.0.group_labels.get(group).and_then(|labels| labels.get(name));
        own.or_else(|| self.0.outcome_labels.get(name)).map_or(name, String::as_str).into()
    }

    /// The paragraphs on a whole entry or wait, which is `None`, or on some indexes or levels of it.
    pub fn notes(self, name: &str, which: RangeInclusive<Option<usize>>) -> Vec<&'c str> {
        let notes = self.0.notes.get(name).into_iter().flat_map(|all| all.range(which.clone()));
        notes.flat_map(|(_, paragraphs)| paragraphs).map(String::as_str).collect()
    }

    fn label(self, name: &str, index: Option<usize>, level: Option<u32>) -> Option<&'c str> {
        self.0.labels.get(&Reference { name: name.to_owned(), index, level }).map(String::as_str)
    }

    /// Of an entry or a wait. Its link follows its `name`, so a new label breaks none, and has no
    /// `_`, which the page's own ids all have.
    pub fn whole(self, name: &str, key: &'c str) -> Heading<'c> {
        let text = self.label(name, None, None).unwrap_or(key);
        let id = name.to_ascii_lowercase().replace('_', "-");
        Heading { id, name: Name(text.into(), None), short: text.into() }
    }

    /// Of one table of an array. Players count from 1.
    pub fn part(self, entry: &'c Entry, index: usize) -> Heading<'c> {
        let Heading { id, name: Name(array, _), .. } = self.whole(&entry.name, &entry.key);
        let id = format!("{id}.{}", index + 1);
        if let Some(label) = self.label(&entry.name, Some(index), None) {
            return Heading { id, name: Name(label.into(), None), short: label.into() };
        }
        let which = match &entry.levels {
            Some(levels) => {
                format!("{} {}", levels.name.replace('_', " "), whole(levels.values[index]))
            }
            None => format!("no. {}", whole(index as u64 + 1)),
        };
        of_part(id, array, which)
    }

    /// Of a list at some levels. Its link has the first of them.
    pub fn band(self, entry: &'c Entry, range: LevelRange) -> Heading<'c> {
        let Heading { id, name: Name(list, _), .. } = self.whole(&entry.name, &entry.key);
        let id = format!("{id}.{}", range.first);
        match self.label(&entry.name, None, Some(range.first)).filter(|_| range.first == range.last)
        {
            Some(label) => Heading { id, name: Name(label.into(), None), short: label.into() },
            None => of_part(id, list, levels(range)),
        }
    }
}

fn of_part<'c>(id: String, whole: Cow<'c, str>, which: String) -> Heading<'c> {
    let mut short = which.clone();
    short[..1].make_ascii_uppercase();
    Heading { id, name: Name(whole, Some(which)), short: short.into() }
}

/// The tables that the page may name.
pub struct Public<'c> {
    pub names: Names<'c>,
    /// By each table's label, what the page calls it, if it is published.
    pub tables: HashMap<String, Option<Name<'c>>>,
    /// The lists that are published at every level, by name.
    pub by_level: HashMap<&'c str, &'c Entry>,
}

impl<'c> Public<'c> {
    /// `None` unless `label`, such as `GEMS` or `ZOMBIE[85]`, is published.
    pub fn name(&self, label: &str) -> Option<Name<'c>> {
        self.tables.get(label).cloned().unwrap_or_else(|| {
            let (list, level) = label.strip_suffix(']')?.split_once('[')?;
            Some(
                self.names
                    .band(self.by_level.get(list)?, LevelRange::only(level.parse().ok()?))
                    .name,
            )
        })
    }
}
