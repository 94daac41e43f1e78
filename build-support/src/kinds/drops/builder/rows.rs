//! The rows of one band, as the runtime takes them.

use super::Builder;
use crate::base::budget::Budget;
use crate::diagnostic::{Faults, Located};
use crate::dice::table::DiceTable;
use crate::kinds::drops::bands::{Pick, WrittenBand, WrittenList};
use crate::kinds::drops::list::{Count, Form, Gives, List, Row};
use crate::kinds::drops::rule::Rule;
use crate::kinds::drops::written::RowOdds;
use crate::kinds::loot::LootTable;

/// Finding, sorting and hashing one counter that a row resets, in units of work.
const RESET_WORK: u64 = 400;

impl Builder<'_> {
    /// The list as it would be if it were written out for that band. `gives` is for each of its rows.
    pub(super) fn band(
        &mut self,
        list: &WrittenList,
        band: &WrittenBand,
        gives: &[Gives],
        budget: &mut Budget,
    ) -> Result<List, Faults> {
        let tracks_rest = band.tracks_rest(&list.rows);
        // A weighted row that cannot drop keeps its place for now.
        let (mut own, mut weighted) = (Vec::new(), Vec::new());
        let each = band.rows.iter().zip(&band.chances).zip(band.can_drop(&list.rows));
        for ((&index, &chance), can_drop) in each {
            let (written, odds) = (&list.rows[index], list.rows[index].odds_at(band.first));
            let is_rest = tracks_rest && odds.is_rest();
            let mut rule = None;
            if can_drop && (is_rest || written.remembers(odds)) {
                let resets = written.resets.iter().map(|label| self.resettable[label].len() as u64);
                let paid = budget.spend(RESET_WORK * resets.sum::<u64>());
                paid.map_err(|refusal| refusal.of_table().at(written.offset))?;
                let of_row =
                    self.rules.of((written, odds), &list.name, self.resettable, &mut self.group);
                rule = Some(self.rules.index(Rule { is_rest, ..of_row }, &mut self.group));
            }
            let (count, is_lucky) = (written.count_at(band.first), written.is_lucky);
            let row = Row {
                threshold: 0,
                chance,
                exact: None,
                gives: gives[index],
                count,
                is_lucky,
                rule,
            };
            match odds {
                _ if written.is_weighted() => {
                    weighted.push((written.offset, can_drop.then_some(row)))
                }
                _ if !can_drop => {}
                RowOdds::Chance(chance) => own.push(Row {
                    threshold: chance.threshold(),
                    exact: Some(Box::new(chance.clone())),
                    ..row
                }),
                _ => own.push(row),
            }
        }
        let (weighted, form) = match &band.pick {
            Pick::None => (Vec::new(), Form::Weights),
            Pick::Curves(thresholds) => {
                let rows = weighted.into_iter().zip(thresholds);
                let rows =
                    rows.filter_map(|((_, row), &threshold)| Some(Row { threshold, ..row? }));
                (rows.collect(), Form::Curves)
            }
            Pick::Shares(shares) => {
                let describe = |index: usize| Located {
                    offset: weighted[index].0,
                    value: "this row".to_owned(),
                };
                let indexes = shares.tabulate(list.offset, describe, budget)?;
                let mut rows = picks(&indexes, |index| weighted[index].1.take());
                // All that can be left is a rest with no share until another row is spent.
                let rest = weighted.into_iter().filter_map(|(_, row)| row);
                rows.extend(rest.map(|row| Row { threshold: u64::MAX, ..row }));
                (rows, Form::Weights)
            }
        };
        Ok(self.list(&list.name, own, weighted, form))
    }
}

pub(super) fn of_loot(table: &LootTable) -> Vec<Row> {
    of_outcomes(table, |_| (Count::ONE, false))
}

/// `traits` gives a variant's count, and whether it is lucky.
pub(super) fn of_outcomes(table: &LootTable, traits: impl Fn(usize) -> (Count, bool)) -> Vec<Row> {
    picks(&table.indexes, |index| {
        let variant = table.variants[index];
        let (gives, (count, is_lucky)) = (Gives::Item(variant), traits(variant));
        Some(Row { threshold: 0, chance: 0.0, exact: None, gives, count, is_lucky, rule: None })
    })
}

/// The weighted rows that some bits pick. `row` gives the one at an index that `indexes` rolls, but for its odds.
fn picks(indexes: &DiceTable, mut row: impl FnMut(usize) -> Option<Row>) -> Vec<Row> {
    let pick = |(index, threshold): (i32, u64)| {
        Some(Row { threshold, chance: indexes.pmf()[index as usize], ..row(index as usize)? })
    };
    indexes.thresholds.pairs().filter_map(pick).collect()
}
