//! What each of `from` means.

use std::sync::Arc;

use super::lookup::{Lookup, pay};
use crate::base::budget::Budget;
use crate::base::chance;
use crate::diagnostic::{Fault, printable, quoted};
use crate::dice::table::{DiceTable, nearest};
use crate::kinds::drops::DropGroup;
use crate::model::entry::Table;
use crate::model::wait::{Gate, GateOdds};

impl Lookup<'_> {
    /// A table's name comes before a roll that is spelled the same.
    pub(super) fn gate(&self, text: &str, budget: &mut Budget) -> Result<Gate, Fault> {
        let text = text.trim();
        let Some((name, table)) = self.table(text)? else {
            return checked_roll(Gate { odds: self.typed(text, budget)?, name: printable(text) });
        };
        let odds = match table {
            &Table::Chance(ppm) => GateOdds::Plain(f64::from(ppm) / f64::from(chance::MILLION)),
            &Table::Prd(ppm) => GateOdds::Prd(ppm),
            Table::Pity(pity) => GateOdds::Pity(pity.curve.clone()),
            Table::Dice(roll) => GateOdds::Roll(roll.table.clone()),
            Table::Loot(loot) => GateOdds::Items(Arc::new(DropGroup::of_loot(loot)), 0),
            Table::Drops(list) => GateOdds::Items(Arc::clone(&list.group), list.index),
        };
        pay(odds.rows(), budget)?;
        checked_roll(Gate { name, odds })
    }

    fn typed(&self, text: &str, budget: &mut Budget) -> Result<GateOdds, Fault> {
        let no_chance = match chance::exact(text) {
            Ok(chance) => {
                return Ok(GateOdds::Plain(nearest(&chance.numerator, &chance.denominator)));
            }
            Err(fault) => fault,
        };
        let is_numeric = text
            .to_ascii_lowercase()
            .replace("in", "/")
            .chars()
            .all(|c| c.is_ascii_digit() || " .,/%-".contains(c));
        if is_numeric && !text.contains("..") && text.parse::<u64>().is_err() {
            return Err(no_chance);
        }
        // No die starts with three letters, though a function does.
        let is_wordy = text.chars().take_while(char::is_ascii_alphabetic).count() >= 3
            && !text.contains(['(', '[', '=']);
        match DiceTable::within(text, budget) {
            Ok(table) => Ok(GateOdds::Roll(table)),
            Err(_) if is_wordy || text.starts_with('@') => Err(self.unknown(text, budget)),
            Err(fault) => Err(fault),
        }
    }
}

fn checked_roll(gate: Gate) -> Result<Gate, Fault> {
    match &gate.odds {
        GateOdds::Roll(table) if table.min() < 0 => Err(Fault::new(
            format!(
                "{} can be negative, so its totals cannot count towards a goal",
                quoted(&gate.name)
            ),
            "hold the roll at 0, as in `max(d6-2,0)`",
        )),
        _ => Ok(gate),
    }
}

/// A gate that is not the last must succeed or fail. A roll that is a condition does.
pub(super) fn as_step(gate: Gate) -> Result<Gate, Fault> {
    match &gate.odds {
        GateOdds::Roll(table) if table.max() <= 1 => {
            Ok(Gate { odds: GateOdds::Plain(table.mean()), ..gate })
        }
        GateOdds::Roll(_) | GateOdds::Items(..) => Err(Fault::new(
            format!(
                "{} neither succeeds nor fails, so it can only be the last gate",
                quoted(&gate.name)
            ),
            "put the chances and curves first, and at most one roll, loot table or list at the end",
        )),
        _ => Ok(gate),
    }
}
