//! A drop list: the odds of a whole roll, with every table expanded.

mod rows;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use anyhow::Result;
use prd_tables::__load;
use prd_tables_build::__tool::{DropList, DropOdds, ItemOdds};
use serde_json::{Value as Json, json};

use crate::render::numbers::{always_percent, counted, data, mean, one_in};
use crate::render::{BOLD, Grid, Text, svg};
use crate::view::shared::amounts::{Amount, NO_ITEM, outcome_label};
use crate::view::shared::draws::Draws;
use crate::view::shared::odds::{Bound, Odds};
use crate::view::shared::view::{Count, Figure, Tally, Value, View, WrittenRow};
pub use rows::has_luck;

const HEADINGS: [&str; 5] = ["outcome", "chance", "odds", "count", "mean"];
/// The report has every outcome of a list that has no more than this.
const MAX_REPORTED: usize = 64;
/// Of a longer one, it has so many of the likeliest and of the rarest.
const REPORTED_ENDS: usize = 10;

pub struct Drops<'t> {
    pub list: &'t DropList,
    pub odds: Rc<DropOdds>,
    pub luck: i32,
}

/// Needs no odds, so `diff` can pass over a list without expanding it.
pub fn identity(list: &DropList) -> String {
    format!("{} {}", list.group.outcomes.name, list.list().digest)
}

fn amount(item: &ItemOdds) -> Amount {
    Amount { chance: item.chance, mean: item.mean, min: item.min, max: item.max }
}

fn both(chance: f64) -> [Text; 2] {
    [always_percent(chance).into(), one_in(chance).into()]
}

impl Drops<'_> {
    fn name(&self, item: &ItemOdds) -> &str {
        &self.list.group.outcomes.variants[item.variant].name
    }

    fn group(&self) -> &str {
        &self.list.group.outcomes.name
    }

    /// The chance of no item, which must not round to 1 while an item can drop.
    fn nothing(&self) -> f64 {
        if self.odds.outcomes.is_empty() {
            return 1.0;
        }
        self.odds.nothing.min(1.0 - f64::EPSILON / 2.0)
    }

    fn about(&self) -> String {
        match self.luck {
            0 => format!("drop list of {}", self.group()),
            luck => format!("drop list of {}, at luck {luck}", self.group()),
        }
    }

    /// The report's rows, before and after those that it leaves out. What a long list names itself
    /// is always there, since no other table has it.
    fn reported(&self) -> [Vec<&ItemOdds>; 2] {
        let all = &self.odds.outcomes;
        if all.len() <= MAX_REPORTED {
            return [all.iter().collect(), Vec::new()];
        }
        let own: HashSet<&str> =
            self.list.rows.iter().filter_map(|row| row.item.as_deref()).collect();
        let (mut first, mut nested): (Vec<_>, Vec<&ItemOdds>) =
            all.iter().partition(|item| own.contains(self.name(item)));
        nested.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        let rarest = nested.split_off(nested.len().saturating_sub(REPORTED_ENDS));
        first.extend(nested.into_iter().take(REPORTED_ENDS));
        [first, rarest]
    }

    fn add_rows<'i>(&self, grid: &mut Grid, items: impl IntoIterator<Item = &'i ItemOdds>) {
        for item in items {
            let [percent, odds] = both(item.chance);
            let (name, count) = (Text::written(self.name(item)), amount(item).range());
            grid.bar([name, percent, odds, count.into(), mean(item.mean).into()], item.chance);
        }
    }
}

