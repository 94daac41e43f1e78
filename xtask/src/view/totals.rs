//! The odds of each total of a roll.

use std::ops::Range;

use prd_tables_build::__tool::{beyond, totals};
use prd_tables_build::DiceTable;

use crate::render::{Columns, Style, Value};

/// A long table's ends are folded while they hold less than this.
const FAR: f64 = 1e-6;
const MAX_UNFOLDED: usize = 64;

#[derive(Clone, Copy)]
pub struct Total {
    pub total: i32,
    /// `≤` or `≥`, if it stands for a folded tail.
    fold: Option<char>,
    pub chance: f64,
    pub at_most: f64,
    pub at_least: f64,
}

impl Total {
    pub fn value(&self) -> Value {
        let folded = |sign| Value::Words(format!("{sign}{}", self.total));
        self.fold.map_or(Value::data(self.total), folded)
    }
}

pub fn each(table: &DiceTable) -> Vec<Total> {
    // The table's own cumulative chances count bits, which is too coarse far out in a tail.
    let finer = |counted: f64, summed: f64| if counted < 1e-3 { summed } else { counted };
    let [mut under, mut over] = beyond(table);
    let mut rows = Vec::new();
    for (total, &chance) in totals(table).zip(table.pmf()) {
        under += chance;
        let at_most = finer(table.at_most(total), under);
        rows.push(Total { total, fold: None, chance, at_most, at_least: 0.0 });
    }
    for row in rows.iter_mut().rev() {
        over += row.chance;
        row.at_least = finer(table.at_least(row.total), over);
    }
    rows
}

/// The rows that are left once each end has lost less than `far`.
pub fn core(rows: &[Total], far: f64) -> Range<usize> {
    rows.partition_point(|row| row.at_most < far)..rows.partition_point(|row| row.at_least >= far)
}

/// With each far tail of a long table as one row.
pub fn folded(table: &DiceTable) -> Vec<Total> {
    let rows = each(table);
    let core = if rows.len() <= MAX_UNFOLDED { 0..rows.len() } else { core(&rows, FAR) };
    let low = |&row: &Total| Total { fold: Some('≤'), chance: row.at_most, at_least: 1.0, ..row };
    let high =
        |&row: &Total| Total { fold: Some('≥'), chance: row.at_least, at_most: 1.0, ..row };
    let (low, high) = (rows[..core.start].last().map(low), rows.get(core.end).map(high));
    low.into_iter().chain(rows[core].iter().copied()).chain(high).collect()
}

pub fn columns(rows: &[Total], style: Style) -> Columns {
    let mut columns = Columns::with_bars(rows, |it| it.chance);
    columns.add("total", "total", rows, Total::value);
    columns.add("chance", "chance", rows, |it| Value::Chance(it.chance, style));
    columns.add("at_most", "at most", rows, |it| Value::Chance(it.at_most, style));
    columns.add("at_least", "at least", rows, |it| Value::Chance(it.at_least, style));
    columns
}
