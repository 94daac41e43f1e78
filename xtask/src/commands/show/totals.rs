//! Rolls side by side.

use anyhow::{Result, ensure};
use prd_tables_build::__tool::{Analysis, totals as each_total};

use super::several::{NO_FRACTIONS, Several};
use crate::commands::args::ShowFormat;
use crate::render::numbers::{always_percent, brief, decimal, one_in};
use crate::render::{Grid, Text, joined, svg};
use crate::view::{Comparison, Odds, totals};

pub fn show(several: &Several<'_>, odds: &[Odds<'_>]) -> Result<String> {
    let rolls = Odds::all_totals(odds).unwrap_or_default();
    let conditions: Option<Vec<f64>> = rolls.iter().map(|roll| roll.condition).collect();
    let tables: Vec<_> = rolls.iter().map(|roll| &roll.table).collect();
    let shown = Comparison::of_totals(&tables, several.bound, several.extent());
    Ok(match (several.format, conditions) {
        (ShowFormat::Text, Some(chances)) => {
            several.text("how often it holds", &[holds(several, &rolls, &chances)?])
        }
        (ShowFormat::Text, None) => {
            let grids = [grid(several, &rolls, &shown)?, summary(&several.names, &rolls)];
            several.text(&several.about(&shown), &grids)
        }
        (ShowFormat::Svg, Some(chances)) => {
            let bars = several.names.iter().cloned().zip(chances).collect();
            svg::named_bars(&several.title, "How often it holds", bars)
        }
        (ShowFormat::Svg, None) => {
            let means = rolls.iter().map(|roll| {
                roll.condition.map_or_else(|| format!("{:.2}", roll.table.mean()), brief)
            });
            let subtitle = format!("means {}", joined(means, ", "));
            several.svg(shown, subtitle, "Total", totals::y_label(several.bound))
        }
        (ShowFormat::Csv | ShowFormat::Json, _) => grid(several, &rolls, &shown)?.to_csv(),
    })
}

/// The fraction of each of `wanted` in table `index`.
fn fractions(
    several: &Several<'_>,
    rolls: &[&Analysis],
    index: usize,
    wanted: impl IntoIterator<Item = i64>,
) -> Result<Vec<String>> {
    let totals: Vec<i64> = each_total(&rolls[index].table).map(i64::from).collect();
    let fractions = several.views[index].fractions()?;
    let fraction = |total| totals.binary_search(&total).ok().and_then(|row| fractions.get(row));
    Ok(wanted
        .into_iter()
        .map(|total| fraction(total).map_or("0", |text| text).to_owned())
        .collect())
}

fn grid(several: &Several<'_>, rolls: &[&Analysis], shown: &Comparison) -> Result<Grid> {
    let mut grid = several.grid(shown);
    for (index, name) in several.names.iter().enumerate().filter(|_| several.exact) {
        ensure!(shown.width == 1, NO_FRACTIONS);
        let totals = shown.spans.iter().map(|span| span.first);
        grid.column(Text::written(name) + " exactly", fractions(several, rolls, index, totals)?);
    }
    Ok(grid)
}

/// A line for each condition.
fn holds(several: &Several<'_>, rolls: &[&Analysis], chances: &[f64]) -> Result<Grid> {
    let mut grid = Grid::new(["", "holds", "odds"]);
    for (name, &chance) in several.names.iter().zip(chances) {
        grid.bar(
            [Text::written(name), always_percent(chance).into(), one_in(chance).into()],
            chance,
        );
    }
    if several.exact {
        let each = (0..rolls.len()).map(|index| fractions(several, rolls, index, [1]));
        grid.column("exactly", each.collect::<Result<Vec<_>>>()?.concat());
    }
    Ok(grid)
}

fn summary(names: &[String], rolls: &[&Analysis]) -> Grid {
    let mut grid = Grid::new(["", "mean", "sd", totals::PERCENTILES_HEADING, "range"]);
    for (name, Analysis { table, percentiles, condition, .. }) in names.iter().zip(rolls) {
        grid.row([
            name.clone(),
            condition.map_or_else(|| decimal(table.mean()), brief),
            decimal(table.variance().sqrt()),
            joined(percentiles, "/"),
            totals::range(table),
        ]);
    }
    grid
}
