//! Changes to tables that were not edited, but roll one that was.

use std::collections::HashMap;

use anyhow::{Result, ensure};

use super::listing::Listing;
use super::moves::Move;
use crate::render::Text;
use crate::render::numbers::counted;
use crate::view::levels::{LevelRange, at_levels, merged};

const MAX_OUTCOMES: usize = 10;
/// For `--all`, since lists that share a table can expand to any size.
const MAX_LINES: usize = 1_000_000;

/// One edit moves the same outcome in many tables, so this keeps only each outcome's largest move.
#[derive(Default)]
pub struct KnockOn<'o> {
    listing: Listing,
    tables: usize,
    moves: usize,
    reordered: usize,
    has_list: bool,
    /// Where the odds of lists by level moved.
    levels: Vec<LevelRange>,
    is_partial: bool,
    largest: HashMap<&'o str, Largest<'o>>,
    /// With `--all`.
    every: Vec<Line>,
}

struct Largest<'o> {
    table: String,
    change: Move<'o>,
    /// How many tables the outcome moved in.
    tables: usize,
}

/// What changed in a table of outcomes, apart from its rows.
pub struct Effects<'o> {
    pub moves: Vec<Move<'o>>,
    pub is_reordered: bool,
    pub is_list: bool,
    /// For a list by level, where its odds moved, and whether only some of those levels were solved.
    pub levels: Vec<LevelRange>,
    pub is_partial: bool,
    /// What else there is to say of it.
    pub remark: Option<Text>,
}

pub struct Line {
    pub table: String,
    pub text: Text,
}

pub struct Summary {
    pub heading: String,
    pub lines: Vec<Line>,
    /// Sentences on what the lines leave out.
    pub rest: Vec<String>,
}

impl<'o> KnockOn<'o> {
    pub fn new(listing: Listing) -> Self {
        Self { listing, ..Self::default() }
    }

    pub fn add(&mut self, table: &str, effects: Effects<'o>) -> Result<()> {
        let Effects { mut moves, is_reordered, is_list, levels, is_partial, remark } = effects;
        self.levels = merged([std::mem::take(&mut self.levels), levels].concat());
        self.is_partial |= is_partial;
        self.tables += 1;
        self.has_list |= is_list;
        if self.listing.is_whole {
            ensure!(
                self.every.len() + moves.len() <= MAX_LINES,
                "there are over 1,000,000 knock-on changes\nhelp: leave out `--all`, and ask `show` about one table"
            );
            moves.sort_by(Move::order);
            let texts = moves.iter().map(Move::text).chain(remark);
            self.every.extend(texts.map(|text| Line { table: table.to_owned(), text }));
            return Ok(());
        }
        self.moves += moves.len();
        self.reordered += usize::from(is_reordered);
        for change in moves {
            match self.largest.get_mut(change.outcome) {
                Some(known) if known.change.order(&change).is_le() => known.tables += 1,
                known => {
                    let tables = 1 + known.map_or(0, |known| known.tables);
                    let largest = Largest { table: table.to_owned(), change, tables };
                    self.largest.insert(largest.change.outcome, largest);
                }
            }
        }
        Ok(())
    }

    /// `None` if there are no such changes.
    pub fn summary(self) -> Option<Summary> {
        let mut largest: Vec<Largest<'_>> = self.largest.into_values().collect();
        largest.sort_by(|a, b| {
            a.change.order(&b.change).then_with(|| a.change.outcome.cmp(b.change.outcome))
        });
        largest.truncate(MAX_OUTCOMES);
        let mut rest = Vec::new();
        if !self.levels.is_empty() {
            rest.push(format!(
                "The odds of those that are by level move {}.",
                at_levels(&self.levels)
            ));
        }
        if self.is_partial {
            rest.push(
                "Their figures are from a few of those levels, and --all has the rest.".to_owned(),
            );
        }
        if self.reordered > 0 {
            let tables = counted(self.reordered, "table");
            rest.push(format!(
                "Outcomes are in a new order in {tables}, so the same bits roll others."
            ));
        }
        if self.moves + self.reordered + self.every.len() == 0 {
            let same = if self.has_list {
                "With no luck their figures are the same"
            } else {
                "Their chances move too little to state"
            };
            rest.push(format!("{same}, but the digest changes."));
        }
        if self.moves > largest.len() {
            let more = counted(self.moves - largest.len(), "more change");
            rest.push(format!("That leaves {more}, which --all lists."));
        }
        let lines = largest.into_iter().map(|Largest { table, change, tables }| {
            let others = match tables - 1 {
                0 => String::new(),
                others => format!(", and in {}", counted(others, "other table")),
            };
            Line { table, text: change.text() + others }
        });
        (self.tables > 0).then(|| Summary {
            heading: format!("Knock-on changes, in {}", counted(self.tables, "unedited table")),
            lines: lines.chain(self.every).collect(),
            rest,
        })
    }
}
