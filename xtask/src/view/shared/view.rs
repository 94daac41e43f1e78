//! What a kind of table must say of itself.

use anyhow::Result;
use serde_json::Value as Json;

use super::amounts::Amount;
use super::draws::Draws;
use super::odds::{Bound, Odds};
use crate::render::{Grid, Text};

/// `name` is the table's label, or else what was typed. `exact` asks for fractions too.
pub trait View {
    /// The kind, as the report heads its section.
    fn section(&self) -> &'static str;

    /// What is put side by side, and what `diff` looks for changes in.
    fn odds(&self) -> Odds<'_>;

    /// How many of each outcome in `odds`, for a kind whose roll can give several.
    fn amounts(&self) -> Option<Vec<Amount>> {
        None
    }

    /// The chance of each total or outcome in `odds`, as a fraction. Waits and drop lists have none.
    fn fractions(&self) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    // `show`, in each format.
    fn text(&self, name: &str, exact: bool) -> Result<String>;
    fn json(&self, name: &str, exact: bool) -> Result<Json>;
    fn csv(&self, exact: bool) -> Result<Grid>;
    fn svg(&self, name: &str, bound: Bound) -> Result<String>;

    /// `roll`: what the real runtime gives.
    fn tally(&self, name: &str, draws: &Draws) -> Tally;

    /// The report's row in the kind's section: each heading, with its cell.
    fn summary(&self) -> Vec<(&'static str, Text)>;

    /// For the report: its rows as they are written, if its details do not tell them.
    fn rows(&self) -> Option<Grid> {
        None
    }

    /// The report's section on this table alone.
    fn details(&self) -> Option<Grid> {
        None
    }

    /// Differs between two tables of a kind when the same bits can give something else.
    fn identity(&self) -> String;

    /// What `diff` states before and after. Two tables that it compares must give the same names, so
    /// each is told the `other`'s odds.
    fn figures(&self, other: &Odds<'_>) -> Vec<Figure>;

    /// For a kind that can roll other tables. By these, `diff` tells an edit from its knock-on changes.
    fn written_rows(&self) -> Vec<WrittenRow> {
        Vec::new()
    }
}

pub struct Figure {
    pub name: &'static str,
    pub value: Value,
}

/// `diff` gives numbers and chances the digits that it takes to show that they moved.
#[derive(PartialEq)]
pub enum Value {
    Number(f64),
    Chance(f64),
    Words(String),
    /// The user's own text.
    Written(String),
}

impl Value {
    pub fn named(self, name: &'static str) -> Figure {
        Figure { name, value: self }
    }
}

/// A row of a table as it is in the config, with nothing expanded.
pub struct WrittenRow {
    /// An outcome, `@` and a table, or `NO_ITEM`.
    pub item: String,
    /// The rest of the row.
    pub spelling: String,
    /// The same for any two spellings of one row.
    pub meaning: String,
    /// Whether it is one of those that a roll picks from.
    pub is_weighted: bool,
}

/// How often each result came up.
pub struct Tally {
    /// What a result is: a total, a wait or an outcome.
    pub heading: &'static str,
    /// For programs.
    pub rows: Vec<Count<Json>>,
    /// For people, with far tails folded.
    pub lines: Vec<Count<Text>>,
    /// The rolls that gave no item, for a kind whose roll can give any number of results.
    pub nothing: Option<Count<()>>,
    pub summary: String,
    /// The start of the JSON.
    pub json: Json,
}

pub struct Count<T> {
    pub result: T,
    pub count: u64,
    /// Its share, in the long run.
    pub expected: f64,
}
