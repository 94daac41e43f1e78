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
use crate::view::outcomes::{self, Outcome, Outcomes};
use crate::view::{Facts, Viewer, identity};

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

pub fn compare<'c>(
    old: &'c Config,
    new: &'c Config,
    listing: Listing,
) -> Result<(Vec<Edit>, KnockOn<'c>)> {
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
            [Some(old), Some(new)] if identity(old) == identity(new) => None,
            [Some(old), Some(new)] => {
                changed(label, [viewer.of(old)?, viewer.of(new)?], listing, &mut knock_on)?
            }
            [Some(old), None] => Some(alone(label, Verb::Removed, &viewer.of(old)?, listing)),
            [None, Some(new)] => Some(alone(label, Verb::Added, &viewer.of(new)?, listing)),
            [None, None] => None,
        });
    }
    Ok((edits, knock_on))
}

/// Loot and lists share the last rank, so that a table which moves between them is one change.
fn rank(table: &Table) -> u8 {
    if matches!(table, Table::Loot(_) | Table::Drops(_)) { u8::MAX } else { table.rank() }
}

fn alone(label: String, verb: Verb, facts: &Facts<'_>, listing: Listing) -> Edit {
    let line = |it: Outcome<'_>| {
        outcomes::label(it.name) + format!(" {}{}", precise(it.chance), moves::count_unless_1(it))
    };
    let outcomes = facts.odds.outcomes().map(Outcomes::with_nothing).unwrap_or_default();
    let lines = listing.lines(outcomes.into_iter().map(line), "outcome");
    Edit { label, verb, figures: figures::compare(facts, facts, false, listing), lines }
}

/// `None` if the odds changed only through another table.
fn changed<'c>(
    label: String,
    [old, new]: [Facts<'c>; 2],
    listing: Listing,
    knock_on: &mut KnockOn<'c>,
) -> Result<Option<Edit>> {
    let (figures, mut lines) = (figures::compare(&old, &new, true, listing), Vec::new());
    let is_same_kind = old.section == new.section;
    if !is_same_kind {
        let harm = if new.odds.outcomes().is_some() { ", so its type changes" } else { "" };
        lines.push(format!("moves from [{}] to [{}]{harm}", old.section, new.section).into());
    }
    if let (Some(before), Some(after)) = (old.odds.outcomes(), new.odds.outcomes()) {
        let has_moved = figures.iter().any(|figure| figure.has_moved);
        let mut effects = effects(before, after, has_moved || !is_same_kind);
        if is_same_kind {
            let [old, new] = [&old, &new].map(|side| side.table.map(rows::of).unwrap_or_default());
            if !has_moved && rows::is_unedited(&old, &new) {
                knock_on.add(&label, effects)?;
                return Ok(None);
            }
            let edited = rows::edited(&old, &new, listing);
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
fn effects<'o>(old: &Outcomes<'o>, new: &Outcomes<'o>, is_explained: bool) -> Effects<'o> {
    let (moves, is_list) = (moves::between(old, new), new.is_list());
    let names = |side: &Outcomes<'o>| side.each.iter().map(|it| it.name).collect::<Vec<_>>();
    // A list's outcomes are in the order of its enum, which no roll depends on.
    let is_reordered = !old.is_list() && !is_list && rows::is_reordered(&names(old), &names(new));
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
