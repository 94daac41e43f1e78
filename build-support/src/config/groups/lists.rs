//! A group's drop lists.

use std::sync::Arc;

use super::count::Counts;
use super::list_warnings::Doubts;
use super::members::{Member, Members};
use super::row::{Odds, ReadRow};
use super::vocabulary::Vocabulary;
use crate::base::budget::Budget;
use crate::base::ratio::Ratio;
use crate::config::document::literal;
use crate::config::reader::Reader;
use crate::diagnostic::{Fault, Faults, quoted};
use crate::dice::table::nearest;
use crate::kinds::drops::{Builder, DropList, ListDraft, RowKind, WrittenRow};
use crate::kinds::loot::{LootTable, Shares};
use crate::kinds::nesting;

impl Reader<'_> {
    /// Each list, unless it has a fault. `loot` holds the group's tables.
    pub(super) fn lists(
        &mut self,
        Members { tables, .. }: &Members<'_, '_>,
        loot: &[Option<LootTable>],
        vocabulary: &mut Vocabulary,
    ) -> Vec<Option<DropList>> {
        if tables.is_empty() {
            return Vec::new();
        }
        let mut counts = Counts::default();
        let rows: Vec<_> =
            tables.iter().map(|list| self.rows(list, vocabulary, &mut counts)).collect();
        // Even a faulty list is followed, so that any cycle through it is found in the same run.
        let nested = rows
            .iter()
            .map(|rows| rows.iter().flatten().filter_map(|row| row.draft.nested()).collect());
        let (order, faults) = nesting::order(&nested.collect::<Vec<_>>(), &vocabulary.list_labels);
        for (index, fault) in faults {
            self.checked::<()>(tables[index].key, Err(fault));
        }
        let doubts = Doubts::new(&rows, loot, vocabulary);
        let (mut drafts, mut written) = (Vec::new(), Vec::new());
        for (list, rows) in tables.iter().zip(&rows) {
            let rows = rows
                .iter()
                .map(Option::as_ref)
                .collect::<Option<Vec<_>>>()
                .filter(|rows| !rows.is_empty());
            let drafted = rows
                .as_ref()
                .ok_or_else(Faults::default)
                .and_then(|rows| self.list_draft(list.value.span().start, rows, vocabulary));
            let (draft, as_written) = self.checked(list.key, drafted).unzip();
            for warning in rows
                .zip(as_written.as_ref())
                .map(|(rows, written)| doubts.of(&rows, written))
                .unwrap_or_default()
            {
                self.remarks.warn(
                    warning.offset,
                    warning.value.within(format!("in {}", quoted(list.key.get_ref()))),
                );
            }
            drafts.push(draft);
            written.push(as_written.unwrap_or_default());
        }
        let outcomes = Arc::clone(&vocabulary.outcomes);
        let mut builder =
            Builder::new(outcomes, counts.tables, loot, &vocabulary.loot_labels, &drafts);
        let mut indexes = vec![None; tables.len()];
        for index in order {
            let add = |budget: &mut Budget| builder.add(index, budget);
            let added = self.solve(tables[index].value.span().start, add, |&(_, rows)| rows);
            indexes[index] = self.checked(tables[index].key, added).map(|(index, _)| index);
        }
        let group = Arc::new(builder.finish());
        self.drop_groups.push(Arc::clone(&group));
        let list = |(index, rows): (Option<usize>, _)| {
            Some(DropList { group: Arc::clone(&group), index: index?, rows })
        };
        indexes.into_iter().zip(written).map(list).collect()
    }

    /// Each row, unless it has a fault.
    fn rows(
        &mut self,
        list: &Member<'_, '_>,
        vocabulary: &mut Vocabulary,
        counts: &mut Counts,
    ) -> Vec<Option<ReadRow>> {
        let help = "write its rows in square brackets, as in `wolf = [{ item = \"Pelt\", chance = \"30%\" }]`";
        let fault = match list.value.get_ref().as_array() {
            Some(rows) if !rows.is_empty() => {
                let read = |row| {
                    let row = self.row(row, vocabulary, counts);
                    self.checked(list.key, row)
                };
                return rows.iter().map(read).collect();
            }
            Some(_) => Fault::new("this list has no rows", help),
            None => literal(list.value).value.is_not("a drop list", help),
        };
        self.checked::<()>(list.key, Err(fault.at(list.value.span().start)));
        Vec::new()
    }

    fn list_draft(
        &mut self,
        offset: usize,
        rows: &[&ReadRow],
        vocabulary: &Vocabulary,
    ) -> Result<(ListDraft, Vec<WrittenRow>), Faults> {
        let (mut own, mut weighted, mut weights) = (Vec::new(), Vec::new(), Vec::new());
        for row in rows {
            match &row.odds {
                Odds::Always => own.push((row.draft, Ratio::one())),
                Odds::Chance(chance) => own.push((row.draft, chance.clone())),
                Odds::Weight(weight) => {
                    weighted.push(row.draft);
                    weights.push(weight.clone());
                }
            }
        }
        let (mut shares, held) = (None, self.loot_bytes);
        if let Some(first) = weighted.first() {
            let read = |budget: &mut Budget| {
                budget.held_bytes = held;
                Shares::read(&weights, first.offset, budget)
            };
            self.loot_bytes += shares.insert(self.solve(offset, read, |_| 0)?).bytes();
        }
        let mut picks = shares.iter().flat_map(Shares::chances);
        let written = rows.iter().map(|ReadRow { draft, odds, share, count }| {
            let (kind, chance) = match odds {
                Odds::Always => (RowKind::Always, 1.0),
                Odds::Chance(chance) => {
                    (RowKind::Chance, nearest(&chance.numerator, &chance.denominator))
                }
                Odds::Weight(_) => {
                    (RowKind::Weight, picks.next().expect("each weight has a share"))
                }
            };
            WrittenRow {
                item: draft.source.map(|source| vocabulary.spell(source)),
                kind,
                share: share.clone(),
                chance,
                count: count.clone(),
                is_lucky: draft.is_lucky,
                is_distinct: draft.is_distinct,
            }
        });
        let written = written.collect();
        drop(picks);
        Ok((ListDraft { offset, own, weighted: shares.map(|shares| (weighted, shares)) }, written))
    }
}
