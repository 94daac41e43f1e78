//! A roll: its range and chart, and never its notation.

use prd_tables_build::__tool::Analysis;

use crate::output::page::card::{Body, Fact, Figure, Grid, Line};
use crate::output::page::words::{average, percent};
use crate::render::numbers::{capped, range};
use crate::render::svg::Span;
use crate::view::totals::{self, Total};
use crate::view::{Bound, Comparison, Extent};

const MAX_ROWS: usize = Extent::CHART.max_rows;
/// How much of each tail a chart may leave off, in the order that they are tried.
const TAILS: [f64; 3] = [Extent::CHART.far, 1e-3, 1e-2];

fn is_fixed(roll: &Analysis) -> bool {
    roll.table.min() == roll.table.max() && roll.table.tail() == 0.0
}

/// The chance of a roll that only says whether something holds. It is 0 or 1 only if that is so.
pub fn condition(roll: &Analysis) -> Option<f64> {
    let uncertain = |chance: f64| capped(chance.max(f64::MIN_POSITIVE), false);
    roll.condition.map(|chance| if is_fixed(roll) { chance } else { uncertain(chance) })
}

pub fn body(roll: &Analysis) -> Body<'static> {
    let (table, totals) = (&roll.table, totals::each(&roll.table));
    // Groups hide the gaps and steps of an exploding die, so a thin tail goes first.
    let chart =
        |far| Comparison::of_totals(&[table], Bound::Exactly, Extent { far, ..Extent::CHART });
    let shown = TAILS.into_iter().map(chart).find(|it| it.width == 1);
    let shown = shown.unwrap_or_else(|| chart(TAILS[0]));
    let is_grouped = shown.width > 1;
    let possible: Vec<_> = totals.iter().filter(|it| it.chance > 0.0).collect();
    let mut grids = Vec::new();
    if is_grouped || possible.len() > MAX_ROWS {
        let summary = if is_grouped { "Each group of results" } else { "Each result" };
        grids.push(grid(summary, &totals, with_tails(&shown.spans)));
    }
    if possible.len() <= MAX_ROWS && !is_fixed(roll) {
        let each = possible.iter().map(|it| Span { first: it.total.into(), last: it.total.into() });
        grids.push(grid("Every result", &totals, each));
    }
    let caption =
        if is_grouped { "Chance of each group of results" } else { "Chance of each result" };
    Body {
        kind: "Roll",
        about: "Each roll gives one number.".to_owned(),
        facts: vec![
            Fact::new("Range", range(table.min(), table.max()), ""),
            Fact::new("Average", average(table.mean()), ""),
        ],
        figure: Figure::new(caption, &shown.bars(&[""])),
        grid: grids.pop(),
        leading: grids,
        ..Body::default()
    }
}

/// A chart's spans, and all that it leaves off at each end.
fn with_tails(spans: &[Span]) -> impl Iterator<Item = Span> {
    let low = Span { first: i32::MIN.into(), last: spans[0].first - 1 };
    let high = Span { first: spans[spans.len() - 1].last + 1, last: i32::MAX.into() };
    [low].into_iter().chain(spans.iter().copied()).chain([high])
}

fn grid(summary: &str, totals: &[Total], spans: impl Iterator<Item = Span>) -> Grid<'static> {
    let line = |Span { first, last }| {
        let [start, end] =
            [first, last + 1].map(|edge| totals.partition_point(|it| i64::from(it.total) < edge));
        let within = totals.get(start..end)?;
        let chance: f64 = within.iter().map(|it| it.chance).sum();
        let (low, high) = (within.first()?, within.last().filter(|_| chance > 0.0)?);
        let cells = [capped(chance, false), capped(low.at_least, start == 0)].map(percent);
        Some(Line { name: range(low.total, high.total).into(), chance, cells: cells.into() })
    };
    Grid::of_numbers(
        summary,
        &["Result", "Chance", "This or more"],
        spans.filter_map(line).collect(),
    )
}
