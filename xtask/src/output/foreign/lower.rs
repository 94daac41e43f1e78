//! The model as calls of the constructors that every runtime has, with the same arguments in the
//! same order.

use prd_tables::Chance;
use prd_tables_build::__tool::{
    Config, Curve, Entry, Outcome, Outcomes, PityTable, Table, thresholds,
};
use prd_tables_build::DiceTable;

use super::text::{wide, wrapped};
use crate::render::joined;

pub const DIGEST_ABOUT: &str = Config::DIGEST_ABOUT;
pub const OUTCOMES_ABOUT: &str = Outcomes::ABOUT;

/// One key of the config.
pub struct Constant<'c> {
    pub entry: &'c Entry,
    /// One line. No text that the config accepts holds `*/`, but a comment must not depend on that.
    pub about: String,
    /// One, unless it is a list.
    pub values: Vec<Value<'c>>,
}

pub enum Value<'c> {
    Chance(Chance),
    Dice(Arguments<'c>),
    Pity(Arguments<'c>),
    Loot { group: &'c Outcomes, places: Arguments<'c>, outcomes: Vec<&'c Outcome> },
    Drops { group: &'c Outcomes, digest: u64, index: usize, sort: Sort },
}

/// What decides a drop list's type.
#[derive(Clone, Copy)]
pub struct Sort {
    pub remembers: bool,
    pub is_by_level: bool,
}

impl Sort {
    /// The name of its type at one level.
    pub fn list(self) -> &'static str {
        if self.remembers { "PlayerList" } else { "DropList" }
    }
}

/// Some numbers, and then an array.
pub struct Arguments<'c> {
    numbers: Vec<Number>,
    pub array: &'c [u64],
}

#[derive(Clone, Copy)]
enum Number {
    /// It fits 32 bits, signed or not.
    Small(i64),
    Wide(u64),
}

pub fn lower(config: &Config) -> impl Iterator<Item = Constant<'_>> {
    config.entries.iter().map(|entry| {
        let remembers = remembers(entry);
        Constant {
            entry,
            about: entry.about().replace("*/", "* /"),
            values: entry.tables.iter().map(|table| value(table, remembers)).collect(),
        }
    })
}

fn value(table: &Table, remembers: bool) -> Value<'_> {
    match table {
        &Table::Chance(ppm) | &Table::Prd(ppm) | &Table::Quota(ppm) => {
            Value::Chance(Chance::from_ppm(ppm))
        }
        Table::Dice(roll) => Value::Dice(dice(&roll.table)),
        Table::Pity(table) => Value::Pity(pity(table)),
        Table::Drops(list) => Value::Drops {
            group: &list.group.outcomes,
            digest: list.list().digest,
            index: list.index,
            sort: Sort { remembers, is_by_level: list.list().is_by_level },
        },
        Table::Loot(loot) => Value::Loot {
            group: &loot.group,
            places: dice(&loot.indexes),
            outcomes: loot.outcomes().collect(),
        },
    }
}

/// An array has one type, so all its lists remember if one does.
fn remembers(entry: &Entry) -> bool {
    entry.tables.iter().any(|table| matches!(table, Table::Drops(list) if list.list().remembers))
}

pub fn pity(table: &PityTable) -> Arguments<'_> {
    let Curve { listed, base, step, soft, hard } = &table.curve;
    let counts = [table.guaranteed_by.unwrap_or(0), *soft, hard.unwrap_or(0)]
        .map(|count| Number::Small(count.into()));
    let numbers = [Number::Wide(table.curve.digest())]
        .into_iter()
        .chain(counts)
        .chain([*base, *step].map(Number::Wide));
    Arguments { numbers: numbers.collect(), array: listed }
}

pub fn dice(table: &DiceTable) -> Arguments<'_> {
    let rows = thresholds(table);
    let [min, max, first] =
        [table.min(), table.max(), rows.lowest].map(|total| Number::Small(total.into()));
    let numbers =
        vec![min, max, Number::Wide(table.digest()), first, Number::Small(rows.stride.into())];
    Arguments { numbers, array: &rows.last_bits }
}

impl Arguments<'_> {
    /// `suffix` marks a 64-bit literal.
    pub fn numbers(&self, suffix: &str) -> String {
        let literal = |number: &Number| match *number {
            Number::Small(number) => number.to_string(),
            Number::Wide(number) => wide(number, suffix),
        };
        joined(self.numbers.iter().map(literal), ", ")
    }

    pub fn array(&self, suffix: &str, indent: &str) -> String {
        wrapped(self.array.iter().map(|&number| wide(number, suffix)), indent)
    }
}
