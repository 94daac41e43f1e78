//! A group's loot tables.

use super::loot_warnings::{self, Written};
use super::members::Members;
use super::vocabulary::Vocabulary;
use crate::base::budget::Budget;
use crate::config::document::{Value, in_order, literal};
use crate::config::reader::Reader;
use crate::diagnostic::{Fault, Faults, Located, quoted};
use crate::kinds::drops::Source;
use crate::kinds::loot::{self, Draft, LootTable, Shares, Target};
use crate::kinds::nesting;

impl Reader<'_> {
    /// Each table, unless it has a fault.
    pub(super) fn loot(
        &mut self,
        Members { tables, .. }: &Members<'_, '_>,
        vocabulary: &mut Vocabulary,
    ) -> Vec<Option<LootTable>> {
        let mut drafts = Vec::new();
        for table in tables {
            let (draft, faults) = self.loot_draft(table.value, vocabulary);
            self.checked::<()>(table.key, Err(faults));
            drafts.push(draft);
        }
        let written = tables.iter().filter_map(|table| {
            Some((
                &*table.label,
                Written { key: table.key, rows: table.value.get_ref().as_table()? },
            ))
        });
        for warning in loot_warnings::of_group(&written.collect(), self.text) {
            self.remarks.warn(warning.offset, warning.value);
        }
        let Vocabulary { outcomes, loot_labels, .. } = vocabulary;
        let (order, faults) =
            nesting::order(&drafts.iter().map(Draft::nested).collect::<Vec<_>>(), loot_labels);
        for (index, fault) in faults {
            self.checked::<()>(tables[index].key, Err(fault));
        }
        let mut solved = vec![None; drafts.len()];
        for index in order {
            let (draft, held) = (&drafts[index], self.loot_bytes);
            let flatten = |budget: &mut Budget| {
                budget.held_bytes = held;
                loot::flatten(draft, &solved, loot_labels, outcomes, budget)
            };
            let table = self.solve(draft.offset, flatten, |table| table.variants.len());
            solved[index] = self.checked(tables[index].key, table);
            self.loot_bytes += solved[index].as_ref().map_or(0, |table| table.shares.bytes());
        }
        solved
    }

    fn loot_draft(&mut self, value: &Value<'_>, vocabulary: &mut Vocabulary) -> (Draft, Faults) {
        let offset = value.span().start;
        let Some(table) = value.get_ref().as_table() else {
            let help = "write its outcomes in braces, as in `goblin = { gold = 35, dagger = 15 }`, or under a heading such as `[loot.goblin]`. Rows with a `count` go under `[drops]`";
            let fault = literal(value).value.is_not("a loot table", help).at(offset);
            return (
                Draft { offset, targets: Vec::new(), written: Vec::new(), shares: None },
                fault,
            );
        };
        let (mut faults, mut targets, mut shares) = (Faults::default(), Vec::new(), Vec::new());
        for (key, value) in in_order(table) {
            let offset = key.span().start;
            let target = faults.check(offset, target(key.get_ref().trim(), vocabulary)).flatten();
            targets.push(target.map(|value| Located { offset, value }));
            shares.push(literal(value));
        }
        let written = shares.iter().map(|share| share.value.to_string()).collect();
        let shares = self.solve(offset, |budget| Shares::read(&shares, offset, budget), |_| 0);
        let shares = shares.map_err(|more| faults.append(more)).ok();
        // Even a faulty table is drafted, so that any cycle through it is found in the same run.
        let shares = shares.filter(|_| targets.iter().all(Option::is_some));
        (
            Draft { offset, targets: targets.into_iter().flatten().collect(), written, shares },
            faults,
        )
    }
}

fn target(name: &str, vocabulary: &mut Vocabulary) -> Result<Option<Target>, Fault> {
    let target = |source| match source {
        Source::Outcome(variant) => Ok(Target::Outcome(variant)),
        Source::Loot(index) => Ok(Target::Table(index)),
        Source::List(_) => Err(Fault::new(
            format!(
                "{} is a drop list, which loot cannot roll, since loot gives exactly one outcome",
                quoted(name)
            ),
            "move this table to `[drops]`, with a `weight` in each row",
        )),
    };
    vocabulary.source(name)?.map(target).transpose()
}
