//! Changes to tables that were not edited, but roll one that was.

use std::collections::BTreeMap;

use super::listing::Listing;
use super::outcomes::Move;
use crate::render::Text;
use crate::render::numbers::counted;

const MAX_OUTCOMES: usize = 10;

/// One edit moves the same outcome in many tables, so this keeps only each outcome's largest move.
pub struct KnockOn {
    listing: Listing,
    tables: usize,
    moves: usize,
    reordered: usize,
    largest: BTreeMap<String, Largest>,
    /// With `--all`.
    every: Vec<Line>,
}

struct Largest {
    table: String,
    change: Move,
    /// How many tables the outcome moved in.
    tables: usize,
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

impl KnockOn {
    pub fn new(listing: Listing) -> Self {
        Self {
            listing,
            tables: 0,
            moves: 0,
            reordered: 0,
            largest: BTreeMap::new(),
            every: Vec::new(),
        }
    }

    /// `remarks` are what else there is to say of the table.
    pub fn add(&mut self, table: &str, moves: Vec<Move>, is_reordered: bool, remarks: Vec<Text>) {
        self.tables += 1;
        if self.listing.is_whole {
            let texts = moves.iter().map(Move::text).chain(remarks);
            self.every.extend(texts.map(|text| Line { table: table.to_owned(), text }));
            return;
        }
        self.moves += moves.len();
        self.reordered += usize::from(is_reordered);
        for change in moves {
            let tables = 1 + self.largest.get(&change.outcome).map_or(0, |known| known.tables);
            match self.largest.get_mut(&change.outcome) {
                Some(known) if known.change.order(&change).is_le() => known.tables = tables,
                _ => {
                    let (outcome, table) = (change.outcome.clone(), table.to_owned());
                    self.largest.insert(outcome, Largest { table, change, tables });
                }
            }
        }
    }

    /// `None` if there are no such changes.
    pub fn summary(self) -> Option<Summary> {
        let mut largest: Vec<Largest> = self.largest.into_values().collect();
        largest.sort_by(|a, b| a.change.order(&b.change));
        largest.truncate(MAX_OUTCOMES);
        let mut rest = Vec::new();
        if self.reordered > 0 {
            let tables = counted(self.reordered, "table");
            rest.push(format!(
                "Outcomes are in a new order in {tables}, so the same bits roll others."
            ));
        }
        if self.moves + self.reordered + self.every.len() == 0 {
            rest.push("Their chances move too little to state, but the digest changes.".to_owned());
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
