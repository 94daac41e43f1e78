//! A loot table, with nested ones expanded.

use anyhow::{Context, Result};
use prd_tables::__load;
use prd_tables_build::__tool::{LootRow, LootTable};
use serde_json::{Value as Json, json};

use crate::render::numbers::{always_percent, data, one_in};
use crate::render::{BOLD, Grid, Text, svg};
use crate::view::shared::draws::Draws;
use crate::view::shared::odds::{Bound, Odds};
use crate::view::shared::view::{Count, Figure, Tally, Value, View, WrittenRow};

pub struct Loot<'t>(pub &'t LootTable);

impl Loot<'_> {
    fn grid(&self) -> Grid {
        let mut grid = Grid::new(["outcome", "chance", "odds"]);
        for (outcome, chance) in self.0.named_chances() {
            let cells =
                [Text::written(outcome), always_percent(chance).into(), one_in(chance).into()];
            grid.bar(cells, chance);
        }
        grid
    }
}

/// The N of "1 in N".
fn rolls_for_one(chance: f64) -> Option<f64> {
    (chance > 0.0).then(|| 1.0 / chance)
}

impl View for Loot<'_> {
    fn section(&self) -> &'static str {
        "Loot"
    }

    fn odds(&self) -> Odds<'_> {
        Odds::Outcomes(self.0.named_chances().collect())
    }

    fn fractions(&self) -> Result<Vec<String>> {
        let too_long = "these fractions are past the work limit\nhelp: leave out `--exact`";
        self.0.fractions().context(too_long)
    }

    fn text(&self, name: &str, exact: bool) -> Result<String> {
        let mut grid = self.grid();
        if exact {
            grid.column("exactly", self.fractions()?);
        }
        Ok(format!("{BOLD}{name}{BOLD:#}: a table of {}\n\n{}", self.0.group.name, grid.to_text()))
    }

    fn json(&self, name: &str, exact: bool) -> Result<Json> {
        let row = |(outcome, chance)| json!({ "outcome": outcome, "chance": chance, "one_in": rolls_for_one(chance) });
        let mut outcomes: Vec<Json> = self.0.named_chances().map(row).collect();
        if exact {
            for (row, fraction) in outcomes.iter_mut().zip(self.fractions()?) {
                row["exact"] = fraction.into();
            }
        }
        let digest = self.0.indexes.digest().to_string();
        Ok(
            json!({ "name": name, "enum": self.0.group.name, "digest": digest, "outcomes": outcomes }),
        )
    }

    fn csv(&self, exact: bool) -> Result<Grid> {
        let mut grid = Grid::new(["outcome", "chance", "one_in"]);
        for (outcome, chance) in self.0.named_chances() {
            let odds = rolls_for_one(chance).map(data).unwrap_or_default();
            grid.row([Text::written(outcome), data(chance).into(), odds.into()]);
        }
        if exact {
            grid.column("exact", self.fractions()?);
        }
        Ok(grid)
    }

    fn svg(&self, name: &str, bound: Bound) -> Result<String> {
        bound.ensure_exactly()?;
        let bars = self.0.named_chances().map(|(outcome, chance)| (outcome.to_owned(), chance));
        Ok(svg::named_bars(name, &format!("A table of {}", self.0.group.name), bars.collect()))
    }

    fn tally(&self, name: &str, draws: &Draws) -> Tally {
        let (indexes, mut counts) = (__load::dice(&self.0.indexes), vec![0; self.0.variants.len()]);
        draws.for_each(|bits| counts[indexes.roll(bits) as usize] += 1);
        let (mut rows, mut lines) = (Vec::new(), Vec::new());
        for ((outcome, expected), &count) in self.0.named_chances().zip(&counts) {
            rows.push(Count { result: outcome.into(), count, expected });
            lines.push(Count { result: Text::written(outcome), count, expected });
        }
        let seen = counts.iter().filter(|&&count| count > 0).count();
        let summary = format!("{seen} of {} outcomes came up", counts.len());
        Tally {
            heading: "outcome",
            rows,
            lines,
            nothing: None,
            summary,
            json: json!({ "name": name }),
        }
    }

    fn summary(&self) -> Vec<(&'static str, Text)> {
        vec![
            ("enum", Text::written(&self.0.group.name)),
            ("outcomes", self.0.variants.len().to_string().into()),
            ("digest", Text::written(format!("{:#018x}", self.0.indexes.digest()))),
        ]
    }

    fn details(&self) -> Option<Grid> {
        Some(self.grid())
    }

    fn identity(&self) -> String {
        let outcomes: Vec<_> = self.0.named_chances().collect();
        format!("{} {} {outcomes:?}", self.0.group.name, self.0.indexes.digest())
    }

    fn figures(&self, _: &Odds<'_>) -> Vec<Figure> {
        vec![Value::Written(self.0.group.name.clone()).named("enum")]
    }

    fn written_rows(&self) -> Vec<WrittenRow> {
        let row = |LootRow { item, share, chance }: &LootRow| WrittenRow {
            item: item.clone(),
            spelling: share.clone(),
            meaning: data(*chance),
            is_weighted: true,
        };
        self.0.rows.iter().map(row).collect()
    }
}
