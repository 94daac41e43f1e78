//! One table or several over the same totals or waits, for a chart or for a grid.

use prd_tables_build::__tool::{Band, bands};
use prd_tables_build::DiceTable;

use super::totals::{self, Total};
use super::waits::Waits;
use crate::render::numbers::{capped, round_step};
use crate::render::svg::{Axis, Bound, Chart, Series, Span};
use crate::render::{Grid, Style, Text};

pub struct Comparison {
    /// What a row is, and then what a chart calls its axes.
    pub heading: &'static str,
    x_label: &'static str,
    y_label: String,
    pub bound: Bound,
    /// The totals or the waits of each row.
    pub spans: Vec<Span>,
    /// How many of them a row may group.
    pub width: i64,
    /// For each table, its chance in each row.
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
    /// A grid has no more cells than this, however many its columns.
    pub const MAX_CELLS: usize = 2_000_000;

    pub fn of_totals(tables: &[&DiceTable], bound: Bound, extent: Extent) -> Self {
        let rows: Vec<Vec<Total>> = tables.iter().map(|table| totals::each(table)).collect();
        let shown = rows.iter().flat_map(|rows| {
            if rows.len() <= 40 { &rows[..] } else { &rows[totals::core(rows, extent.far)] }
        });
        let mut totals: Vec<i64> = shown.map(|row| row.total.into()).collect();
        totals.sort_unstable();
        totals.dedup();
        let max_rows = extent.max_rows.min(Self::MAX_CELLS / tables.len());
        let (spans, width) = if totals.len() <= max_rows && !extent.is_even {
            (totals.iter().map(|&total| Span { first: total, last: total }).collect(), 1)
        } else {
            even_spans(&totals, max_rows)
        };
        let column = |rows: &Vec<Total>| {
            let cell = |&Span { first, last }: &Span| {
                let [start, end] = [first, last + 1]
                    .map(|edge| rows.partition_point(|row| i64::from(row.total) < edge));
                match bound {
                    Bound::Exactly => {
                        let sum = rows[start..end].iter().fold(0.0, |sum, row| sum + row.chance);
                        capped(sum, end - start == rows.len())
                    }
                    Bound::AtLeast => rows.get(start).map_or(0.0, |row| row.at_least),
                    Bound::AtMost => rows[..end].last().map_or(0.0, |row| row.at_most),
                }
            };
            spans.iter().map(cell).collect()
        };
        let columns = rows.iter().map(column).collect();
        let y_label = match bound {
            Bound::Exactly => "Chance".to_owned(),
            _ => format!("Chance of {} the total", bound.words()),
        };
        Self { heading: "total", x_label: "Total", y_label, bound, spans, width, columns }
    }

    /// Rows run to attempt `end`.
    pub fn of_waits(tables: &[&Waits<'_>], end: u64, bound: Bound, extent: Extent) -> Self {
        // Far enough under the limit of an `i64` to round up.
        let end = end.clamp(1, 1 << 61);
        let max_rows = extent.max_rows.min(Self::MAX_CELLS / tables.len()).max(1);
        let width = round_step(end as f64 / max_rows as f64);
        let rows = 0..end.div_ceil(width as u64) as i64;
        let spans: Vec<Span> =
            rows.map(|row| Span { first: row * width + 1, last: (row + 1) * width }).collect();
        let column = |waits: &&Waits<'_>| {
            let mut before = 0.0;
            let chance = |band: &Band| match bound {
                Bound::Exactly => band.share,
                Bound::AtLeast => 1.0 - std::mem::replace(&mut before, band.within),
                Bound::AtMost => band.within,
            };
            let lasts = spans.iter().map(|span| span.last as u64);
            bands(&*waits.schedule, lasts).iter().map(chance).collect()
        };
        let columns = tables.iter().map(column).collect();
        let y_label = match bound {
            Bound::Exactly => "Share of waits".to_owned(),
            _ => format!("Share of waits of {} so many", bound.words()),
        };
        Self { heading: "wait", x_label: "Attempts", y_label, bound, spans, width, columns }
    }

    pub fn about(&self) -> String {
        format!("the chance of {} each {}", self.bound.words(), self.heading)
    }

    /// A column under each of `names`.
    pub fn grid(&self, heading: &str, names: &[String], style: Style) -> Grid {
        let mut grid =
            Grid::new([heading.into()].into_iter().chain(names.iter().map(Text::written)));
        for (row, &span) in self.spans.iter().enumerate() {
            let cells = self.columns.iter().map(|column| style(column[row]));
            grid.row([self.bound.label(span)].into_iter().chain(cells));
        }
        grid
    }

    /// A line for each of `names`.
    pub fn lines(self, names: &[impl ToString]) -> Chart {
        let label = match self.width {
            1 => self.x_label.to_owned(),
            width => format!("{} (in groups of {width})", self.x_label),
        };
        let series = names.iter().map(ToString::to_string).zip(self.columns);
        let lines = series.map(|(name, chances)| Series { name, chances }).collect();
        let axis = Axis { label, bound: self.bound, spans: self.spans };
        Chart { axis, y_label: self.y_label, bars: None, lines }
    }

    /// The same, with bars for the first.
    pub fn bars(self, names: &[&str]) -> Chart {
        let mut chart = self.lines(names);
        chart.bars = Some(chart.lines.remove(0));
        chart
    }
}

/// Spans that cover `totals`, which rise, and how many possible totals each holds. If that is
/// several, they start on round numbers.
fn even_spans(totals: &[i64], max_rows: usize) -> (Vec<Span>, i64) {
    let (low, high) = (totals[0], totals[totals.len() - 1]);
    let stride =
        totals.iter().fold(0, |stride, total| num_integer::gcd(stride, total - low)).max(1);
    let width = round_step(((high - low) / stride + 1) as f64 / max_rows as f64);
    let (length, start) =
        if width == 1 { (1, low) } else { (width * stride, low - low.rem_euclid(width * stride)) };
    let starts = (start..=high).step_by((width * stride) as usize);
    (starts.map(|first| Span { first, last: first + length - 1 }).collect(), width)
}
