//! From lists as they were written to a group's array of lists.

use std::collections::HashMap;
use std::sync::Arc;

use super::digest;
use super::list::{Count, DropGroup, Form, Gives, List, MAX_DISTINCT, Row};
use super::pool::Pools;
use super::written::{RowOdds, Source, WrittenList, WrittenRow};
use crate::base::budget::Budget;
use crate::diagnostic::{Fault, Faults, Located};
use crate::dice::table::DiceTable;
use crate::kinds::loot::LootTable;
use crate::kinds::outcomes::Outcomes;

/// The most rows that one roll may visit, so that no list can stall a game.
const MAX_VISITS: u64 = 1_000_000;
/// Luck and a filter scan all the weighted rows. A pick visits one row for each so many of them.
const ROWS_PER_VISIT: usize = 1000;

/// Solves a group's lists, each after those that it rolls.
pub struct Builder<'g> {
    group: DropGroup,
    /// For each of the group's lists, the rows that its worst roll visits.
    visits: Vec<u64>,
    /// The group's tables and lists. One with a fault is missing.
    loot: &'g [Option<LootTable>],
    written: &'g [Option<WrittenList>],
    pools: Pools<'g>,
    /// Where each table is in the array, by whether it is there for `distinct` rows. A fault has no place.
    indexes: HashMap<(Source, bool), Option<usize>>,
}

impl<'g> Builder<'g> {
    /// `counts` are those that the rows name.
    #[must_use]
    pub fn new(
        outcomes: Arc<Outcomes>,
        counts: Vec<DiceTable>,
        loot: &'g [Option<LootTable>],
        written: &'g [Option<WrittenList>],
    ) -> Self {
        let pools = Pools::new(Arc::clone(&outcomes), loot, written);
        let group = DropGroup {
            outcomes,
            lists: Vec::new(),
            counts,
            rules: Vec::new(),
            curves: Vec::new(),
            counters: Vec::new(),
        };
        Self { group, visits: Vec::new(), loot, written, pools, indexes: HashMap::new() }
    }

    /// Solves the written list at `index`. Gives its index in the array, and how many rows that has gained.
    pub fn add(&mut self, index: usize, budget: &mut Budget) -> Result<(usize, usize), Faults> {
        let list = self.written[index].as_ref().ok_or_else(Faults::default)?;
        let (before, mut faults) = (self.group.lists.len(), Faults::default());
        let (weighted, own): (Vec<_>, Vec<_>) = list.rows.iter().partition(|row| row.is_weighted());
        let gives = own.iter().chain(&weighted);
        let gives =
            gives.map(|row| self.gives(row, budget).map_err(|more| faults.append(more)).ok());
        let gives: Option<Vec<Gives>> = gives.collect::<Vec<_>>().into_iter().collect();
        let gives = gives.ok_or(faults)?;
        let (own_gives, weighted_gives) = gives.split_at(own.len());

        let own = own.iter().zip(own_gives).filter_map(|(row, &gives)| match &row.odds {
            RowOdds::Chance(chance) if !chance.is_zero() => Some(Row {
                threshold: chance.threshold(),
                chance: row.chance,
                exact: Some(Box::new(chance.clone())),
                gives,
                count: row.count,
                is_lucky: row.is_lucky,
                rule: None,
            }),
            _ => None,
        });
        let weighted = match &list.shares {
            Some(shares) => {
                let describe = |index: usize| Located {
                    offset: weighted[index].offset,
                    value: "this row".to_owned(),
                };
                let indexes = shares.tabulate(list.offset, describe, budget)?;
                picks(&indexes, |index| {
                    (weighted_gives[index], weighted[index].count, weighted[index].is_lucky)
                })
            }
            None => Vec::new(),
        };
        let solved = self.push(own.collect(), weighted);
        if self.visits[solved] > MAX_VISITS {
            let cause = format!(
                "one roll of this list can visit {} rows, past the limit of 1,000,000",
                self.visits[solved]
            );
            let help =
                "lower the `count` of a row that rolls a table. A `count` of an item costs nothing";
            return Err(Fault::new(cause, help).at(list.offset));
        }
        self.indexes.insert((Source::List(index), false), Some(solved));
        let added =
            self.group.lists[before..].iter().map(|list| list.own.len() + list.weighted.len());
        Ok((solved, added.sum()))
    }

