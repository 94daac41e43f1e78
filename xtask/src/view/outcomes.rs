//! The odds of each outcome, for loot and drop lists, with every nested table expanded.

use crate::render::numbers::{always_percent, decimal, mean, one_in, range};
use crate::render::{Columns, Text, Value};

/// Stands among the outcomes for a roll with no item at all. No outcome's name is empty.
pub const NO_ITEM: &str = "";

/// An outcome, or [`NO_ITEM`], for people.
pub fn label(outcome: &str) -> Text {
    if outcome == NO_ITEM { "(no item)".into() } else { Text::written(outcome) }
}

pub struct Outcomes<'t> {
    /// Loot's are in the order that bits roll them. A list has only those that can drop.
    pub each: Vec<Outcome<'t>>,
    /// The chance of no item. It is `None` for loot, where a roll gives exactly one.
    pub nothing: Option<f64>,
    pub luck: i32,
}

#[derive(Clone, Copy)]
pub struct Outcome<'t> {
    pub name: &'t str,
    /// Of at least one.
    pub chance: f64,
    /// Over all rolls.
    pub mean: f64,
    /// In a roll that gives any.
    pub min: u64,
    pub max: u64,
}

impl Outcome<'_> {
    pub fn nothing(chance: f64) -> Self {
        Self { name: NO_ITEM, chance, mean: 0.0, min: 0, max: 0 }
    }

    pub fn count(&self) -> String {
        range(self.min, self.max)
    }
}

impl<'t> Outcomes<'t> {
    pub fn is_list(&self) -> bool {
        self.nothing.is_some()
    }

    /// Each outcome, and then no item if that can happen.
    pub fn with_nothing(&self) -> Vec<Outcome<'t>> {
        let nothing = self.nothing.filter(|&chance| chance > 0.0).map(Outcome::nothing);
        self.each.iter().copied().chain(nothing).collect()
    }

    /// What the text, the report, CSV and JSON say of each of `rows`.
    pub fn columns(&self, rows: &[Outcome<'_>]) -> Columns {
        let mut columns = Columns::with_bars(rows, |it| it.chance);
        columns.add("outcome", "outcome", rows, |it| Value::Written(it.name.to_owned()));
        columns.add("chance", "chance", rows, |it| Value::Chance(it.chance, always_percent));
        columns.add("", "odds", rows, |it| Value::Chance(it.chance, one_in));
        columns.add("one_in", "", rows, |it| Value::Number(1.0 / it.chance, decimal));
        if self.is_list() {
            columns.add("", "count", rows, |it| Value::Words(it.count()));
            columns.add("mean", "mean", rows, |it| Value::Number(it.mean, mean));
            columns.add("min", "", rows, |it| Value::data(it.min));
            columns.add("max", "", rows, |it| Value::data(it.max));
        }
        columns
    }
}

/// Such as ", at luck 150", or nothing.
pub fn at_luck(luck: i32) -> String {
    if luck == 0 { String::new() } else { format!(", at luck {luck}") }
}
