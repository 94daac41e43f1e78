//! A group's loot tables.

use super::members::Members;
use super::vocabulary::Vocabulary;
use crate::base::budget::Budget;
use crate::base::literal::Literal;
use crate::config::document::{Value, in_order, literal};
use crate::config::reader::Reader;
use crate::diagnostic::{Fault, Faults, Located, quoted};
use crate::kinds::drops::Source;
use crate::kinds::loot::{
    self, LootRow, LootTable, Part, Shares, chances_as_weights, check_length,
};
use crate::kinds::nesting;

/// A table as it was written. Even a faulty one is kept, so that any cycle through it is found in the same run.
#[derive(Default)]
struct Draft {
    /// What each row gives, and its weight or chance as text.
    rows: Vec<(Located<Source>, String)>,
    /// The chance of each row, unless the table has a fault.
    shares: Option<Shares>,
}

impl Reader<'_> {
    /// Each table, unless it has a fault.
    pub(super) fn loot(
        &mut self,
        Members { tables, .. }: &Members<'_, '_>,
        vocabulary: &Vocabulary<'_>,
    ) -> Vec<Option<LootTable>> {
        let mut drafts = Vec::new();
        for table in tables {
            self.begin(table.key);
            self.doubt_loot(table, tables, vocabulary);
            let (draft, faults) = self.loot_draft(table.value, vocabulary);
            self.checked::<()>(table.key, Err(faults));
            drafts.push(draft);
        }
        let nested: Vec<_> = drafts.iter().map(Draft::nested).collect();
        let (order, faults) = nesting::order(&nested, &vocabulary.loot);
        for (index, fault) in faults {
            self.checked::<()>(tables[index].key, Err(fault));
        }
        let mut solved = vec![None; drafts.len()];
        for index in order {
            let (offset, held) = (tables[index].value.span().start, self.loot_bytes);
            let flatten = |budget: &mut Budget| {
                budget.held_bytes = held;
                drafts[index].flatten(offset, &solved, vocabulary, budget)
            };
            let table = self.solve(offset, flatten, |table| table.variants.len());
            solved[index] = self.checked(tables[index].key, table);
            self.loot_bytes += solved[index].as_ref().map_or(0, |table| table.shares.bytes());
        }
        solved
    }

    fn loot_draft(&mut self, value: &Value<'_>, vocabulary: &Vocabulary<'_>) -> (Draft, Faults) {
        let offset = value.span().start;
        let Some(table) = value.get_ref().as_table() else {
            let help = "write its outcomes in braces, as in `goblin = { gold = 35, dagger = 15 }`, or under a heading such as `[loot.goblin]`. Rows with a `count` go under `[drops]`";
            return (
                Draft::default(),
                literal(value).value.is_not("a loot table", help).at(offset),
            );
        };
        if let Err(fault) = check_length(table.len()) {
            return (Draft::default(), fault.at(offset));
        }
        let (mut faults, mut rows, mut written) = (Faults::default(), Vec::new(), Vec::new());
        for (key, value) in in_order(table) {
            let (offset, name, share) = (key.span().start, key.get_ref().trim(), literal(value));
            match faults.check(offset, self.source(offset, name, vocabulary)).flatten() {
                Some((Source::List(_), _)) => faults.add(offset, rolls_a_list(name)),
                Some((value, _)) => rows.push((Located { offset, value }, share.value.to_string())),
                None => {}
            }
            written.push(share);
        }
        let shares = self.shares(offset, &written).map_err(|more| faults.append(more)).ok();
        if let Some(doubt) = shares.as_ref().and_then(|_| chances_as_weights(&written)) {
            self.doubt(doubt.offset, doubt.value);
        }
        (Draft { shares: shares.filter(|_| rows.len() == written.len()), rows }, faults)
    }

    /// The shares of a pick that is written at `offset`, in loot or in a list.
    pub(super) fn shares(
        &mut self,
        offset: usize,
        written: &[Located<Literal>],
    ) -> Result<Shares, Faults> {
        let held = self.loot_bytes;
        let read = |budget: &mut Budget| {
            budget.held_bytes = held;
            Shares::read(written, offset, budget)
        };
        self.solve(offset, read, |_| 0)
    }
}

impl Draft {
    fn nested(&self) -> Vec<Located<usize>> {
        let table = |(row, _): &(Located<Source>, _)| match row.value {
            Source::Loot(index) => Some(row.with(index)),
            _ => None,
        };
        self.rows.iter().filter_map(table).collect()
    }

    /// The fault of this table, or of one under it that is not `solved`, is already reported.
    fn flatten(
        &self,
        offset: usize,
        solved: &[Option<LootTable>],
        vocabulary: &Vocabulary<'_>,
        budget: &mut Budget,
    ) -> Result<LootTable, Faults> {
        let parts = self.rows.iter().map(|(row, _)| match row.value {
            Source::Outcome(variant) => Some(row.with(Part::Outcome(variant))),
            Source::Loot(index) => Some(row.with(Part::Table(solved[index].as_ref()?))),
            Source::List(_) => None,
        });
        let (parts, shares): (Vec<_>, _) =
            parts.collect::<Option<_>>().zip(self.shares.as_ref()).ok_or_else(Faults::default)?;
        let table = loot::flatten(offset, &parts, shares, &vocabulary.outcomes, budget)?;
        let rows = self.rows.iter().zip(shares.chances()).map(|((row, share), chance)| LootRow {
            item: vocabulary.spell(row.value),
            share: share.clone(),
            chance,
        });
        Ok(LootTable { rows: rows.collect(), ..table })
    }
}

fn rolls_a_list(name: &str) -> Fault {
    Fault::new(
        format!(
            "{} is a drop list, which loot cannot roll, since loot gives exactly one outcome",
            quoted(name)
        ),
        "move this table to `[drops]`, with a `weight` in each row",
    )
}
