//! Tables of outcomes side by side.

use std::collections::HashMap;

use anyhow::{Result, ensure};

use super::several::Several;
use crate::commands::args::ShowFormat;
use crate::render::numbers::{data, mean, precise};
use crate::render::{Grid, Style, Text, svg};
use crate::view::Comparison;
use crate::view::outcomes::{NO_ITEM, Outcome, Outcomes, label, under};

pub fn show(several: &Several<'_>, tables: &[&Outcomes<'_>]) -> Result<String> {
    let list = tables.iter().max_by_key(|table| (table.is_list(), table.remembers));
    let luck = list.map(|list| under(&list.circumstances)).unwrap_or_default();
    let remembers: Vec<bool> = tables.iter().map(|table| table.remembers).collect();
    let tables: Vec<Vec<Outcome<'_>>> = tables.iter().map(|table| table.with_nothing()).collect();
    // Each outcome has the row of its first mention, and no item comes last.
    let mut names: Vec<&str> = tables.iter().flatten().map(|outcome| outcome.name).collect();
    names.sort_by_key(|&name| name == NO_ITEM);
    let mut rows = HashMap::new();
    names.retain(|&name| {
        let next = rows.len();
        *rows.entry(name).or_insert(next) == next
    });
    if let ShowFormat::Svg = several.format {
        let each = several.names.iter().zip(&tables);
        let mut bars: Vec<_> =
            each.flat_map(|(name, all)| all.iter().map(move |it| (it, name))).collect();
        bars.sort_by_key(|(it, _)| rows[it.name]);
        let bars = bars.iter().map(|(it, name)| (format!("{}, {name}", label(it.name)), it.chance));
        let subtitle = format!("The chance of each outcome in each table{luck}");
        return Ok(svg::named_bars(&several.title, &subtitle, bars.collect()));
    }
    ensure!(
        names.len().saturating_mul(tables.len()) <= Comparison::MAX_CELLS,
        "these tables have too many outcomes for one grid\nhelp: show fewer, or use `--format json`"
    );

    let is_csv = matches!(several.format, ShowFormat::Csv);
    let (chance, mean): (Style, Style) = if is_csv { (data, data) } else { (precise, mean) };
    let grid = |corner: &str| {
        let mut grid = Grid::new([corner]);
        names
            .iter()
            .for_each(|&name| grid.row([if is_csv { Text::written(name) } else { label(name) }]));
        grid
    };
    // Bands are many, so in text each figure has a grid of its own.
    let is_stacked = !is_csv && several.sources.iter().any(|(_, band)| band.is_some());
    let mut grids = vec![("", grid("outcome"))];
    let mut add = |index: usize, suffix: &'static str, cells: Vec<String>, absent: String| {
        let mut column = vec![absent; names.len()];
        for (outcome, cell) in tables[index].iter().zip(cells) {
            column[rows[outcome.name]] = cell;
        }
        if is_stacked && grids.iter().all(|&(figure, _)| figure != suffix) {
            grids.push((suffix, grid(suffix.trim())));
        }
        let heading = Text::written(&several.names[index]) + if is_stacked { "" } else { suffix };
        let last = grids.len() - 1;
        grids[last].1.column(heading, column);
    };
    for (index, table) in tables.iter().enumerate() {
        add(index, "", table.iter().map(|it| chance(it.chance)).collect(), chance(0.0));
    }
    for (index, facts) in several.facts.iter().enumerate().filter(|_| several.exact) {
        add(index, " exactly", facts.fractions()?, "0".to_owned());
    }
    for (index, table) in tables.iter().enumerate() {
        // The mean of what comes one at a time is its chance.
        if table.iter().any(|outcome| outcome.max > 1) {
            add(index, " mean", table.iter().map(|it| mean(it.mean)).collect(), mean(0.0));
        }
    }
    for (index, table) in tables.iter().enumerate().filter(|&(index, _)| remembers[index]) {
        let cell = |it: &Outcome<'_>| match it.overall {
            Some(overall) if is_csv => data(overall.mean),
            _ => it.overall_words(precise),
        };
        add(index, " overall", table.iter().map(cell).collect(), chance(0.0));
    }
    let grids: Vec<Grid> = grids.into_iter().map(|(_, grid)| grid).collect();
    let next = if remembers.contains(&true) { " in the next roll" } else { "" };
    Ok(several.text(&format!("the chance of each outcome{next}{luck}"), &grids))
}
