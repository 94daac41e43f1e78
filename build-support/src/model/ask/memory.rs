//! From counters as they are typed to their exact names.

use std::collections::{BTreeMap, BTreeSet};

use crate::diagnostic::{Fault, did_you_mean, listed, quoted};
use crate::model::directory::{Directory, Reference};

/// How many counters a refusal lists.
const MAX_LISTED: usize = 8;

impl Directory {
    /// The memory that a player starts with. Each name must be one of `counters`, which are those
    /// that the question can reach, though a table's name in it may be in any spelling.
    pub fn memory(
        &self,
        typed: &[(String, u32)],
        counters: &BTreeSet<&str>,
    ) -> Result<BTreeMap<String, u32>, Fault> {
        let mut memory = BTreeMap::new();
        for (name, value) in typed {
            let counter = self.counter(name.trim(), counters)?;
            if memory.insert(counter.to_owned(), *value).is_some() {
                let cause = format!("`memory` has the counter {} twice", quoted(counter));
                return Err(Fault::new(cause, "keep one of the two"));
            }
        }
        Ok(memory)
    }

    fn counter<'c>(&self, typed: &str, counters: &BTreeSet<&'c str>) -> Result<&'c str, Fault> {
        // A table's name may have a `/` too, and so may an outcome's.
        let marks = typed.match_indices('/').filter_map(|(at, _)| {
            let (table, item) = (self.label(&typed[..at])?, typed[at + 1..].trim());
            let rolled = item.starts_with('@').then(|| self.label(item)).flatten();
            Some(format!("{table}/{}", rolled.map_or(item.to_owned(), |table| format!("@{table}"))))
        });
        let readings: Vec<String> = self.label(typed).into_iter().chain(marks).collect();
        let exactly = readings.iter().find_map(|name| counters.get(&**name));
        let loosely = || {
            let is_read =
                |counter: &&&str| readings.iter().any(|name| counter.eq_ignore_ascii_case(name));
            let mut alike = counters.iter().filter(is_read);
            alike.next().filter(|_| alike.next().is_none())
        };
        exactly.or_else(loosely).copied().ok_or_else(|| {
            let near =
                did_you_mean(readings.last().map_or(typed, |name| name), counters.iter().copied());
            let help = match counters.len() {
                0 => "leave it out, since nothing here has a counter".to_owned(),
                1..=MAX_LISTED => format!("{near}it can reach {}", listed(counters)),
                all => format!(
                    "{near}it can reach {all} counters, such as {}",
                    listed(counters.iter().take(MAX_LISTED))
                ),
            };
            Fault::new(
                format!("{} in `memory` is no counter that this question can reach", quoted(typed)),
                help,
            )
        })
    }

    /// A counter is the same at every level.
    fn label(&self, typed: &str) -> Option<String> {
        let named = self.find(typed).ok()??;
        Some(Reference { level: None, ..named }.to_string())
    }
}
