//! What each of `from` means.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use super::Ask;
use super::lookup::{Lookup, Meaning};
use crate::base::chance;
use crate::diagnostic::{Fault, printable, quoted};
use crate::kinds::drops::{DropGroup, needs_a_level};
use crate::model::entry::Table;
use crate::model::wait::{Gate, GateOdds};

/// One of `from`.
pub(super) struct Found {
    pub gate: Gate,
    /// Whether it is a drop list.
    pub is_list: bool,
    /// The level in its brackets.
    pub level: Option<u32>,
}

impl Lookup<'_> {
    pub(super) fn gate(&mut self, text: &str) -> Result<Found, Fault> {
        let typed = |odds| {
            let gate = checked_roll(Gate { name: printable(text.trim()), odds })?;
            Ok(Found { gate, is_list: false, level: None })
        };
        let named = match self.meaning(text, false)? {
            Meaning::Chance(chance) => return typed(GateOdds::Plain(chance)),
            Meaning::Roll(roll) => return typed(GateOdds::Roll(roll.table)),
            Meaning::Named(named) => named,
        };
        let (table, name) = (self.table(&named)?, named.to_string());
        let odds = match table {
            &Table::Chance(ppm) => GateOdds::Plain(f64::from(ppm) / f64::from(chance::MILLION)),
            &Table::Prd(ppm) => GateOdds::Prd(ppm),
            &Table::Quota(ppm) => GateOdds::Quota(ppm),
            Table::Pity(pity) => GateOdds::Pity(pity.curve.clone()),
            Table::Dice(roll) => GateOdds::Roll(roll.table.clone()),
            Table::Loot(loot) => {
                let group = self.known.loot.entry(name.clone());
                GateOdds::Items(
                    Arc::clone(group.or_insert_with(|| DropGroup::of_loot(loot).into())),
                    0,
                )
            }
            Table::Drops(list) => GateOdds::Items(Arc::clone(&list.group), list.index),
        };
        self.pay(odds.rows())?;
        let (gate, is_list) =
            (checked_roll(Gate { name, odds })?, matches!(table, Table::Drops(_)));
        Ok(Found { gate, is_list, level: named.level })
    }

    /// Where the player starts. No counter may be both a gate's and the list's.
    pub(super) fn memory(
        &mut self,
        ask: &Ask,
        earlier: &[Gate],
        last: &Gate,
        level: u32,
    ) -> Result<BTreeMap<String, u32>, Fault> {
        let curves =
            earlier.iter().chain([last]).filter(|gate| matches!(gate.odds, GateOdds::Pity(_)));
        let (mut counters, mut repeated) = (BTreeSet::new(), HashSet::new());
        repeated.extend(curves.map(|gate| &*gate.name).filter(|&name| !counters.insert(name)));
        let is_needed = !(counters.is_empty() && ask.memory.is_empty());
        if let (GateOdds::Items(group, index), true) = (&last.odds, is_needed) {
            let reach = self.reach(group, *index, level)?;
            self.pay(reach.counters.len())?;
            let mut names = reach.counters.iter().map(|&counter| &*group.counters[counter]);
            if let Some(name) = names.find(|&name| !counters.insert(name)) {
                return Err(Fault::new(
                    format!(
                        "the curve `{name}` is a gate, and {} uses its counter too",
                        quoted(&last.name)
                    ),
                    "leave that gate out, since the list rolls the curve itself, or give the gate a curve of its own",
                ));
            }
        }
        let memory = self.directory.memory(&ask.memory, &counters)?;
        match memory.keys().find(|name| repeated.contains(name.as_str())) {
            Some(name) => Err(Fault::new(
                format!(
                    "two gates follow `{name}` and count their misses apart, so `memory` may mean either"
                ),
                "give one of them a curve of its own",
            )),
            None => Ok(memory),
        }
    }
}

/// A list by level has no odds until it is given one.
pub(super) fn check_level(Gate { name, odds }: &Gate, level: Option<u32>) -> Result<(), Fault> {
    match (odds, level) {
        (GateOdds::Items(group, index), None) if group.lists[*index].is_by_level => {
            Err(needs_a_level(name))
        }
        _ => Ok(()),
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
