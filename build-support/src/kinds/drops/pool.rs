//! The table of a `distinct` row, made flat.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use super::list::Count;
use super::written::{Source, WrittenList, WrittenRow};
use crate::base::budget::Budget;
use crate::diagnostic::{Fault, Faults, Located, quoted};
use crate::kinds::loot::{self, LootTable, Part};
use crate::kinds::outcomes::Outcomes;

/// A list as one pick among outcomes.
pub(super) struct Pool {
    pub table: LootTable,
    /// For each variant, its count and whether it is lucky.
    pub traits: HashMap<usize, (Count, bool)>,
}

/// Flattens each of a group's lists at most once.
pub(super) struct Pools<'g> {
    outcomes: Arc<Outcomes>,
    loot: &'g [Option<LootTable>],
    written: &'g [Option<WrittenList>],
    kept: HashMap<usize, Rc<Pool>>,
}

impl<'g> Pools<'g> {
    pub fn new(
        outcomes: Arc<Outcomes>,
        loot: &'g [Option<LootTable>],
        written: &'g [Option<WrittenList>],
    ) -> Self {
        Self { outcomes, loot, written, kept: HashMap::new() }
    }

    /// The list at `index`, for the `distinct` row at `offset`. Its rows may roll tiers, which are flat.
    pub fn of(
        &mut self,
        index: usize,
        offset: usize,
        budget: &mut Budget,
    ) -> Result<Rc<Pool>, Faults> {
        if let Some(pool) = self.kept.get(&index) {
            return Ok(Rc::clone(pool));
        }
        let list = self.written[index].as_ref().ok_or_else(Faults::default)?;
        let refuse = |problem: &str, help: &str| {
            Fault::new(format!("`distinct` cannot pick from this list, which {problem}"), help)
                .at(offset)
        };
        let shares = list.shares.as_ref().filter(|_| list.rows.iter().all(WrittenRow::is_weighted));
        let Some(shares) = shares else {
            return Err(refuse("has a row with no `weight`", "move that row to a list of its own"));
        };
        let mut tiers = HashMap::new();
        for inner in list.rows.iter().filter_map(WrittenRow::nested).map(|inner| inner.value) {
            let tier = self.written[inner].as_ref().ok_or_else(Faults::default)?;
            let is_flat = |row: &WrittenRow| {
                row.is_weighted() && matches!(row.source, Some(Source::Outcome(_)))
            };
            if !tier.rows.iter().all(is_flat) {
                return Err(refuse(
                    "rolls a list that is not flat",
                    "give each row of that one a `weight` and an outcome, or copy its rows in",
                ));
            }
            tiers.insert(inner, self.of(inner, offset, budget)?);
        }
        let (mut traits, mut parts) = (HashMap::new(), Vec::new());
        for row in &list.rows {
            let (part, tier) = match row.source {
                Some(Source::Outcome(variant)) => (Part::Outcome(variant), None),
                None => {
                    let help =
                        "remove that row, and give this one a `chance` or a range as its `count`";
                    return Err(refuse("has a row of nothing", help));
                }
                _ if row.count != Count::ONE => {
                    let help = "remove that row's `count`";
                    return Err(refuse("rolls a table more than once in one row", help));
                }
                Some(Source::Loot(tier)) => {
                    (Part::Table(self.loot[tier].as_ref().ok_or_else(Faults::default)?), None)
                }
                Some(Source::List(tier)) => (Part::Table(&tiers[&tier].table), Some(&tiers[&tier])),
            };
            for &variant in part.variants() {
                let (count, is_lucky) =
                    tier.map_or((row.count, false), |tier| tier.traits[&variant]);
                if traits.insert(variant, (count, is_lucky || row.is_lucky)).is_some() {
                    let name = quoted(&self.outcomes.variants[variant].name);
                    return Err(refuse(&format!("has {name} in two rows"), "keep it in just one"));
                }
            }
            parts.push(Located { offset, value: part });
        }
        let table = loot::flatten(offset, &parts, shares, &self.outcomes, budget)?;
        Ok(Rc::clone(self.kept.entry(index).or_insert(Rc::new(Pool { table, traits }))))
    }
}
