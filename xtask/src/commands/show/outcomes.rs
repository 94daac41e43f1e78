//! Tables of outcomes side by side.

use std::collections::HashMap;

use anyhow::{Result, ensure};

use super::several::Several;
use crate::commands::args::ShowFormat;
use crate::render::numbers::{data, precise};
use crate::render::{Grid, Text, shortened, svg};
use crate::view::{Comparison, Odds};

pub fn show(several: &Several<'_>, odds: &[Odds<'_>]) -> Result<String> {
    several.bound.ensure_exactly()?;
    let tables: Vec<&[(&str, f64)]> = odds
        .iter()
        .filter_map(
            |odds| if let Odds::Outcomes(outcomes) = odds { Some(&outcomes[..]) } else { None },
        )
        .collect();
    // Each outcome has the row of its first mention.
    let (mut outcomes, mut rows) = (Vec::new(), HashMap::new());
    for &(outcome, _) in tables.iter().copied().flatten() {
        rows.entry(outcome).or_insert_with(|| {
            outcomes.push(outcome);
            outcomes.len() - 1
        });
    }
    if let ShowFormat::Svg = several.format {
        return Ok(chart(several, &tables, &rows));
    }
    ensure!(
        outcomes.len().saturating_mul(tables.len()) <= Comparison::MAX_CELLS,
        "these tables have too many outcomes for one grid\nhelp: show fewer, or use `--format json`"
    );

    let column = |table: &[(&str, f64)], cells: Vec<String>, absent: String| {
        let mut column = vec![absent; outcomes.len()];
        for ((outcome, _), cell) in table.iter().zip(cells) {
            column[rows[outcome]] = cell;
        }
        column
    };
    let is_csv = matches!(several.format, ShowFormat::Csv);
    let cell = if is_csv { data } else { precise };
    let mut grid = Grid::new(["outcome"]);
    for &outcome in &outcomes {
        grid.row([Text::written(outcome)]);
    }
    for (name, table) in several.names.iter().zip(&tables) {
        let cells = table.iter().map(|&(_, chance)| cell(chance)).collect();
        grid.column(Text::written(name), column(table, cells, cell(0.0)));
    }
    for (index, name) in several.names.iter().enumerate().filter(|_| several.exact) {
        let fractions = column(tables[index], several.views[index].fractions()?, "0".to_owned());
        grid.column(Text::written(name) + " exactly", fractions);
    }
    Ok(if is_csv { grid.to_csv() } else { several.text("the chance of each outcome", &[grid]) })
}

/// Each outcome's bars are together.
fn chart(several: &Several<'_>, tables: &[&[(&str, f64)]], rows: &HashMap<&str, usize>) -> String {
    let mut bars = Vec::new();
    for (name, &table) in several.names.iter().zip(tables) {
        bars.extend(table.iter().map(|&(outcome, chance)| (outcome, name, chance)));
    }
    bars.sort_by_key(|(outcome, ..)| rows[outcome]);
    let named = bars
        .into_iter()
        .map(|(outcome, name, chance)| (format!("{}, {name}", shortened(outcome, 14)), chance));
    svg::named_bars(&several.title, "The chance of each outcome in each table", named.collect())
}
