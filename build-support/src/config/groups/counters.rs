//! The counters that a config names after each table, which is what `resets` zeroes.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::Group;
use crate::diagnostic::{Fault, Faults};
use crate::kinds::drops::{Source, WrittenList, WrittenRow};
use crate::model::Directory;

pub(super) struct Counters {
    /// By the label of each table or curve that a row resets.
    pub of: HashMap<String, BTreeSet<String>>,
    /// Whether every list was read. If not, a counter may be missing here.
    is_whole: bool,
}

impl Counters {
    pub fn new(groups: &[Group<'_, '_, '_>], directory: &Directory) -> Self {
        let drafts = || groups.iter().flat_map(|group| &group.drafts.written);
        let rows = drafts().flatten().flat_map(|list| &list.rows);
        let reset = rows.flat_map(|row| &row.resets).map(|label| {
            let named = directory.find(label).ok().flatten();
            let is_curve = named.is_some_and(|named| directory.listing(&named).section == "pity");
            (label.clone(), is_curve.then(|| label.clone()).into_iter().collect())
        });
        let mut counters = Self { of: reset.collect(), is_whole: drafts().all(Option::is_some) };
        if !counters.of.is_empty() {
            groups.iter().for_each(|group| counters.add(group));
        }
        counters
    }

    fn add(&mut self, Group { vocabulary, solved_loot, drafts, .. }: &Group<'_, '_, '_>) {
        let mut marked = HashSet::new();
        for list in drafts.written.iter().flatten() {
            marked
                .extend(list.rows.iter().filter(|row| row.no_repeats).filter_map(|row| row.source));
            if let Some(counters) = self.of.get_mut(&list.name) {
                counters.extend(list.rows.iter().filter_map(|row| row.once.clone()));
                counters.extend(list.keeps_level.then(|| list.name.clone()));
            }
        }
        for source in marked {
            let label = &vocabulary.spell(source)[1..];
            let Some(counters) = self.of.get_mut(label) else { continue };
            let outcomes: Option<Vec<&str>> = match source {
                Source::Loot(index) => solved_loot[index]
                    .as_ref()
                    .map(|loot| loot.outcomes().map(|outcome| &*outcome.name).collect()),
                Source::List(index) => drafts.written[index]
                    .as_ref()
                    .map(|list| list.rows.iter().filter_map(|row| row.item.as_deref()).collect()),
                Source::Outcome(_) => None,
            };
            self.is_whole &= outcomes.is_some();
            counters.extend(outcomes.into_iter().flatten().map(|name| format!("{label}/{name}")));
        }
    }

    pub fn check_resets(&self, list: &WrittenList) -> Result<(), Faults> {
        let mut faults = Faults::default();
        for WrittenRow { resets, offset, .. } in list.rows.iter().filter(|_| self.is_whole) {
            for label in resets.iter().filter(|label| self.of[*label].is_empty()) {
                let fault = Fault::new(
                    format!("`{label}` has no counter to reset"),
                    "name a curve, a list whose own rows have `once` or `moves`, or the table of a `no_repeats` row. The tables that a list rolls are not reset with it",
                );
                faults.add(*offset, fault);
            }
        }
        faults.into_result()
    }
}
