//! What each of `from` means.

use std::sync::Arc;

use super::lookup::{Lookup, Meaning};
use crate::base::chance;
use crate::diagnostic::{Fault, printable, quoted};
use crate::kinds::drops::DropGroup;
use crate::model::entry::Table;
use crate::model::wait::{Gate, GateOdds};

impl Lookup<'_> {
    /// The gate, and whether it is a drop list.
    pub(super) fn gate(&mut self, text: &str) -> Result<(Gate, bool), Fault> {
        let typed = |odds| Ok((checked_roll(Gate { name: printable(text.trim()), odds })?, false));
        let named = match self.meaning(text, false)? {
            Meaning::Chance(chance) => return typed(GateOdds::Plain(chance)),
            Meaning::Roll(roll) => return typed(GateOdds::Roll(roll.table)),
            Meaning::Named(named) => named,
        };
        let table = self.table(&named)?;
        let odds = match table {
            &Table::Chance(ppm) => GateOdds::Plain(f64::from(ppm) / f64::from(chance::MILLION)),
            &Table::Prd(ppm) => GateOdds::Prd(ppm),
            &Table::Quota(ppm) => GateOdds::Quota(ppm),
            Table::Pity(pity) => GateOdds::Pity(pity.curve.clone()),
            Table::Dice(roll) => GateOdds::Roll(roll.table.clone()),
            Table::Loot(loot) => GateOdds::Items(Arc::new(DropGroup::of_loot(loot)), 0),
            Table::Drops(list) => GateOdds::Items(Arc::clone(&list.group), list.index),
        };
        self.pay(odds.rows())?;
        Ok((
            checked_roll(Gate { name: named.to_string(), odds })?,
            matches!(table, Table::Drops(_)),
        ))
    }
}

/// The doubt of `250` or `d512` as the last gate, where one roll is sure to reach the total that is wanted.
pub(super) fn odds_as_a_total(last: &Gate, count: Option<u64>) -> Option<Fault> {
    let GateOdds::Roll(table) = &last.odds else { return None };
    let (least, most) = (table.min().unsigned_abs(), table.max().unsigned_abs());
    let is_unasked = count.is_none() || least == most;
    (is_unasked && most > 1 && u64::from(least) >= count.unwrap_or(1)).then(|| {
        Fault::new(
            format!("{} is an amount, and its first roll always ends the wait", quoted(&last.name)),
            format!("write \"1/{most}\" for a chance of 1 in {most}, or give `count` the total to add up to, such as {}", 10 * u64::from(most)),
        )
    })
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
