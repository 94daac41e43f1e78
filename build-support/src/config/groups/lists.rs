//! A group's drop lists.

use std::sync::Arc;

use super::count::Counts;
use super::counters::Counters;
use super::curve_doubts::CurveDoubts;
use super::list_doubts::ListDoubts;
use super::members::{Member, Members};
use super::odds::Curves;
use super::row::Setting;
use super::vocabulary::Vocabulary;
use super::{Group, levels};
use crate::base::budget::Budget;
use crate::config::document::{items, literal};
use crate::config::reader::Reader;
use crate::diagnostic::{Fault, Faults};
use crate::kinds::drops::{Builder, DropList, WrittenList, WrittenRow, WrittenTables};
use crate::kinds::loot::LootTable;
use crate::kinds::nesting;

/// A group's lists, read but not solved.
#[derive(Default)]
pub(super) struct Drafts {
    /// Each list, unless it has a fault.
    pub written: Vec<Option<WrittenList>>,
    counts: Counts,
    /// Each comes after those that it rolls.
    order: Vec<usize>,
}

impl Reader<'_> {
    /// `loot` holds the group's tables.
    pub(super) fn drafts(
        &mut self,
        Members { tables, .. }: &Members<'_, '_>,
        loot: &[Option<LootTable>],
        vocabulary: &Vocabulary<'_>,
        curves: &mut Curves,
    ) -> Drafts {
        if tables.is_empty() {
            return Drafts::default();
        }
        let (mut counts, mut nested, mut written) = (Counts::default(), Vec::new(), Vec::new());
        for list in tables {
            self.begin(list.key);
            let keeps_level =
                items(list.value).iter().any(|row| row.get_ref().get("moves").is_some());
            let mut setting = Setting {
                list: &list.reference,
                keeps_level,
                vocabulary,
                counts: &mut counts,
                curves,
            };
            let rows = self.rows(list, &mut setting);
            // Even a faulty list is followed, so that any cycle through it is found in the same run.
            nested.push(rows.iter().flatten().filter_map(WrittenRow::nested).collect());
            let rows = rows.into_iter().collect::<Option<Vec<_>>>().filter(|rows| !rows.is_empty());
            let banded = rows.map(|rows| {
                let (offset, name) = (list.value.span().start, list.reference.to_string());
                self.banded(
                    WrittenList { offset, name, keeps_level, rows, bands: Vec::new() },
                    &counts,
                )
            });
            written.push(banded.and_then(|banded| self.checked(list.key, banded)));
        }
        let (order, faults) = nesting::order(&nested, &vocabulary.lists);
        for (index, fault) in faults {
            self.checked::<()>(tables[index].key, Err(fault));
        }
        let doubts = ListDoubts::new(&written, loot, vocabulary);
        for (list, written) in tables.iter().zip(&written) {
            let Some(written) = written else { continue };
            self.begin(list.key);
            for doubt in doubts.of(written).into_iter().chain(levels::doubts(written)) {
                self.doubt(doubt.offset, doubt.value);
            }
        }
        if let Some(mut doubts) = CurveDoubts::new(&written) {
            for (index, list) in
                order.iter().filter_map(|&index| Some((index, written[index].as_ref()?)))
            {
                let found = self.solve(list.offset, |budget| doubts.of(index, list, budget), |_| 0);
                self.begin(tables[index].key);
                for doubt in self.checked(tables[index].key, found).unwrap_or_default() {
                    self.doubt(doubt.offset, doubt.value);
                }
            }
        }
        Drafts { written, counts, order }
    }

    /// Each list, unless it has a fault.
    pub(super) fn lists(
        &mut self,
        group: &mut Group<'_, '_, '_>,
        counters: &Counters,
    ) -> Vec<Option<DropList>> {
        let Drafts { written, counts, order } = std::mem::take(&mut group.drafts);
        let (tables, vocabulary) = (&group.lists.tables, &group.vocabulary);
        if tables.is_empty() {
            return Vec::new();
        }
        let loot_names: Vec<String> = vocabulary.loot.iter().map(ToString::to_string).collect();
        let sources =
            WrittenTables { loot: &group.solved_loot, loot_names: &loot_names, lists: &written };
        let outcomes = Arc::clone(&vocabulary.outcomes);
        let mut builder = Builder::new(outcomes, counts.tables, sources, &counters.of);
        let mut indexes = vec![None; tables.len()];
        for index in order {
            let add = |budget: &mut Budget| {
                counters.check_resets(written[index].as_ref().ok_or_else(Faults::default)?)?;
                builder.add(index, budget)
            };
            let added = self.solve(tables[index].value.span().start, add, |&(_, rows)| rows);
            indexes[index] = self.checked(tables[index].key, added).map(|(index, _)| index);
        }
        let solved = Arc::new(builder.finish());
        self.drop_groups.push(Arc::clone(&solved));
        for (member, index) in tables.iter().zip(&indexes) {
            let is_by_level = index.is_some_and(|index| solved.lists[index].is_by_level);
            if is_by_level && member.reference.index.is_some() {
                self.checked::<()>(member.key, Err(by_level_in_array(member)));
            }
        }
        let list = |(index, written): (Option<usize>, Option<WrittenList>)| {
            Some(DropList { group: Arc::clone(&solved), index: index?, rows: written?.rows })
        };
        indexes.into_iter().zip(written).map(list).collect()
    }

    /// Each row, unless it has a fault.
    fn rows(
        &mut self,
        list: &Member<'_, '_>,
        setting: &mut Setting<'_>,
    ) -> Vec<Option<WrittenRow>> {
        let help = "write its rows in square brackets, as in `wolf = [{ item = \"Pelt\", chance = \"30%\" }]`";
        let fault = match list.value.get_ref().as_array() {
            Some(rows) if !rows.is_empty() => {
                let read = |row| {
                    let row = self.row(row, setting);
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
}

fn by_level_in_array(list: &Member<'_, '_>) -> Faults {
    Fault::new(
        format!(
            "`{}` is by level, so it cannot be in an array: its brackets could hold an index or a level",
            list.reference
        ),
        "give this list a name of its own, or roll its tables at one level, as in `@zombie[85]`",
    )
    .at(list.value.span().start)
}
