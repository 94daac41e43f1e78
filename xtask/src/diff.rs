//! `diff`: what a change of config does to the odds.

use std::collections::BTreeMap;

use anstyle::Style;
use anyhow::Result;
use prd_tables::Chance;
use prd_tables_build::__private::{Analysis, Named, PERCENTILES};

use crate::args::{Diff, DiffFormat};
use crate::layout::{BOLD, GREEN, Grid, RED, joined};
use crate::waits::longest_drought;
use crate::{Outcome, config};

/// A table whose odds differ. It is missing from one side if it was added or removed.
struct Change<'a, T> {
    label: String,
    old: Option<&'a T>,
    new: Option<&'a T>,
}

/// A change in words: its label, its verb and its figures.
type Line = (String, &'static str, Vec<String>);

pub fn run(args: &Diff) -> Result<Outcome> {
    let (old, new) = (config::load(&args.old)?, config::load(&args.new)?);
    let quote = if matches!(args.format, DiffFormat::Markdown) { "`" } else { "" };

    let same_odds = |a: &Analysis, b: &Analysis| {
        let [a, b] = [&a.table, &b.table]
            .map(|table| (table.digest(), table.min(), table.stride(), table.pmf()));
        a == b
    };
    let dice = changes(&old.dice, &new.dice, same_odds).map(|change| {
        let decimals = change.decimals();
        change.line(&[
            &|roll| format!("{:.decimals$}", roll.table.mean()),
            &|roll| joined(roll.percentiles, "/"),
            &|roll| format!("{:.2}", roll.table.variance().sqrt()),
            &|roll| format!("{quote}{}{quote}", roll.roll),
        ])
    });
    let chances = changes(&old.chances, &new.chances, u32::eq).map(|change| {
        change.line(&[
            &|&ppm| Chance::from_ppm(ppm).to_string(),
            &|&ppm| longest_drought(Chance::from_ppm(ppm)),
            &|&ppm| {
                Chance::from_ppm(ppm)
                    .guaranteed_by()
                    .map_or("none".to_owned(), |attempt| attempt.to_string())
            },
        ])
    });
    let percentiles = format!("percentiles ({})", joined(PERCENTILES, "/"));
    let sections: [(&[&str], Vec<Line>); 2] = [
        (&["mean", &percentiles, "sd", "roll"], dice.collect()),
        (&["chance", "longest drought", "guaranteed by attempt"], chances.collect()),
    ];

    let differs =
        sections.iter().any(|(_, lines)| !lines.is_empty()) || old.standard != new.standard;
    let changed = sections.into_iter().filter(|(_, lines)| !lines.is_empty());
    let mut parts: Vec<String> = match args.format {
        DiffFormat::Text => changed.map(|(figures, lines)| text(figures, lines)).collect(),
        DiffFormat::Markdown => changed.map(|(figures, lines)| markdown(figures, lines)).collect(),
    };
    if old.standard != new.standard {
        parts.push(format!(
            "The standard arrays are {}.\n",
            if new.standard { "added" } else { "removed" }
        ));
    }
    if !differs {
        parts.push("No odds change.\n".to_owned());
    }
    if matches!(args.format, DiffFormat::Markdown) {
        parts.insert(0, "### Changes to the odds\n".to_owned());
    }
    Ok(Outcome { text: parts.join("\n"), differs: differs && args.exit_code })
}

fn changes<'a, T>(
    old: &'a [Named<T>],
    new: &'a [Named<T>],
    same: impl Fn(&T, &T) -> bool,
) -> impl Iterator<Item = Change<'a, T>> {
    // Keyed by index too, so that `A[2]` comes before `A[10]`.
    let mut tables = BTreeMap::new();
    for (side, config) in [old, new].into_iter().enumerate() {
        for named in config {
            for (index, (label, item)) in named.labelled().enumerate() {
                tables.entry((&named.name, index, label)).or_insert([None; 2])[side] = Some(item);
            }
        }
    }
    let all = tables.into_iter().map(|((_, _, label), [old, new])| Change { label, old, new });
    all.filter(move |change| !change.old.zip(change.new).is_some_and(|(old, new)| same(old, new)))
}

impl<T> Change<'_, T> {
    fn line(self, figures: &[&dyn Fn(&T) -> String]) -> Line {
        let verb = match (self.old, self.new) {
            (None, _) => "added",
            (_, None) => "removed",
            _ => "changed",
        };
        let sides = || self.old.into_iter().chain(self.new);
        let figures = figures.iter().map(|figure| joined(sides().map(figure), " → ")).collect();
        (self.label, verb, figures)
    }
}

impl Change<'_, Analysis> {
    /// Two, or as many as it takes to show that the mean moved.
    fn decimals(&self) -> usize {
        let Some((old, new)) = self.old.zip(self.new) else {
            return 2;
        };
        let shows = |&decimals: &usize| {
            format!("{:.decimals$}", old.table.mean()) != format!("{:.decimals$}", new.table.mean())
        };
        (2..=10).find(shows).unwrap_or(2)
    }
}

fn text(names: &[&str], lines: Vec<Line>) -> String {
    let mut text = String::new();
    for (label, verb, figures) in lines {
        let colour = match verb {
            "added" => GREEN,
            "removed" => RED,
            _ => Style::new(),
        };
        let figures = joined(
            names.iter().zip(figures).map(|(name, figure)| format!("{name} {figure}")),
            "\n    ",
        );
        text += &format!("{colour}{verb}{colour:#} {BOLD}{label}{BOLD:#}: {figures}\n");
    }
    text
}

fn markdown(names: &[&str], lines: Vec<Line>) -> String {
    let mut grid = Grid::new(["table", "change"].iter().chain(names).copied());
    for (label, verb, figures) in lines {
        grid.row([format!("`{label}`"), verb.to_owned()].into_iter().chain(figures));
    }
    grid.to_markdown()
}
