//! A roll's table as rows to show.

use std::ops::Range;

use prd_tables_build::__tool::{beyond, totals};
use prd_tables_build::DiceTable;

use super::odds::Bound;

/// A long table's ends are folded while they hold less than this.
const FAR: f64 = 1e-6;
const MAX_UNFOLDED: usize = 64;

pub struct Row {
    pub total: i32,
    pub chance: f64,
    pub at_most: f64,
    pub at_least: f64,
}

/// One row, or a folded tail.
pub struct Line {
    pub label: String,
    pub rows: Range<usize>,
    pub chance: f64,
    pub at_most: f64,
    pub at_least: f64,
}

pub fn rows(table: &DiceTable) -> Vec<Row> {
    // The table's own cumulative chances count bits, which is too coarse far out in a tail.
    let finer = |counted: f64, summed: f64| if counted < 1e-3 { summed } else { counted };
    let [mut under, mut over] = beyond(table);
    let mut rows = Vec::new();
    for (total, &chance) in totals(table).zip(table.pmf()) {
        under += chance;
        let at_most = finer(table.at_most(total), under);
        rows.push(Row { total, chance, at_most, at_least: 0.0 });
    }
    for row in rows.iter_mut().rev() {
        over += row.chance;
        row.at_least = finer(table.at_least(row.total), over);
    }
    rows
}

/// The rows that are left once each end has lost less than `far`.
pub fn core(rows: &[Row], far: f64) -> Range<usize> {
    rows.partition_point(|row| row.at_most < far)..rows.partition_point(|row| row.at_least >= far)
}

pub fn unfolded(rows: &[Row]) -> Vec<Line> {
    lines(rows, 0..rows.len())
}

/// With each far tail of a long table as one line.
pub fn folded(rows: &[Row]) -> Vec<Line> {
    if rows.len() <= MAX_UNFOLDED { unfolded(rows) } else { lines(rows, core(rows, FAR)) }
}

fn lines(rows: &[Row], core: Range<usize>) -> Vec<Line> {
    let low = rows[..core.start].last().map(|row| Line {
        label: format!("≤{}", row.total),
        rows: 0..core.start,
        chance: row.at_most,
        at_most: row.at_most,
        at_least: 1.0,
    });
    let high = rows.get(core.end).map(|row| Line {
        label: format!("≥{}", row.total),
        rows: core.end..rows.len(),
        chance: row.at_least,
        at_most: 1.0,
        at_least: row.at_least,
    });
    let singles = core.map(|index| Line {
        label: rows[index].total.to_string(),
        rows: index..index + 1,
        chance: rows[index].chance,
        at_most: rows[index].at_most,
        at_least: rows[index].at_least,
    });
    low.into_iter().chain(singles).chain(high).collect()
}

pub fn range(table: &DiceTable) -> String {
    format!("{} to {}", table.min(), table.max())
}

pub fn y_label(bound: Bound) -> String {
    match bound {
        Bound::Exactly => "Chance".to_owned(),
        _ => format!("Chance of {} the total", bound.words()),
    }
}

pub const PERCENTILES_HEADING: &str = "percentiles (5/25/50/75/95)";
const _: () = assert!(matches!(prd_tables_build::__tool::PERCENTILES, [5, 25, 50, 75, 95]));
