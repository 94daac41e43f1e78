//! Pairs the tables of two configs, and sorts their changes into edits and knock-on changes.

use std::collections::BTreeMap;

use prd_tables_build::__tool::Config;

use super::figures::{self, Compared};
use super::knock_on::KnockOn;
use super::listing::Listing;
use super::outcomes::{self, Move};
use crate::render::Text;
use crate::render::numbers::precise;
use crate::view::{self, Odds, View};

/// A table that was added, removed or changed in the config.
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

pub fn compare(old: &Config, new: &Config, listing: Listing) -> (Vec<Edit>, KnockOn) {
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
                    .entry((table.rank(), &entry.name, item))
                    .or_insert((String::new(), [None; 2]));
                (*label, sides[side]) = (entry.title(index), Some(table));
            }
        }
    }
    let (mut edits, mut knock_on) = (Vec::new(), KnockOn::new(listing));
    for (label, sides) in pairs.into_values() {
        edits.extend(match sides.map(|side| side.map(view::of)) {
            [Some(old), Some(new)] => changed(label, &*old, &*new, listing, &mut knock_on),
            [Some(old), None] => Some(alone(label, Verb::Removed, &*old, listing)),
            [None, new] => new.map(|new| alone(label, Verb::Added, &*new, listing)),
        });
    }
    (edits, knock_on)
}

fn compared(old: &dyn View, new: &dyn View, differ: bool, listing: Listing) -> Vec<Compared> {
    let (before, after) = (old.odds(), new.odds());
    let pairs = old.figures(&after).into_iter().zip(new.figures(&before));
    let figures = pairs.map(|(old, new)| figures::compare(&old, &new, listing));
    figures.chain(figures::pinpoint(&before, &after, differ)).collect()
}

fn alone(label: String, verb: Verb, view: &dyn View, listing: Listing) -> Edit {
    let lines = match view.odds() {
        Odds::Outcomes(outcomes) => {
            let line = |&(outcome, chance): &(&str, f64)| {
                Text::written(outcome) + format!(" {}", precise(chance))
            };
            listing.lines(outcomes.iter().map(line), "outcome")
        }
        Odds::Totals(_) | Odds::Waits { .. } => Vec::new(),
    };
    Edit { label, verb, figures: compared(view, view, false, listing), lines }
}

/// `None` if the odds are the same, or changed only through another table.
fn changed(
    label: String,
    old: &dyn View,
    new: &dyn View,
    listing: Listing,
    knock_on: &mut KnockOn,
) -> Option<Edit> {
    if old.section() == new.section() && old.identity() == new.identity() {
        return None;
    }
    let (figures, mut lines) = (compared(old, new, true, listing), Vec::new());
    if let (Odds::Outcomes(before), Odds::Outcomes(after)) = (old.odds(), new.odds()) {
        let moves = outcomes::moves(&before, &after);
        let [before, after] =
            [before, after].map(|side| side.into_iter().map(|(name, _)| name).collect::<Vec<_>>());
        let is_reordered = outcomes::is_reordered(&before, &after);
        let has_moved = figures.iter().any(|figure| figure.has_moved);
        let mut remarks = Vec::new();
        if is_reordered {
            remarks.push("its outcomes are in a new order, so the same bits roll others".into());
        } else if moves.is_empty() && !has_moved {
            remarks.push("its chances move too little to state, but the digest changes".into());
        }
        let (old_rows, new_rows) = (old.written_rows(), new.written_rows());
        if !has_moved && outcomes::is_unedited(&old_rows, &new_rows) {
            knock_on.add(&label, moves, is_reordered, remarks);
            return None;
        }
        lines = outcomes::edited_rows(&old_rows, &new_rows, listing);
        lines.extend(listing.lines(moves.iter().map(Move::text), "outcome"));
        lines.extend(remarks);
    }
    Some(Edit { label, verb: Verb::Changed, figures, lines })
}
