//! Tables of outcomes side by side.

use std::collections::HashMap;

use anyhow::{Result, ensure};

use super::several::Several;
use crate::commands::args::ShowFormat;
use crate::render::numbers::{data, mean, precise};
use crate::render::{Grid, Text, shortened, svg};
use crate::view::{Comparison, NO_ITEM, Odds, outcome_label};

pub fn show(several: &Several<'_>, odds: &[Odds<'_>]) -> Result<String> {
    several.bound.ensure_exactly()?;
    let tables: Vec<&[(&str, f64)]> = odds.iter().map(Odds::outcomes).collect();
    // Each outcome has the row of its first mention, and no item comes last.
    let (mut outcomes, mut rows) = (Vec::new(), HashMap::new());
    let mentions = || tables.iter().copied().flatten().map(|&(outcome, _)| outcome);
    let items = mentions().filter(|&outcome| outcome != NO_ITEM);
    for outcome in items.chain(mentions().find(|&outcome| outcome == NO_ITEM)) {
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
        grid.row([if is_csv { Text::written(outcome) } else { outcome_label(outcome) }]);
    }
    for (name, table) in several.names.iter().zip(&tables) {
        let cells = table.iter().map(|&(_, chance)| cell(chance)).collect();
        grid.column(Text::written(name), column(table, cells, cell(0.0)));
    }
    for (index, name) in several.names.iter().enumerate().filter(|_| several.exact) {
        let fractions = column(tables[index], several.views[index].fractions()?, "0".to_owned());
        grid.column(Text::written(name) + " exactly", fractions);
    }
    for (index, name) in several.names.iter().enumerate() {
        // The mean of what comes one at a time is its chance.
        let amounts = several.views[index].amounts().unwrap_or_default();
        if amounts.iter().any(|amount| amount.max > 1) {
            let cell = if is_csv { data } else { mean };
            let cells = amounts.iter().map(|amount| cell(amount.mean)).collect();
            let mut means = column(tables[index], cells, cell(0.0));
            if let Some(&row) = rows.get(NO_ITEM) {
                means[row] = cell(0.0);
            }
            grid.column(Text::written(name) + " mean", means);
        }
    }
    let about = format!("the chance of each outcome{}", at_luck(several));
    Ok(if is_csv { grid.to_csv() } else { several.text(&about, &[grid]) })
}

fn at_luck(several: &Several<'_>) -> String {
    if several.luck == 0 { String::new() } else { format!(", at luck {}", several.luck) }
}

/// Each outcome's bars are together.
fn chart(several: &Several<'_>, tables: &[&[(&str, f64)]], rows: &HashMap<&str, usize>) -> String {
    let mut bars = Vec::new();
    for (name, &table) in several.names.iter().zip(tables) {
        bars.extend(table.iter().map(|&(outcome, chance)| (outcome, name, chance)));
    }
    bars.sort_by_key(|(outcome, ..)| rows[outcome]);
    let named = bars.into_iter().map(|(outcome, name, chance)| {
        (format!("{}, {name}", shortened(&outcome_label(outcome).to_string(), 14)), chance)
    });
    let subtitle = format!("The chance of each outcome in each table{}", at_luck(several));
    svg::named_bars(&several.title, &subtitle, named.collect())
}
