use anyhow::{Context, Result};
use prd_tables_build::__tool::LootTable;
use serde_json::json;

use crate::commands::args::ShowFormat;
use crate::render::svg;
use crate::render::{BOLD, Grid, one_in, precise, pretty_json};

/// A chart of more outcomes than this shows the likeliest.
const MAX_BARS: usize = 40;

pub fn show(name: &str, loot: &LootTable, exact: bool, format: ShowFormat) -> Result<String> {
    let too_long = "these fractions are past the work limit\nhelp: leave out `--exact`";
    let fractions = exact.then(|| loot.fractions().context(too_long)).transpose()?;
    let fraction = |place: usize| fractions.as_ref().map(|fractions| fractions[place].clone());
    let rows = loot
        .named_chances()
        .enumerate()
        .map(|(place, (outcome, chance))| (outcome, chance, fraction(place)));
    Ok(match format {
        ShowFormat::Text => {
            let mut grid = Grid::new(
                ["outcome", "chance", "odds"].into_iter().chain(exact.then_some("exactly")),
            );
            for (outcome, chance, fraction) in rows {
                grid.bar(
                    [outcome.to_owned(), precise(chance), one_in(chance)]
                        .into_iter()
                        .chain(fraction),
                    chance,
                );
            }
            format!("{BOLD}{name}{BOLD:#}: a table of {}\n\n{}", loot.group.name, grid.to_text())
        }
        ShowFormat::Csv => {
            let mut grid = Grid::new(
                ["outcome", "chance", "one_in"].into_iter().chain(exact.then_some("exact")),
            );
            for (outcome, chance, fraction) in rows {
                let odds = if chance > 0.0 { format!("{:?}", 1.0 / chance) } else { String::new() };
                grid.row(
                    [outcome.to_owned(), format!("{chance:?}"), odds].into_iter().chain(fraction),
                );
            }
            grid.to_csv()
        }
        ShowFormat::Json => {
            let outcomes = rows.map(|(outcome, chance, fraction)| {
                let mut row = json!({ "outcome": outcome, "chance": chance, "one_in": (chance > 0.0).then(|| 1.0 / chance) });
                if let Some(fraction) = fraction {
                    row["exact"] = fraction.into();
                }
                row
            });
            let digest = loot.indexes.digest().to_string();
            pretty_json(
                &json!({ "name": name, "enum": loot.group.name, "digest": digest, "outcomes": outcomes.collect::<Vec<_>>() }),
            )
        }
        ShowFormat::Svg => chart(name, loot),
    })
}

fn chart(name: &str, loot: &LootTable) -> String {
    let mut bars: Vec<(&str, f64)> = loot.named_chances().collect();
    let mut subtitle = format!("A table of {}", loot.group.name);
    if bars.len() > MAX_BARS {
        bars.sort_by(|a, b| b.1.total_cmp(&a.1));
        let hidden: f64 = bars.drain(MAX_BARS..).map(|bar| bar.1).sum();
        subtitle += &format!(
            ": the {MAX_BARS} likeliest of {} outcomes; the others hold {}",
            loot.variants.len(),
            precise(hidden)
        );
    }
    svg::named_bars(name, &subtitle, &bars)
}
