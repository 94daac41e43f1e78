//! Several rolls, or several chances, over the same totals or waits.

use prd_tables::Chance;
use prd_tables_build::DiceTable;

use crate::commands::args::View;
use crate::render::round_step;
use crate::view::odds::{self, Row};
use crate::view::waits;

/// A grid has no more cells than this, however many its columns.
const MAX_CELLS: usize = 2_000_000;

pub struct Comparison {
    pub view: View,
    /// The totals or the waits of each row, with both ends.
    pub spans: Vec<(i64, i64)>,
    /// How many of them a row may group.
    pub width: i64,
    /// For each subject, its chance in each row.
    pub columns: Vec<Vec<f64>>,
}

/// How much to include.
#[derive(Clone, Copy)]
pub struct Extent {
    /// Each end of a long table is left off while it holds less than this.
    pub far: f64,
    pub max_rows: usize,
    /// Whether the rows must be evenly spaced, as on a chart.
    pub is_even: bool,
}

impl Extent {
    pub const PAGE: Self = Self { far: 1e-6, max_rows: 400, is_even: false };
    pub const CHART: Self = Self { far: 1e-4, max_rows: 140, is_even: true };
    pub const DATA: Self = Self { far: 0.0, max_rows: 1 << 17, is_even: false };
}

impl Comparison {
    pub fn of_rolls(tables: &[&DiceTable], view: View, extent: Extent) -> Self {
        let rows: Vec<Vec<Row>> = tables.iter().map(|table| odds::rows(table)).collect();
        let shown = rows.iter().flat_map(|rows| {
            if rows.len() <= 40 { &rows[..] } else { &rows[odds::core(rows, extent.far)] }
        });
        let mut totals: Vec<i64> = shown.map(|row| row.total.into()).collect();
        totals.sort_unstable();
        totals.dedup();
        let max_rows = extent.max_rows.min(MAX_CELLS / tables.len());
        let (spans, width) = if totals.len() <= max_rows && !extent.is_even {
            (totals.iter().map(|&total| (total, total)).collect(), 1)
        } else {
            even_spans(&totals, max_rows)
        };
        let column = |rows: &Vec<Row>| {
            let cell = |&(low, high): &(i64, i64)| {
                let [start, end] = [low, high + 1]
                    .map(|edge| rows.partition_point(|row| i64::from(row.total) < edge));
                match view {
                    View::Exactly => rows[start..end].iter().fold(0.0, |sum, row| sum + row.chance),
                    View::AtLeast => rows.get(start).map_or(0.0, |row| row.at_least),
                    View::AtMost => rows[..end].last().map_or(0.0, |row| row.at_most),
                }
            };
            spans.iter().map(cell).collect()
        };
        let columns = rows.iter().map(column).collect();
        Self { view, spans, width, columns }
    }

    /// The waits of a PRD at each chance.
    pub fn of_chances(chances: &[Chance], view: View, extent: Extent) -> Self {
        // A PRD's wait is under four times its mean in all but a few cases in a million.
        let ends = chances.iter().filter_map(|chance| {
            Some(chance.guaranteed_by()?.min(4_000_000_u64.div_ceil(chance.ppm().into())))
        });
        let last = ends.max().unwrap_or(1);
        let width =
            round_step(last as f64 / extent.max_rows.min(MAX_CELLS / chances.len()) as f64) as u64;
        let ranges: Vec<(u64, u64)> =
            (0..last.div_ceil(width)).map(|row| (row * width + 1, (row + 1) * width)).collect();
        let column = |&chance: &Chance| {
            let mut within = 0.0;
            let cell = |(share, &(first, last)): (f64, &(u64, u64))| {
                let is_over = |wait| chance.guaranteed_by().is_some_and(|longest| wait >= longest);
                let before = within;
                within += share;
                match view {
                    View::Exactly => share,
                    View::AtLeast if is_over(first - 1) => 0.0,
                    View::AtLeast => (1.0 - before).max(0.0),
                    View::AtMost if is_over(last) => 1.0,
                    View::AtMost => within.min(1.0 - f64::EPSILON),
                }
            };
            waits::prd_shares(&ranges, chance).into_iter().zip(&ranges).map(cell).collect()
        };
        let spans = ranges.iter().map(|&(first, last)| (first as i64, last as i64)).collect();
        Self { view, spans, width: width as i64, columns: chances.iter().map(column).collect() }
    }

    /// The number that stands for a row: the one that its chance is at least or at most.
    pub fn mark(&self, row: usize) -> i64 {
        if self.view == View::AtMost { self.spans[row].1 } else { self.spans[row].0 }
    }

    pub fn label(&self, row: usize) -> String {
        match self.spans[row] {
            (low, high) if low < high && self.view == View::Exactly => format!("{low} to {high}"),
            _ => self.mark(row).to_string(),
        }
    }
}

/// Spans that cover `totals`, which rise, and how many possible totals each holds. If that is
/// several, they start on round numbers.
fn even_spans(totals: &[i64], max_rows: usize) -> (Vec<(i64, i64)>, i64) {
    let (low, high) = (totals[0], totals[totals.len() - 1]);
    let stride =
        totals.iter().fold(0, |stride, total| num_integer::gcd(stride, total - low)).max(1);
    let width = round_step(((high - low) / stride + 1) as f64 / max_rows as f64);
    let (length, start) =
        if width == 1 { (1, low) } else { (width * stride, low - low.rem_euclid(width * stride)) };
    let starts = (start..=high).step_by((width * stride) as usize);
    (starts.map(|start| (start, start + length - 1)).collect(), width)
}
