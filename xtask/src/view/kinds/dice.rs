//! A roll of dice.

use anyhow::Result;
use prd_tables::__load;
use prd_tables_build::__tool::Analysis;
use serde_json::{Value as Json, json};

use crate::render::numbers::{brief, data, decimal, percent, precise};
use crate::render::svg::{Chart, Series};
use crate::render::{BOLD, Grid, Text, joined};
use crate::view::shared::comparison::{Comparison, Extent};
use crate::view::shared::draws::Draws;
use crate::view::shared::odds::{Bound, Odds};
use crate::view::shared::totals::{self, PERCENTILES_HEADING};
use crate::view::shared::view::{Count, Figure, Tally, Value, View};

pub struct Dice<'t>(pub &'t Analysis);

impl View for Dice<'_> {
    fn section(&self) -> &'static str {
        "Dice"
    }

    fn odds(&self) -> Odds<'_> {
        Odds::Totals(self.0)
    }

    fn fractions(&self) -> Result<Vec<String>> {
        let (_, fractions) = Analysis::with_fractions(&self.0.roll)?;
        Ok(fractions)
    }

    fn text(&self, _: &str, exact: bool) -> Result<String> {
        let Analysis { roll, table, percentiles, mode, .. } = self.0;
        let rows = totals::rows(table);
        let mut grid = Grid::new(["total", "chance", "at most", "at least"]);
        for line in if exact { totals::unfolded(&rows) } else { totals::folded(&rows) } {
            let chances = [line.chance, line.at_most, line.at_least].map(percent);
            grid.bar([line.label].into_iter().chain(chances), line.chance);
        }
        if exact {
            grid.column("exactly", self.fractions()?);
        }
        let shape = self.0.skew_and_kurtosis.map_or(String::new(), |(skew, kurtosis)| {
            format!(", skew {}, excess kurtosis {}", decimal(skew), decimal(kurtosis))
        });
        let beyond = match table.tail() {
            0.0 => "nothing".to_owned(),
            tail => format!("a chance of {}", brief(tail)),
        };
        let holds = self.0.condition.map_or(String::new(), |chance| format!(": {}", brief(chance)));
        Ok(format!(
            "{BOLD}{roll}{BOLD:#}{holds}\n\n{}\nmean {}, sd {}, variance {}{shape}\n\
             median {}, mode {mode}, {PERCENTILES_HEADING} {}\n\
             The table runs from {}, and {beyond} lies beyond it.\n",
            grid.to_text(),
            decimal(table.mean()),
            decimal(table.variance().sqrt()),
            decimal(table.variance()),
            percentiles[2],
            joined(percentiles, "/"),
            totals::range(table),
        ))
    }

    fn json(&self, _: &str, exact: bool) -> Result<Json> {
        let (table, [_, lower, median, upper, _]) = (&self.0.table, self.0.percentiles);
        let (rows, (skew, kurtosis)) = (totals::rows(table), self.0.skew_and_kurtosis.unzip());
        let mut object = json!({
            "roll": self.0.roll,
            "min": table.min(),
            "max": table.max(),
            "stride": table.stride(),
            "tail": table.tail(),
            "mean": table.mean(),
            "variance": table.variance(),
            "sd": table.variance().sqrt(),
            "skew": skew,
            "kurtosis": kurtosis,
            "median": median,
            "mode": self.0.mode,
            "fivenum": [table.min(), lower, median, upper, table.max()],
            "digest": table.digest().to_string(),
            "pmf": table.pmf(),
            "at_most": rows.iter().map(|row| row.at_most).collect::<Json>(),
            "at_least": rows.iter().map(|row| row.at_least).collect::<Json>(),
        });
        if exact {
            object["exact"] = self.fractions()?.into();
        }
        Ok(object)
    }

    fn csv(&self, exact: bool) -> Result<Grid> {
        let mut grid = Grid::new(["total", "chance", "at_most", "at_least"]);
        for row in totals::rows(&self.0.table) {
            let chances = [row.chance, row.at_most, row.at_least].map(data);
            grid.row([row.total.to_string()].into_iter().chain(chances));
        }
        if exact {
            grid.column("exact", self.fractions()?);
        }
        Ok(grid)
    }

    fn svg(&self, _: &str, bound: Bound) -> Result<String> {
        let table = &self.0.table;
        let mut shown = Comparison::of_totals(&[table], bound, Extent::CHART);
        let mut subtitle = match self.0.condition {
            Some(chance) => format!("holds {} of the time", brief(chance)),
            None => format!(
                "mean {:.2}, sd {:.2}, median {}",
                table.mean(),
                table.variance().sqrt(),
                self.0.percentiles[2]
            ),
        };
        let charted = shown.spans[0].first..=shown.spans[shown.spans.len() - 1].last;
        let hidden =
            totals::rows(table).into_iter().filter(|row| !charted.contains(&row.total.into()));
        if let Some(hidden) = hidden.map(|row| row.chance).reduce(|a, b| a + b) {
            subtitle += &format!("; {} lies off the chart", percent(hidden + table.tail()));
        }
        let chart = Chart {
            title: self.0.roll.clone(),
            subtitle,
            axis: shown.axis("Total"),
            y_label: totals::y_label(bound),
            bars: shown.columns.pop().map(|chances| Series { name: String::new(), chances }),
            lines: Vec::new(),
        };
        Ok(chart.to_svg())
    }

    fn tally(&self, _: &str, draws: &Draws) -> Tally {
        let (rows, dice) = (totals::rows(&self.0.table), __load::dice(&self.0.table));
        let mut counts = vec![0_u64; rows.len()];
        draws.for_each(|bits| {
            counts[(dice.roll(bits).abs_diff(dice.min()) / dice.stride()) as usize] += 1
        });

        let counted = || rows.iter().zip(counts.iter().copied());
        let sum: i128 =
            counted().map(|(row, count)| i128::from(row.total) * i128::from(count)).sum();
        let mean = sum as f64 / draws.count as f64;
        let lines = totals::folded(&rows).into_iter().map(|line| Count {
            result: line.label.into(),
            count: counts[line.rows].iter().sum(),
            expected: line.chance,
        });
        Tally {
            nothing: None,
            heading: "total",
            lines: lines.collect(),
            rows: counted()
                .map(|(row, count)| Count { result: row.total.into(), count, expected: row.chance })
                .collect(),
            summary: match self.0.condition {
                Some(chance) => {
                    format!("holds {} observed, {} expected", brief(mean), brief(chance))
                }
                None => {
                    format!("mean {} observed, {} expected", decimal(mean), decimal(dice.mean()))
                }
            },
            json: json!({ "roll": self.0.roll, "observed_mean": mean, "expected_mean": dice.mean() }),
        }
    }

    fn summary(&self) -> Vec<(&'static str, Text)> {
        let Analysis { roll, table, percentiles, condition, .. } = self.0;
        vec![
            ("roll", Text::written(roll)),
            ("mean", condition.map_or_else(|| decimal(table.mean()), brief).into()),
            ("sd", decimal(table.variance().sqrt()).into()),
            (PERCENTILES_HEADING, joined(percentiles, "/").into()),
            ("range", totals::range(table).into()),
            ("digest", Text::written(format!("{:#018x}", table.digest()))),
        ]
    }

    fn details(&self) -> Option<Grid> {
        let mut grid = Grid::new(["total", "chance", "at least"]);
        for line in totals::folded(&totals::rows(&self.0.table)) {
            grid.row([line.label, precise(line.chance), precise(line.at_least)]);
        }
        Some(grid)
    }

    fn identity(&self) -> String {
        let table = &self.0.table;
        format!("{:?}", (table.digest(), table.min(), table.stride(), table.pmf()))
    }

    fn figures(&self, other: &Odds<'_>) -> Vec<Figure> {
        let Analysis { roll, table, percentiles, condition, .. } = self.0;
        let roll = Value::Written(roll.clone()).named("roll");
        if let (Some(chance), Odds::Totals(Analysis { condition: Some(_), .. })) =
            (condition, other)
        {
            return vec![Value::Words(brief(*chance)).named("holds"), roll];
        }
        vec![
            Value::Number(table.mean()).named("mean"),
            Value::Words(joined(percentiles, "/")).named(PERCENTILES_HEADING),
            Value::Number(table.variance().sqrt()).named("sd"),
            Value::Words(totals::range(table)).named("range"),
            roll,
        ]
    }
}
