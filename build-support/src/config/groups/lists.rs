//! A group's drop lists.

use std::sync::Arc;

use super::count::Counts;
use super::list_doubts::ListDoubts;
use super::members::{Member, Members};
use super::vocabulary::Vocabulary;
use crate::base::budget::Budget;
use crate::base::fnv::Fnv;
use crate::base::literal::Literal;
use crate::config::document::literal;
use crate::config::reader::Reader;
use crate::diagnostic::{Fault, Faults, Located};
use crate::kinds::drops::{Builder, DropList, RowOdds, WrittenList, WrittenRow};
use crate::kinds::loot::{LootTable, Shares, chances_as_weights};
use crate::kinds::nesting;

impl Reader<'_> {
    /// Each list, unless it has a fault. `loot` holds the group's tables.
    pub(super) fn lists(
        &mut self,
        Members { tables, .. }: &Members<'_, '_>,
        loot: &[Option<LootTable>],
        vocabulary: &Vocabulary<'_>,
    ) -> Vec<Option<DropList>> {
        if tables.is_empty() {
            return Vec::new();
        }
        let (mut counts, mut nested, mut written) = (Counts::default(), Vec::new(), Vec::new());
        for list in tables {
            self.begin(list.key);
            let rows = self.rows(list, vocabulary, &mut counts);
            // Even a faulty list is followed, so that any cycle through it is found in the same run.
            nested.push(rows.iter().flatten().filter_map(WrittenRow::nested).collect());
            let rows = rows.into_iter().collect::<Option<Vec<_>>>().filter(|rows| !rows.is_empty());
            let weighed = rows.map(|rows| self.weighed(list.value.span().start, rows));
            written.push(weighed.and_then(|weighed| self.checked(list.key, weighed)));
        }
        let (order, faults) = nesting::order(&nested, &vocabulary.lists);
        for (index, fault) in faults {
            self.checked::<()>(tables[index].key, Err(fault));
        }
        let doubts = ListDoubts::new(&written, loot, vocabulary);
        for (list, written) in tables.iter().zip(&written) {
            self.begin(list.key);
            for doubt in written.iter().flat_map(|written| doubts.of(&written.rows)) {
                self.doubt(doubt.offset, doubt.value);
            }
        }
        let outcomes = Arc::clone(&vocabulary.outcomes);
        let mut builder = Builder::new(outcomes, counts.tables, loot, &written);
        let mut indexes = vec![None; tables.len()];
        for index in order {
            let add = |budget: &mut Budget| builder.add(index, budget);
            let added = self.solve(tables[index].value.span().start, add, |&(_, rows)| rows);
            indexes[index] = self.checked(tables[index].key, added).map(|(index, _)| index);
        }
        let group = Arc::new(builder.finish());
        self.drop_groups.push(Arc::clone(&group));
        let list = |(index, written): (Option<usize>, Option<WrittenList>)| {
            Some(DropList { group: Arc::clone(&group), index: index?, rows: written?.rows })
        };
        indexes.into_iter().zip(written).map(list).collect()
    }

    /// Each row, unless it has a fault.
    fn rows(
        &mut self,
        list: &Member<'_, '_>,
        vocabulary: &Vocabulary<'_>,
        counts: &mut Counts,
    ) -> Vec<Option<WrittenRow>> {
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

    /// Gives the weighted rows their chances.
    fn weighed(&mut self, offset: usize, mut rows: Vec<WrittenRow>) -> Result<WrittenList, Faults> {
        let weight = |row: &WrittenRow| match &row.odds {
            RowOdds::Weight(weight) => Some((row.offset, weight.clone())),
            RowOdds::Chance(_) => None,
        };
        let (offsets, weights): (Vec<_>, Vec<_>) = rows.iter().filter_map(weight).unzip();
        let shares = offsets.first().map(|&first| self.shares(first, &weights)).transpose()?;
        self.loot_bytes += shares.as_ref().map_or(0, Shares::bytes);
        let weighted = rows.iter_mut().filter(|row| row.is_weighted());
        for (row, chance) in weighted.zip(shares.iter().flat_map(Shares::chances)) {
            row.chance = chance;
        }
        for row in &mut rows {
            let mut meaning = Fnv::new();
            meaning.write(&row.meaning.to_le_bytes());
            meaning.write(&row.chance.to_le_bytes());
            row.meaning = if row.chance > 0.0 { meaning.finish() } else { 0 };
        }
        Ok(WrittenList { offset, rows, shares })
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
        let shares = self.solve(offset, read, |_| 0)?;
        if let Some(doubt) = chances_as_weights(written) {
            self.doubt(doubt.offset, doubt.value);
        }
        Ok(shares)
    }
}
