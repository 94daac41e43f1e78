//! Solved tables as the runtime's, which are `'static`. Each distinct piece is leaked just once.

use std::borrow::ToOwned;
use std::boxed::Box;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};
use std::vec::Vec;

use prd_tables_build::__runtime::{Curve, LootTable, Outcomes, PityTable, thresholds};
use prd_tables_build::DiceTable;

use crate::dice::Odds;
use crate::guide::{GuideTable, fill};
use crate::{__v1, Dice, Loot, Pity};

struct Interner<T: ?Sized + 'static>(Mutex<BTreeSet<&'static T>>);

impl<T: ?Sized + Ord + ToOwned<Owned: Into<Box<T>>>> Interner<T> {
    const fn new() -> Self {
        Self(Mutex::new(BTreeSet::new()))
    }

    fn get(&self, value: &T) -> &'static T {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let found = kept.get(value).copied();
        found.unwrap_or_else(|| {
            let value = Box::leak(value.to_owned().into());
            kept.insert(value);
            value
        })
    }
}

/// The table as a `Dice`.
pub fn dice(table: &DiceTable) -> Dice {
    guided(table, 0)
}

/// With a fine guide of so many buckets.
fn guided(table: &DiceTable, buckets: usize) -> Dice {
    /// By digest, which tables that differ only where no bits can roll may share.
    static KEPT: Mutex<BTreeMap<u64, Vec<(&DiceTable, Dice)>>> = Mutex::new(BTreeMap::new());
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let alike = kept.entry(table.digest()).or_default();
    let is_same = |(other, dice): &&(&DiceTable, Dice)| {
        *other == table && dice.thresholds.fine_guide.len() == buckets
    };
    if let Some(&(_, dice)) = alike.iter().find(is_same) {
        return dice;
    }
    let table: &'static DiceTable = Box::leak(Box::new(table.clone()));
    let thresholds = thresholds(table);
    let fine_guide = std::vec![0; buckets].leak();
    fill(fine_guide, &thresholds.last_bits);
    let guide = GuideTable::new(thresholds.lowest, thresholds.stride, &thresholds.last_bits)
        .with_fine_guide(fine_guide);
    let odds = Odds::new(
        table.min(),
        table.digest(),
        table.tail(),
        table.mean(),
        table.variance(),
        table.pmf(),
    );
    let dice = Dice::new(Box::leak(Box::new(guide)), Box::leak(Box::new(odds)));
    alike.push((table, dice));
    dice
}

/// The curve as a `Pity`.
pub fn pity(table: &PityTable) -> Pity {
    static LISTS: Interner<[u64]> = Interner::new();
    let Curve { ref listed, base, step, soft, hard } = table.curve;
    __v1::pity(
        LISTS.get(listed),
        base,
        step,
        soft,
        hard.unwrap_or(0),
        table.curve.digest(),
        table.rate(),
    )
}

/// The name of each variant.
pub(super) fn names(group: &Outcomes) -> Vec<&'static str> {
    static NAMES: Interner<str> = Interner::new();
    group.variants.iter().map(|outcome| NAMES.get(&outcome.name)).collect()
}

/// `names` are its group's.
pub(super) fn loot(table: &LootTable, names: &[&'static str]) -> Loot<&'static str> {
    static LISTS: Interner<[&str]> = Interner::new();
    let names: Vec<&str> = table.variants.iter().map(|&variant| names[variant]).collect();
    Loot::new(guided(&table.indexes, thresholds(&table.indexes).fine_buckets()), LISTS.get(&names))
}