    /// The lists that were added.
    #[must_use]
    pub fn finish(self) -> DropGroup {
        self.group
    }

    fn gives(&mut self, row: &WrittenRow, budget: &mut Budget) -> Result<Gives, Faults> {
        let source = match row.source {
            None => return Ok(Gives::Nothing),
            Some(Source::Outcome(variant)) => return Ok(Gives::Item(variant)),
            Some(table) => table,
        };
        // A loot table is already flat, so it serves both kinds of row.
        let key = (source, row.is_distinct && matches!(source, Source::List(_)));
        if !self.indexes.contains_key(&key) {
            self.indexes.insert(key, None);
            let rows = match key {
                (Source::Loot(index), _) => {
                    loot_rows(self.loot[index].as_ref().ok_or_else(Faults::default)?)
                }
                (Source::List(index), true) => {
                    let pool = self.pools.of(index, row.offset, budget)?;
                    picks(&pool.table.indexes, |index| {
                        let variant = pool.table.variants[index];
                        let (count, is_lucky) = pool.traits[&variant];
                        (Gives::Item(variant), count, is_lucky)
                    })
                }
                _ => return Err(Faults::default()),
            };
            let index = self.push(Vec::new(), rows);
            self.indexes.insert(key, Some(index));
        }
        let index = self.indexes[&key].ok_or_else(Faults::default)?;
        if !row.is_distinct {
            return Ok(Gives::List(index));
        }
        let ((_, most), outcomes) =
            (row.count.ends(&self.group.counts), self.group.lists[index].weighted.len());
        let problem = if most > MAX_DISTINCT {
            format!("past the limit of {MAX_DISTINCT}")
        } else if most as usize > outcomes {
            format!("but its table has only {outcomes} with a chance")
        } else {
            return Ok(Gives::Distinct(index));
        };
        let cause = format!("this row can pick {most} distinct outcomes, {problem}");
        let help = format!(
            "write `count = {}`, or remove `distinct`",
            outcomes.min(MAX_DISTINCT as usize)
        );
        Err(Fault::new(cause, help).at(row.offset))
    }

    fn push(&mut self, own: Vec<Row>, weighted: Vec<Row>) -> usize {
        let under = |row: &Row| match row.gives {
            Gives::Nothing | Gives::Item(_) => 0,
            Gives::List(index) | Gives::Distinct(index) => {
                u64::from(row.count.ends(&self.group.counts).1) * self.visits[index]
            }
        };
        let pick = weighted.len().div_ceil(ROWS_PER_VISIT) as u64
            + weighted.iter().map(under).max().unwrap_or(0);
        let visits = own.iter().map(|row| 1 + under(row)).fold(pick, u64::saturating_add);
        self.visits.push(visits.max(1));
        let digest = digest::of(&own, &weighted, &self.group);
        self.group.lists.push(List {
            own,
            weighted,
            form: Form::Weights,
            name: String::new(),
            remembers: false,
            is_by_level: false,
            digest,
        });
        self.group.lists.len() - 1
    }
}

impl DropGroup {
    /// A group whose one list is this loot table.
    #[must_use]
    pub fn of_loot(table: &LootTable) -> Self {
        let mut builder = Builder::new(Arc::clone(&table.group), Vec::new(), &[], &[]);
        builder.push(Vec::new(), loot_rows(table));
        builder.finish()
    }
}

fn loot_rows(table: &LootTable) -> Vec<Row> {
    picks(&table.indexes, |index| (Gives::Item(table.variants[index]), Count::ONE, false))
}

/// The weighted rows that some bits pick. `row` describes the one at an index that `indexes` rolls.
fn picks(indexes: &DiceTable, row: impl Fn(usize) -> (Gives, Count, bool)) -> Vec<Row> {
    let pick = |(index, threshold): (i32, u64)| {
        let (gives, count, is_lucky) = row(index as usize);
        Row {
            threshold,
            chance: indexes.pmf()[index as usize],
            exact: None,
            gives,
            count,
            is_lucky,
            rule: None,
        }
    };
    indexes.thresholds.pairs().map(pick).collect()
}
