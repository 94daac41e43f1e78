//! Solved tables as the runtime's, which are `'static`. Each distinct piece is leaked just once.

use std::borrow::ToOwned;
use std::boxed::Box;
use std::collections::{BTreeMap, HashSet};
use std::hash::Hash;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::vec::Vec;

use prd_tables_build::__runtime::{
    self as solved, Curve, Layout, LootTable, Outcomes, PityTable, thresholds,
};
use prd_tables_build::DiceTable;

use crate::dice::Odds;
use crate::drops::Source;
use crate::drops::group::{self, DropGroup};
use crate::guide::{GuideTable, fill};
use crate::{__v1, Dice, DropList, Loot, Pity};

struct Interner<T: ?Sized + 'static>(LazyLock<Mutex<HashSet<&'static T>>>);

impl<T: ?Sized + Eq + Hash + ToOwned<Owned: Into<Box<T>>>> Interner<T> {
    const fn new() -> Self {
        Self(LazyLock::new(Mutex::default))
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

static NAME_LISTS: Interner<[&str]> = Interner::new();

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
    let dice = __v1::dice(Box::leak(Box::new(guide)), Box::leak(Box::new(odds)));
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
    let names: Vec<&str> = table.variants.iter().map(|&variant| names[variant]).collect();
    Loot::new(
        guided(&table.indexes, thresholds(&table.indexes).fine_buckets()),
        NAME_LISTS.get(&names),
    )
}

/// A group's lists, with `names` for their outcomes.
pub(super) fn drop_group(
    solved: &solved::DropGroup,
    names: &[&'static str],
) -> &'static DropGroup<&'static str> {
    static LISTS: Interner<[group::List]> = Interner::new();
    static ROWS: Interner<[group::Row]> = Interner::new();
    static GUIDES: Interner<[u16]> = Interner::new();
    static COUNTS: Interner<[Dice]> = Interner::new();
    static GROUPS: Interner<DropGroup<&str>> = Interner::new();
    let Layout { lists, rows, guides, .. } = Layout::new(solved);
    let lists = lists.iter().map(|list| {
        group::list(list.first, list.own, list.weighted, list.guide, list.parts, list.lucky_bits)
    });
    let rows = rows.iter().map(|row| group::record(row.threshold, row.numbers()));
    let (lists, rows): (Vec<_>, Vec<_>) = (lists.collect(), rows.collect());
    let counts: Vec<Dice> = solved.counts.iter().map(dice).collect();
    GROUPS.get(&group::group(
        LISTS.get(&lists),
        ROWS.get(&rows),
        GUIDES.get(&guides),
        COUNTS.get(&counts),
        NAME_LISTS.get(names),
    ))
}

/// One of the lists of `group`.
pub(super) fn list_of(
    group: &'static DropGroup<&'static str>,
    list: &solved::DropList,
) -> DropList<&'static str> {
    DropList { group: Source::Loaded(group), index: list.index as u32, digest: list.list().digest }
}

/// The list as a `DropList` of names.
pub fn drop_list(list: &solved::DropList) -> DropList<&'static str> {
    list_of(drop_group(&list.group, &names(&list.group.outcomes)), list)
}
