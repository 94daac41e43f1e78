//! A solved loot table.

use std::sync::Arc;

use num_integer::Integer;

use super::shares::Shares;
use crate::base::budget::Budget;
use crate::dice::table::DiceTable;
use crate::kinds::outcomes::{Outcome, Outcomes};

/// A loot table, with nested ones expanded.
#[derive(Clone, Debug)]
pub struct LootTable {
    /// The enum of its group.
    pub group: Arc<Outcomes>,
    /// Its rows as they were written, with nested tables not expanded.
    pub rows: Vec<LootRow>,
    /// For each of its outcomes, the index into the group's variants.
    pub variants: Vec<usize>,
    /// Rolls an index into its outcomes.
    pub indexes: DiceTable,
    /// The exact chance of each outcome.
    pub shares: Shares,
}

/// One key of a loot table.
#[derive(Clone, Debug, PartialEq)]
pub struct LootRow {
    /// An outcome's name, or `@` and a table's label.
    pub item: String,
    /// Its weight or chance, as it was written.
    pub share: String,
    /// The chance that this row is picked.
    pub chance: f64,
}

impl LootTable {
    /// Its outcomes, in order.
    pub fn outcomes(&self) -> impl Iterator<Item = &Outcome> {
        self.variants.iter().map(|&variant| &self.group.variants[variant])
    }

    /// Each outcome's name, with its chance.
    pub fn named_chances(&self) -> impl Iterator<Item = (&str, f64)> {
        self.outcomes().map(|outcome| &*outcome.name).zip(self.indexes.pmf().iter().copied())
    }

    /// Each chance in lowest terms, or `None` if they are too long to reduce in a few seconds.
    #[must_use]
    pub fn fractions(&self) -> Option<Vec<String>> {
        let Shares { weights, denominator } = &self.shares;
        // The binary algorithm makes a pass over the words for each bit.
        let work = weights.len() as u64 * denominator.bits() * (denominator.bits() / 64 + 8);
        Budget::full().spend(work).ok()?;
        let reduced = weights.iter().map(|weight| {
            let common = weight.gcd(denominator);
            if common == *denominator {
                (weight / common).to_string()
            } else {
                format!("{}/{}", weight / &common, denominator / &common)
            }
        });
        Some(reduced.collect())
    }
}
