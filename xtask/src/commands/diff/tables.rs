//! Pairs the tables of two configs, and sorts their changes into edits and knock-on changes.

use std::collections::{BTreeMap, HashSet};

use anyhow::Result;
use prd_tables_build::__tool::{Config, Table};

use super::bands::{Bands, Fingerprints, Moved};
use super::figures::{self, Compared};
use super::knock_on::{Effects, KnockOn};
use super::listing::Listing;
use super::moves::{self, Move};
use super::rows;
use crate::render::Text;
use crate::render::numbers::{counted, precise};
use crate::view::levels::{self, LevelRange, at_levels};
use crate::view::memory::{Clause, Depth, Sharing, clauses};
use crate::view::outcomes::{self, Outcome, Outcomes};
use crate::view::{Viewer, identity};

/// How many bands are solved, of the lists that were edited and again of the rest, unless `--all` asks
/// for the whole. But each list gets a few.
const MAX_SOLVED_BANDS: usize = 1500;
const MIN_SOLVED_BANDS: usize = 3;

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
    let mut pairs = BTreeMap::<_, (String, [Option<&Table>; 2])>::new();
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
    pairs.retain(|_, (_, [old, new])| old.map(identity) != new.map(identity));
    let mut by_level = [0; 2];
    for (_, sides) in pairs.values() {
        if let [Some(old), Some(new)] = *sides {
            by_level[usize::from(is_unedited([old, new]))] += usize::from(is_by_level([old, new]));
        }
    }
    let (mut edits, mut knock_on) = (Vec::new(), KnockOn::new(listing));
    let (mut viewer, mut fingerprints) = (Viewer::default(), Fingerprints::default());
    for (label, sides) in pairs.into_values() {
        edits.extend(match sides {
            [Some(old), Some(new)] => {
                let lists = by_level[usize::from(is_unedited([old, new]))].max(1);
                let share = (MAX_SOLVED_BANDS / lists).max(MIN_SOLVED_BANDS);
                let has_bands =
                    is_by_level([old, new]) || [old, new].into_iter().all(has_own_level);
                let bands = Bands {
                    differing: if has_bands {
                        fingerprints.differing([old, new])
                    } else {
                        Vec::new()
                    },
                    most_solved: if listing.is_whole { usize::MAX } else { share },
                };
                changed(label, [old, new], &bands, &mut viewer, listing, &mut knock_on)?
            }
            [Some(old), None] => Some(alone(label, Verb::Removed, old, &mut viewer, listing)?),
            [None, Some(new)] => Some(alone(label, Verb::Added, new, &mut viewer, listing)?),
            [None, None] => None,
        });
    }
    Ok((edits, knock_on))
}

fn is_by_level(sides: [&Table; 2]) -> bool {
    sides.into_iter().any(|side| levels::by_level(side).is_some())
}

fn has_own_level(table: &Table) -> bool {
    matches!(table, Table::Drops(list) if list.group.own_level(list.index).is_some())
}

fn is_unedited([old, new]: [&Table; 2]) -> bool {
    rows::is_unedited(&rows::of(old), &rows::of(new))
}

/// What a list's own rows promise. An edit to the lists that share their counters is stated there.
fn promises(table: &Table) -> Vec<Text> {
    let Table::Drops(list) = table else { return Vec::new() };
    clauses(list, LevelRange::ALL, Depth::OwnRows, &Sharing::default())
        .iter()
        .map(Clause::text)
        .collect()
}

/// Each promise that only one side makes.
fn changed_promises([old, new]: [&Table; 2], listing: Listing) -> Vec<Text> {
    let [before, after] = [old, new].map(promises);
    let only = |lead: &str, ours: &[Text], theirs: &[Text]| {
        let theirs: HashSet<String> = theirs.iter().map(Text::to_string).collect();
        let ours = ours.iter().filter(|it| !theirs.contains(&it.to_string()));
        let lines: Vec<Text> = ours.map(|it| Text::from(lead) + it.clone()).collect();
        listing.lines(lines.into_iter(), "promise")
    };
    [only("before, ", &before, &after), only("now, ", &after, &before)].concat()
}

