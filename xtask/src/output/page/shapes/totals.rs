//! A roll: its range and chart, and never its notation.

use prd_tables_build::__tool::Analysis;

use crate::output::page::card::{Body, Fact, Figure, Grid, Line};
use crate::output::page::words::{average, percent};
use crate::render::numbers::{capped, range};
use crate::view::{Bound, Comparison, Extent};

const CHART: Extent = Extent { max_rows: 70, ..Extent::CHART };
const GRID: Extent = Extent { far: 0.0, max_rows: 120, is_even: false };

fn is_fixed(roll: &Analysis) -> bool {
    roll.table.min() == roll.table.max() && roll.table.tail() == 0.0
}

/// The chance of a roll that only says whether something holds. It is 0 or 1 only if that is so.
pub fn condition(roll: &Analysis) -> Option<f64> {
    let uncertain = |chance: f64| capped(chance.max(f64::MIN_POSITIVE), false);
    roll.condition.map(|chance| if is_fixed(roll) { chance } else { uncertain(chance) })
}

pub fn body(roll: &Analysis) -> Body<'static> {
    let table = &roll.table;
    let shown = Comparison::of_totals(&[table], Bound::Exactly, CHART);
    let caption = match shown.width {
        1 => "Chance of each result",
        _ => "Chance of each group of results",
    };
    Body {
        kind: "Roll",
        about: "Each roll gives one number, whatever came before.".to_owned(),
        facts: vec![
            Fact::new("Range", range(table.min(), table.max()), ""),
            Fact::new("Average", average(table.mean()), ""),
        ],
        figure: Figure::new(caption, &shown.bars(&[""])),
        grid: (!is_fixed(roll)).then(|| grid(roll)),
        ..Body::default()
    }
}

fn grid(roll: &Analysis) -> Grid<'static> {
    let [exactly, at_least] = [Bound::Exactly, Bound::AtLeast]
        .map(|bound| Comparison::of_totals(&[&roll.table], bound, GRID));
    let [min, max] = [roll.table.min(), roll.table.max()].map(i64::from);
    let all = exactly.spans.iter().zip(&exactly.columns[0]).zip(&at_least.columns[0]);
    let rows = all.filter(|&((_, &chance), _)| chance > 0.0).map(|((span, &chance), &at_least)| {
        let cells = [capped(chance, false), capped(at_least, span.first <= min)].map(percent);
        Line {
            name: range(span.first.max(min), span.last.min(max)).into(),
            chance,
            cells: cells.into(),
        }
    });
    Grid::of_numbers("Every result", &["Result", "Chance", "This or more"], rows.collect())
}
