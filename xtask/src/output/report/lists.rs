//! The section of a drop list: its rows as they are written, what they promise, and its odds.

use std::collections::BTreeSet;

use anyhow::Result;
use prd_tables_build::__tool::{DropList, Form, Table, WrittenRow};

use super::section::Section;
use super::size::{MAX_REPORTED, REPORTED_ENDS, reported_bands};
use crate::render::numbers::{always_percent, counted};
use crate::render::{Grid, Text, Value};
use crate::view::levels::{self, LevelRange};
use crate::view::memory::{Depth, Sharing, Step, clauses, steps};
use crate::view::outcomes::{self, NO_ITEM, Outcome, Outcomes};
use crate::view::{Facts, Viewer};

/// Adds its grids to `section`, and gives its facts for the summary.
pub fn report<'c>(
    table: &'c Table,
    list: &'c DropList,
    viewer: &mut Viewer<'c>,
    sharing: &Sharing<'c>,
    section: &mut Section<'_>,
) -> Result<Facts<'c>> {
    section.add(&written(list));
    let clauses = clauses(list, LevelRange::ALL, Depth::OwnRows, sharing);
    if !clauses.is_empty() {
        let mut grid = Grid::new(["remembers"]);
        clauses.iter().for_each(|clause| grid.row([clause.text()]));
        section.add(&grid);
    }
    let steps = steps(&list.group, list.index);
    if !steps.is_empty() {
        section.add(&Step::columns(&steps).to_grid());
    }
    let mut facts = viewer.of(table)?;
    if levels::by_level(table).is_none() {
        odds(list, &facts, viewer, MAX_REPORTED)?.iter().for_each(|grid| section.add(grid));
        return Ok(facts);
    }
    let (bands, all) = reported_bands(list);
    let most = if bands.len() == all { MAX_REPORTED } else { 2 * REPORTED_ENDS };
    for band in &bands {
        let each = odds(list, &viewer.at(table, band.first)?, viewer, most)?;
        each.iter().for_each(|grid| section.add_at(grid, Some(&band.to_string().into())));
    }
    if bands.len() < all {
        let mut grid = Grid::new(["levels"]);
        let rest = counted(all - bands.len(), "other band");
        grid.row([Text::quoting(&format!("{rest}, which `show` lists"))]);
        section.add(&grid);
    }
    for figure in facts.figures.iter_mut().filter(|it| ["outcomes", "no item"].contains(&it.name)) {
        figure.value = Value::Words("by level".to_owned());
    }
    Ok(facts)
}

/// A row of a list with bands has no one chance.
fn written(list: &DropList) -> Grid {
    let mut grid = Grid::new(["row", "as written"]);
    for row in &list.rows {
        let item = outcomes::label(row.item.as_deref().unwrap_or(NO_ITEM));
        grid.row([item, Text::written(row.spelling())]);
    }
    if !matches!(list.list().form, Form::Bands(..)) {
        grid.column("chance", list.rows.iter().map(|row| always_percent(row.chance)));
    }
    grid
}

/// Its outcomes at one level, and its tiers if it remembers.
fn odds<'c>(
    list: &'c DropList,
    facts: &Facts<'c>,
    viewer: &mut Viewer<'c>,
    most: usize,
) -> Result<Vec<Grid>> {
    let Some(odds) = facts.odds.outcomes() else { return Ok(Vec::new()) };
    let mut grids = Vec::from_iter(folded(&list.rows, odds, most));
    if odds.remembers {
        let tiers = viewer.tiers(list, odds.circumstances.level)?;
        grids.extend((!tiers.is_empty()).then(|| odds.tier_columns(&tiers).to_grid()));
    }
    Ok(grids)
}

/// With only the ends of a list of over `most` outcomes. `None` if it has none.
fn folded(rows: &[WrittenRow], odds: &Outcomes<'_>, most: usize) -> Option<Grid> {
    // What a long list names itself is always there, since no other table has it.
    let own: BTreeSet<&str> = rows.iter().filter_map(|row| row.item.as_deref()).collect();
    let is_kept = |it: &&Outcome<'_>| odds.each.len() <= most || own.contains(it.name);
    let (mut kept, mut nested): (Vec<_>, Vec<&Outcome<'_>>) = odds.each.iter().partition(is_kept);
    nested.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    let folded = nested.len().saturating_sub(2 * REPORTED_ENDS);
    let (gap, likeliest) = (kept.len() + REPORTED_ENDS, nested.len().min(REPORTED_ENDS));
    nested.drain(likeliest..likeliest + folded);
    kept.append(&mut nested);
    let kept: Vec<_> = kept.into_iter().copied().collect();
    let mut grid = odds.columns(&kept).to_grid();
    if folded > 0 {
        let folded = counted(folded, "outcome");
        grid.interrupt(gap, Text::quoting(&format!("{folded} in between, which `show` lists")));
    }
    (!kept.is_empty()).then_some(grid)
}