/// Loot and lists share the last rank, so that a table which moves between them is one change.
fn rank(table: &Table) -> u8 {
    if matches!(table, Table::Loot(_) | Table::Drops(_)) { u8::MAX } else { table.rank() }
}

fn alone<'c>(
    label: String,
    verb: Verb,
    table: &'c Table,
    viewer: &mut Viewer<'c>,
    listing: Listing,
) -> Result<Edit> {
    let facts = viewer.of(table)?;
    let line = |it: Outcome<'_>| {
        outcomes::label(it.name) + format!(" {}{}", precise(it.chance), moves::details(it))
    };
    let mut lines = if let Some(list) = levels::by_level(table) {
        // It has no one set of odds.
        let bands = counted(levels::bands(list).len(), "band");
        [vec![format!("it is by level, in {bands}").into()], rows::lines(table, listing)].concat()
    } else {
        let outcomes = facts.odds.outcomes().map(Outcomes::with_nothing).unwrap_or_default();
        listing.lines(outcomes.into_iter().map(line), "outcome")
    };
    lines.extend(listing.lines(promises(table).into_iter(), "promise"));
    Ok(Edit { label, verb, figures: figures::compare(&facts, &facts, false, listing), lines })
}

/// `None` if the odds changed only through another table.
fn changed<'c>(
    label: String,
    tables: [&'c Table; 2],
    bands: &Bands,
    viewer: &mut Viewer<'c>,
    listing: Listing,
    knock_on: &mut KnockOn<'c>,
) -> Result<Option<Edit>> {
    let [old, new] = [viewer.of(tables[0])?, viewer.of(tables[1])?];
    let (figures, mut lines) = (figures::compare(&old, &new, true, listing), Vec::new());
    let is_same_kind = old.section == new.section;
    if !is_same_kind {
        let harm = if new.odds.outcomes().is_some() { ", so its type changes" } else { "" };
        lines.push(format!("moves from [{}] to [{}]{harm}", old.section, new.section).into());
    }
    if let (Some(before), Some(after)) = (old.odds.outcomes(), new.odds.outcomes()) {
        let has_moved = figures.iter().any(|figure| figure.has_moved);
        let promises = changed_promises(tables, listing);
        let moved = if is_by_level(tables) {
            bands.compare(tables, viewer, listing.is_whole)?
        } else {
            Moved { moves: moves::between(before, after), levels: Vec::new(), is_partial: false }
        };
        let has_new_steps = !is_by_level(tables) && !bands.differing.is_empty();
        let is_explained = has_moved || !is_same_kind || !promises.is_empty();
        let mut effects = effects(before, after, moved, is_explained || has_new_steps);
        if is_same_kind {
            let [old, new] = tables.map(rows::of);
            if !is_explained && rows::is_unedited(&old, &new) {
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
        lines.extend(promises);
        lines.extend(
            has_new_steps.then(|| Text::from("its steps change ") + at_levels(&bands.differing)),
        );
        if !effects.levels.is_empty() {
            let partial = if effects.is_partial {
                ". These figures are from a few of those, and --all has the rest"
            } else {
                ""
            };
            lines.push(Text::from("its odds move ") + at_levels(&effects.levels) + partial);
        }
        effects.moves.sort_by(Move::order);
        lines.extend(listing.lines(effects.moves.iter().map(Move::text), "outcome"));
        lines.extend(effects.remark);
    }
    Ok(Some(Edit { label, verb: Verb::Changed, figures, lines }))
}

/// `is_explained` says that the change will be named even if no outcome moved.
fn effects<'o>(
    old: &Outcomes<'o>,
    new: &Outcomes<'o>,
    moved: Moved<'o>,
    is_explained: bool,
) -> Effects<'o> {
    let (Moved { moves, levels, is_partial }, is_list) = (moved, new.is_list());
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
    Effects { moves, is_reordered, is_list, levels, is_partial, remark: remark.map(Text::from) }
}
