//! How many of an outcome a roll gives, and rolls that give no item.

use crate::render::Text;
use crate::render::numbers::grouped;

/// Stands among the outcomes for a roll with no item at all. No outcome's name is empty.
pub const NO_ITEM: &str = "";

/// An outcome, or [`NO_ITEM`], for people.
pub fn outcome_label(outcome: &str) -> Text {
    if outcome == NO_ITEM { "(no item)".into() } else { Text::written(outcome) }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Amount {
    /// Of at least one.
    pub chance: f64,
    /// Over all rolls.
    pub mean: f64,
    /// In a roll that gives any.
    pub min: u64,
    pub max: u64,
}

impl Amount {
    /// That of an outcome which comes one at a time.
    pub fn single(chance: f64) -> Self {
        Self { chance, mean: chance, min: 1, max: 1 }
    }

    /// Such as "1" or "100 to 1,250".
    pub fn range(self) -> String {
        let [min, max] = [self.min, self.max].map(grouped);
        if min == max { min } else { format!("{min} to {max}") }
    }
}
