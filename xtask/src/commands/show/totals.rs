//! Rolls side by side.

use anyhow::{Result, ensure};
use prd_tables_build::__tool::{Analysis, totals};

use super::several::{NO_FRACTIONS, Several};
use crate::commands::args::ShowFormat;
use crate::render::numbers::{always_percent, brief, one_in};
use crate::render::{Grid, Text, joined, svg};
use crate::view::{Comparison, Facts, Figure};

pub fn show(several: &Several<'_>, rolls: &[&Analysis]) -> Result<String> {
    let conditions: Option<Vec<f64>> = rolls.iter().map(|roll| roll.condition).collect();
    let tables: Vec<_> = rolls.iter().map(|roll| &roll.table).collect();
    let shown = Comparison::of_totals(&tables, several.bound, several.extent());
    // The fraction of each of some totals, in one of the rolls.
    let fractions = |index: usize, wanted: &[i64]| {
        let totals: Vec<i64> = totals(tables[index]).map(i64::from).collect();
        let fractions = several.facts[index].fractions()?;
        let found = |total| totals.binary_search(total).ok().and_then(|row| fractions.get(row));
        let each = wanted.iter().map(|total| found(total).map_or("0", |text| text).to_owned());
        anyhow::Ok(each.collect::<Vec<_>>())
    };
    Ok(match (several.format, conditions) {
        (ShowFormat::Text, Some(chances)) => {
            let mut grid = Grid::new(["", "holds", "odds"]);
            for (name, &chance) in several.names.iter().zip(&chances) {
                let [percent, odds] = [always_percent, one_in].map(|style| style(chance).into());
                grid.bar([Text::written(name), percent, odds], chance);
            }
            if several.exact {
                let each = (0..rolls.len()).map(|index| fractions(index, &[1]));
                grid.column("exactly", each.collect::<Result<Vec<_>>>()?.concat());
            }
            several.text("how often it holds", &[grid])
        }
        (ShowFormat::Svg, Some(chances)) => {
            let bars = several.names.iter().cloned().zip(chances).collect();
            svg::named_bars(&several.title, "How often it holds", bars)
        }
        (ShowFormat::Svg, None) => {
            let means = rolls.iter().map(|roll| {
                roll.condition.map_or_else(|| format!("{:.2}", roll.table.mean()), brief)
            });
            several.svg(shown, &format!("means {}", joined(means, ", ")))
        }
        _ => {
            let mut grid = several.grid(&shown);
            for (index, name) in several.names.iter().enumerate().filter(|_| several.exact) {
                ensure!(shown.width == 1, NO_FRACTIONS);
                let totals: Vec<_> = shown.spans.iter().map(|span| span.first).collect();
                grid.column(Text::written(name) + " exactly", fractions(index, &totals)?);
            }
            several.text(&shown.about(), &[grid, summary(several)])
        }
    })
}

fn summary(several: &Several<'_>) -> Grid {
    fn figures<'f>(facts: &'f Facts<'_>) -> impl Iterator<Item = &'f Figure> {
        facts.figures.iter().filter(|figure| figure.is_compared && figure.name != "roll")
    }
    let mut grid = Grid::new([""].into_iter().chain(figures(&several.facts[0]).map(|it| it.name)));
    for (name, facts) in several.names.iter().zip(&several.facts) {
        let cells = figures(facts).map(|figure| figure.value.to_text());
        grid.row([Text::written(name)].into_iter().chain(cells));
    }
    grid
}