impl View for Drops<'_> {
    fn section(&self) -> &'static str {
        "Drop lists"
    }

    fn odds(&self) -> Odds<'_> {
        let items = self.odds.outcomes.iter().map(|item| (self.name(item), item.chance));
        let nothing = Some((NO_ITEM, self.nothing())).filter(|&(_, chance)| chance > 0.0);
        Odds::Outcomes(items.chain(nothing).collect())
    }

    fn amounts(&self) -> Option<Vec<Amount>> {
        let nothing = Some(Amount::single(self.nothing())).filter(|none| none.chance > 0.0);
        Some(self.odds.outcomes.iter().map(amount).chain(nothing).collect())
    }

    fn text(&self, name: &str, _: bool) -> Result<String> {
        let heading = format!("{BOLD}{name}{BOLD:#}: a {}", self.about());
        if self.odds.outcomes.is_empty() {
            return Ok(format!("{heading}\n\nNo roll gives an item.\n"));
        }
        let nothing = match self.nothing() {
            0.0 => "Every roll gives an item.".to_owned(),
            chance => {
                let [percent, odds] = both(chance);
                format!("The chance of no item at all is {percent} ({odds}).")
            }
        };
        let mut grid = Grid::new(HEADINGS);
        self.add_rows(&mut grid, &self.odds.outcomes);
        Ok(format!(
            "{heading}\n\n{}\n{nothing}\n\
             A chance is of at least one. A count is in a roll that gives any, and a mean is over all rolls.\n",
            grid.to_text()
        ))
    }

    fn json(&self, name: &str, _: bool) -> Result<Json> {
        let row = |item: &ItemOdds| {
            json!({
                "outcome": self.name(item),
                "chance": item.chance,
                "one_in": 1.0 / item.chance,
                "mean": item.mean,
                "min": item.min,
                "max": item.max,
            })
        };
        Ok(json!({
            "name": name,
            "enum": self.group(),
            "digest": self.list.list().digest.to_string(),
            "luck": self.luck,
            "nothing": self.nothing(),
            "outcomes": self.odds.outcomes.iter().map(row).collect::<Json>(),
        }))
    }

    fn csv(&self, _: bool) -> Result<Grid> {
        let mut grid = Grid::new(["outcome", "chance", "one_in", "mean", "min", "max"]);
        let items = self.odds.outcomes.iter().map(|item| (self.name(item), amount(item)));
        let nothing = Amount { chance: self.nothing(), mean: 0.0, min: 0, max: 0 };
        for (name, each) in items.chain((nothing.chance > 0.0).then_some((NO_ITEM, nothing))) {
            let shares = [each.chance, 1.0 / each.chance, each.mean].map(data);
            let cells = shares.into_iter().chain([each.min, each.max].map(|end| end.to_string()));
            grid.row([Text::written(name)].into_iter().chain(cells.map(Text::from)));
        }
        Ok(grid)
    }

    fn svg(&self, name: &str, bound: Bound) -> Result<String> {
        bound.ensure_exactly()?;
        let odds = self.odds();
        let bar = |&(outcome, chance): &(&str, f64)| (outcome_label(outcome).to_string(), chance);
        let subtitle = format!("The chance of at least one, from a {}", self.about());
        Ok(svg::named_bars(name, &subtitle, odds.outcomes().iter().map(bar).collect()))
    }

    fn tally(&self, name: &str, draws: &Draws) -> Tally {
        let variants = &self.list.group.outcomes.variants;
        let indexes: HashMap<&str, usize> = variants.iter().map(|v| &*v.name).zip(0..).collect();
        // Several rows of one roll may give an outcome, so each notes the last roll that counted.
        let (mut counts, mut last) = (vec![0_u64; variants.len()], vec![0_u64; variants.len()]);
        let (list, mut roll, mut empty) = (__load::drop_list(self.list), 0, 0);
        draws.for_each(|bits| {
            roll += 1;
            let mut is_empty = true;
            let give = |item: &str, _| {
                let index = indexes[item];
                counts[index] += u64::from(last[index] != roll);
                (last[index], is_empty) = (roll, false);
            };
            match self.luck {
                0 => list.roll(bits, give),
                luck => list.roll_with(luck, |_| true, bits, give),
            }
            empty += u64::from(is_empty);
        });
        let mut chances = vec![0.0; variants.len()];
        self.odds.outcomes.iter().for_each(|item| chances[item.variant] = item.chance);
        let (mut rows, mut lines) = (Vec::new(), Vec::new());
        for ((outcome, &count), &expected) in variants.iter().zip(&counts).zip(&chances) {
            if count > 0 || expected > 0.0 {
                rows.push(Count { result: outcome.name.clone().into(), count, expected });
                lines.push(Count { result: Text::written(&outcome.name), count, expected });
            }
        }
        let seen = counts.iter().filter(|&&count| count > 0).count();
        let luck = if self.luck == 0 { String::new() } else { format!(" at luck {}", self.luck) };
        let summary = format!(
            "{seen} of {} came up{luck}. A count is of the rolls that gave at least one",
            counted(rows.len(), "outcome")
        );
        let nothing = Some(Count { result: (), count: empty, expected: self.nothing() });
        let json = json!({ "name": name, "luck": self.luck });
        Tally { heading: "outcome", rows, lines, nothing, summary, json }
    }

    fn summary(&self) -> Vec<(&'static str, Text)> {
        vec![
            ("enum", Text::written(self.group())),
            ("rows", self.list.rows.len().to_string().into()),
            ("outcomes", self.odds.outcomes.len().to_string().into()),
            ("no item", always_percent(self.nothing()).into()),
            ("digest", Text::written(format!("{:#018x}", self.list.list().digest))),
        ]
    }

    fn rows(&self) -> Option<Grid> {
        Some(rows::grid(self.list))
    }

    fn details(&self) -> Option<Grid> {
        let ([first, last], mut grid) = (self.reported(), Grid::new(HEADINGS));
        let folded = self.odds.outcomes.len() - first.len() - last.len();
        self.add_rows(&mut grid, first);
        if folded > 0 {
            let gap = Text::from(format!("{} in between, which ", counted(folded, "outcome")));
            grid.row(
                [gap + Text::written("show") + " lists"].into_iter().chain([""; 4].map(Text::from)),
            );
        }
        self.add_rows(&mut grid, last);
        (!self.odds.outcomes.is_empty()).then_some(grid)
    }

    fn identity(&self) -> String {
        identity(self.list)
    }

    fn figures(&self, _: &Odds<'_>) -> Vec<Figure> {
        vec![Value::Written(self.group().to_owned()).named("enum")]
    }

    fn written_rows(&self) -> Vec<WrittenRow> {
        rows::written(self.list)
    }
}
