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

use crate::catalog::Table;
use crate::dice::Odds;
use crate::drops::Source;
use crate::drops::group::{self, DropGroup};
use crate::guide::{GuideTable, fill};
use crate::{__v1, Dice, DropList, Loot, Pity, PlayerList};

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

static NAMES: Interner<str> = Interner::new();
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
    let layout = Layout::new(solved);
    let lists = layout.lists.iter().map(|list| {
        group::list(list.first, list.own, list.weighted, list.guide, list.parts, list.lucky_bits)
            .with_form(list.form, list.level)
    });
    let rows = layout.rows.iter().map(|row| group::record(row.threshold, row.numbers()));
    let (lists, rows): (Vec<_>, Vec<_>) = (lists.collect(), rows.collect());
    let counts: Vec<Dice> = solved.counts.iter().map(dice).collect();
    let group = group::group(
        LISTS.get(&lists),
        ROWS.get(&rows),
        GUIDES.get(&layout.guides),
        COUNTS.get(&counts),
        NAME_LISTS.get(names),
    );
    GROUPS.get(&group.with_rules(rules(solved, &layout)))
}

fn rules(solved: &solved::DropGroup, layout: &Layout) -> &'static group::Rules {
    static RULES: Interner<[group::Rule]> = Interner::new();
    static RESETS: Interner<[u32]> = Interner::new();
    static CURVES: Interner<[Pity]> = Interner::new();
    static WHOLES: Interner<group::Rules> = Interner::new();
    let rules: Vec<_> = layout.rules.iter().map(|rule| group::rule(rule.numbers())).collect();
    let curves: Vec<_> = solved.curves.iter().map(pity).collect();
    let counters: Vec<_> = solved.counters.iter().map(|name| NAMES.get(name)).collect();
    WHOLES.get(&group::rules(
        RULES.get(&rules),
        RESETS.get(&layout.resets),
        CURVES.get(&curves),
        NAME_LISTS.get(&counters),
    ))
}

/// One of the lists of `group`.
fn list_of(
    group: &'static DropGroup<&'static str>,
    list: &solved::DropList,
) -> DropList<&'static str> {
    DropList {
        group: Source::Loaded(group),
        index: list.index as u32,
        level: 0,
        digest: list.list().digest,
    }
}

/// One of the lists of `group`, as a catalog holds it.
pub(super) fn table_of(
    group: &'static DropGroup<&'static str>,
    list: &solved::DropList,
    remembers: bool,
) -> Table {
    let plain = list_of(group, list);
    match (list.list().is_by_level, remembers) {
        (true, _) => Table::ByLevel(__v1::by_level(plain.into(), plain.digest)),
        (false, true) => Table::Player(plain.into()),
        (false, false) => Table::Drops(plain),
    }
}

/// A list of any sort as a `PlayerList` of names, at `level`.
pub fn player_list(list: &solved::DropList, level: u32) -> PlayerList<&'static str> {
    let plain = list_of(drop_group(&list.group, &names(&list.group.outcomes)), list);
    let whole = PlayerList::from(plain);
    if list.list().is_by_level { __v1::by_level(whole, plain.digest).at(level) } else { whole }
}
