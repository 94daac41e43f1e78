//! Pairs the tables of two configs, and sorts their changes into edits and knock-on changes.

use std::collections::BTreeMap;

use anyhow::Result;
use prd_tables_build::__tool::{Config, Table};

use super::figures::{self, Compared};
use super::knock_on::{Effects, KnockOn};
use super::listing::Listing;
use super::moves::{self, Move};
use super::rows;
use crate::render::Text;
use crate::render::numbers::precise;
use crate::view::{self, Amount, Odds, View, Viewer, outcome_label};

/// A table or a wait that was added, removed or changed in the config.
pub struct Edit {
    pub label: String,
    pub verb: Verb,
    pub figures: Vec<Compared>,
    /// On its rows and outcomes.
    pub lines: Vec<Text>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    Added,
    Removed,
    Changed,
}

/// Which table of an entry it is. Numbers sort `A[2]` before `A[10]`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Item {
    Only,
    Index(usize),
    Level(i64),
}

pub fn compare(old: &Config, new: &Config, listing: Listing) -> Result<(Vec<Edit>, KnockOn)> {
    let mut pairs = BTreeMap::new();
    for (side, config) in [old, new].into_iter().enumerate() {
        for entry in &config.entries {
            for (index, table) in entry.tables.iter().enumerate() {
                let item = match &entry.levels {
                    Some(levels) => Item::Level(levels.values[index]),
                    None if entry.is_list => Item::Index(index),
                    None => Item::Only,
                };
                let (label, sides) = pairs
                    .entry((rank(table), &entry.name, item))
                    .or_insert((String::new(), [None; 2]));
                (*label, sides[side]) = (entry.title(index), Some(table));
            }
        }
    }
    let (mut edits, mut knock_on) = (Vec::new(), KnockOn::new(listing));
    let mut viewer = Viewer::default();
    for (label, sides) in pairs.into_values() {
        edits.extend(match sides {
            [Some(old), Some(new)] if view::is_same_list(old, new) => None,
            [Some(old), Some(new)] => {
                changed(label, &*viewer.of(old)?, &*viewer.of(new)?, listing, &mut knock_on)?
            }
            [Some(old), None] => Some(alone(label, Verb::Removed, &*viewer.of(old)?, listing)),
            [None, Some(new)] => Some(alone(label, Verb::Added, &*viewer.of(new)?, listing)),
            [None, None] => None,
        });
    }
    Ok((edits, knock_on))
}

/// Loot and lists share the last rank, so that a table which moves between them is one change.
fn rank(table: &Table) -> u8 {
    if matches!(table, Table::Loot(_) | Table::Drops(_)) { u8::MAX } else { table.rank() }
}

fn compared(old: &dyn View, new: &dyn View, differ: bool, listing: Listing) -> Vec<Compared> {
    let (before, after) = (old.odds(), new.odds());
    let pairs = old.figures(&after).into_iter().zip(new.figures(&before));
    let figures = pairs.map(|(old, new)| figures::compare(&old, &new, listing));
    figures.chain(figures::pinpoint(&before, &after, differ)).collect()
}

fn alone(label: String, verb: Verb, view: &dyn View, listing: Listing) -> Edit {
    let odds = view.odds();
    let line = |(outcome, amount): (&str, Amount)| {
        outcome_label(outcome)
            + format!(" {}{}", precise(amount.chance), moves::count_unless_1(amount))
    };
    let lines =
        listing.lines(moves::amounts(view, odds.outcomes()).into_iter().map(line), "outcome");
    Edit { label, verb, figures: compared(view, view, false, listing), lines }
}

/// `None` if the odds are the same, or changed only through another table.
fn changed(
    label: String,
    old: &dyn View,
    new: &dyn View,
    listing: Listing,
    knock_on: &mut KnockOn,
) -> Result<Option<Edit>> {
    let is_same_kind = old.section() == new.section();
    if is_same_kind && old.identity() == new.identity() {
        return Ok(None);
    }
    let (figures, mut lines) = (compared(old, new, true, listing), Vec::new());
    if let (Odds::Outcomes(before), Odds::Outcomes(after)) = (old.odds(), new.odds()) {
        let has_moved = figures.iter().any(|figure| figure.has_moved);
        let mut effects = effects([old, new], [&before, &after], has_moved || !is_same_kind);
        let (old_rows, new_rows) = (old.written_rows(), new.written_rows());
        if !is_same_kind {
            let [from, to] = if effects.is_list { ["loot", "drops"] } else { ["drops", "loot"] };
            lines.push(format!("moves from [{from}] to [{to}], so its type changes").into());
        } else if !has_moved && rows::is_unedited(&old_rows, &new_rows) {
            knock_on.add(&label, effects)?;
            return Ok(None);
        } else {
            let edited = rows::edited(&old_rows, &new_rows, listing);
            lines = edited.lines;
            if effects.is_list && edited.is_reordered {
                effects.remark =
                    Some("its rows are in a new order, so the same bits roll others".into());
            }
        }
        effects.moves.sort_by(Move::order);
        lines.extend(listing.lines(effects.moves.iter().map(Move::text), "outcome"));
        lines.extend(effects.remark);
    }
    Ok(Some(Edit { label, verb: Verb::Changed, figures, lines }))
}

/// `is_explained` says that the change will be named even if no outcome moved.
fn effects<'o>(
    [old, new]: [&dyn View; 2],
    [before, after]: [&[(&'o str, f64)]; 2],
    is_explained: bool,
) -> Effects<'o> {
    let [was_list, is_list] = [old, new].map(|view| view.amounts().is_some());
    let has_list = was_list || is_list;
    let moves = moves::between(&moves::amounts(old, before), &moves::amounts(new, after), has_list);
    let names = |side: &[(&'o str, f64)]| side.iter().map(|&(name, _)| name).collect::<Vec<_>>();
    // A list's outcomes are in the order of its enum, which no roll depends on.
    let is_reordered = !has_list && rows::is_reordered(&names(before), &names(after));
    let remark = if is_reordered {
        Some("its outcomes are in a new order, so the same bits roll others")
    } else if is_explained || !moves.is_empty() {
        None
    } else if is_list {
        Some("with no luck its figures are the same, but the digest changes")
    } else {
        Some("its chances move too little to state, but the digest changes")
    };
    Effects { moves, is_reordered, is_list, remark: remark.map(Text::from) }
}
