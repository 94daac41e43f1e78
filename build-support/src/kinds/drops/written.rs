//! A list as its author wrote it: the keys of a row, and a row whose keys are each valid.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::list::{Count, DropGroup, List};
use super::rule::Move;
use crate::base::literal::Literal;
use crate::base::ratio::Ratio;
use crate::diagnostic::Located;
use crate::kinds::pity::PityTable;

/// One key of a row, in a config or as a column of a sheet.
#[derive(Clone, Copy, Debug)]
pub struct RowKey {
    /// As a config spells it.
    pub name: &'static str,
    /// What its value is.
    pub holds: Holds,
    /// What other games call it. They are suggested, and never taken for it.
    pub other_names: &'static [&'static str],
}

/// What the value of a key is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    /// An outcome, or `@` and a table.
    Item,
    /// A chance, or `@` and a curve.
    Chance,
    /// A number, a chance, `"rest"`, or `@` and a curve.
    Weight,
    /// A number, a range or a roll.
    Count,
    /// True or false.
    Switch,
    /// Curves and tables.
    Names,
    /// A number, a range or such as `"80+"`.
    Levels,
    /// Such as `"+1"` or `"to 0"`.
    Move,
}

const fn key(name: &'static str, holds: Holds, other_names: &'static [&'static str]) -> RowKey {
    RowKey { name, holds, other_names }
}

/// Every key of a row, in the order that they are written out.
pub const ROW_KEYS: [RowKey; 12] = [
    key("item", Holds::Item, &["name", "id", "table"]),
    key("chance", Holds::Chance, &["probability", "rate", "rarity"]),
    key("weight", Holds::Weight, &[]),
    key("count", Holds::Count, &["quantity", "amount", "qty", "rolls", "picks"]),
    key("lucky", Holds::Switch, &[]),
    key("distinct", Holds::Switch, &["unique"]),
    key("once", Holds::Switch, &[]),
    key("no_repeats", Holds::Switch, &[]),
    key("refills", Holds::Switch, &[]),
    key("resets", Holds::Names, &[]),
    key("level", Holds::Levels, &["levels", "lvl"]),
    key("moves", Holds::Move, &[]),
];

/// One list of a config.
#[derive(Clone, Debug)]
pub struct DropList {
    /// All the lists of its group.
    pub group: Arc<DropGroup>,
    /// Which of them it is.
    pub index: usize,
    /// Its rows as they were written.
    pub rows: Vec<WrittenRow>,
}

impl DropList {
    /// Its rows that can drop.
    #[must_use]
    pub fn list(&self) -> &List {
        &self.group.lists[self.index]
    }

    /// Whether a game must say at which level to roll it.
    #[must_use]
    pub fn is_by_level(&self) -> bool {
        self.list().is_by_level
    }
}

/// A row, with its names looked up.
#[derive(Clone, Debug)]
pub struct WrittenRow {
    /// An outcome's name, or `@` and a table's label. A row of nothing has none.
    pub item: Option<String>,
    /// That it drops, or that it is picked, at its first level, with no luck and an empty memory.
    pub chance: f64,
    /// The same for any two spellings of one row of an item.
    pub meaning: u64,
    /// Its `level`. The last of `"80+"` is `u32::MAX`.
    pub levels: Option<RangeInclusive<u32>>,
    pub(crate) spelling: String,
    pub(crate) offset: usize,
    pub(crate) source: Option<Source>,
    /// The 85 of `@zombie[85]`.
    pub(crate) fixed_level: Option<u32>,
    /// These two have a value for each level from the row's first. The last holds from there on.
    pub(crate) odds: Vec<RowOdds>,
    pub(crate) counts: Vec<Count>,
    /// Whether its `level` is one number.
    pub(crate) has_bare_level: bool,
    /// Whether it has a chance at any level, with any memory.
    pub(crate) can_drop: bool,
    pub(crate) is_lucky: bool,
    pub(crate) is_distinct: bool,
    /// The counter that spends it.
    pub(crate) once: Option<String>,
    pub(crate) no_repeats: bool,
    pub(crate) refills: bool,
    /// The labels of curves and tables, in order.
    pub(crate) resets: Vec<String>,
    pub(crate) moves: Option<Move>,
}

/// How a row drops.
#[derive(Clone, Debug)]
pub(crate) enum RowOdds {
    /// On its own. A row with neither `chance` nor `weight` has a chance of 1.
    Chance(Ratio),
    /// As the one pick among the weighted rows.
    Weight(Located<Literal>),
    /// Either way, as often as a curve says.
    Curve { curve: Arc<NamedCurve>, is_weight: bool },
}

/// A curve of `[pity]` that a row follows.
#[derive(Debug)]
pub(crate) struct NamedCurve {
    /// Its label, which is also the name of its counter.
    pub name: String,
    pub table: PityTable,
    /// The highest of its thresholds.
    pub peak: u64,
}

/// What an `item` names, as an index into those of its kind in the group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Source {
    Outcome(usize),
    Loot(usize),
    List(usize),
}

impl RowOdds {
    pub fn curve(&self) -> Option<&Arc<NamedCurve>> {
        let Self::Curve { curve, .. } = self else { return None };
        Some(curve)
    }

    pub fn is_rest(&self) -> bool {
        matches!(self, Self::Weight(weight) if weight.value.is_rest())
    }
}

impl WrittenRow {
    /// All of it but the item, such as `weight 60, count 100..250, lucky`.
    #[must_use]
    pub fn spelling(&self) -> &str {
        &self.spelling
    }

    /// Whether it is one of those that a roll picks from.
    #[must_use]
    pub fn is_weighted(&self) -> bool {
        matches!(self.odds[0], RowOdds::Weight(_) | RowOdds::Curve { is_weight: true, .. })
    }

    /// The list that it rolls, if any.
    pub(crate) fn nested(&self) -> Option<Located<usize>> {
        let Some(Source::List(value)) = self.source else { return None };
        Some(Located { offset: self.offset, value })
    }

    /// Its first level and its last.
    pub(crate) fn span(&self) -> (u32, u32) {
        self.levels.clone().map_or((0, u32::MAX), RangeInclusive::into_inner)
    }

    pub(crate) fn odds_at(&self, level: u32) -> &RowOdds {
        self.value_at(&self.odds, level)
    }

    pub(crate) fn count_at(&self, level: u32) -> Count {
        *self.value_at(&self.counts, level)
    }

    fn value_at<'v, T>(&self, values: &'v [T], level: u32) -> &'v T {
        &values[((level - self.span().0) as usize).min(values.len() - 1)]
    }

    /// Each of its `odds` or `counts`, with the first level and the last at which it holds.
    pub(crate) fn runs<'v, T>(
        &self,
        values: &'v [T],
    ) -> impl Iterator<Item = (u32, u32, &'v T)> + use<'v, T> {
        let (first, last) = self.span();
        values.iter().enumerate().map(move |(step, value)| {
            let level = first + step as u32;
            (level, if step + 1 == values.len() { last } else { level }, value)
        })
    }

    pub(crate) fn can_be_spent(&self) -> bool {
        self.once.is_some() || self.no_repeats
    }

    /// Whether it reads or writes a counter, given the odds that it has at some level.
    pub(crate) fn remembers(&self, odds: &RowOdds) -> bool {
        self.can_be_spent()
            || odds.curve().is_some()
            || !self.resets.is_empty()
            || self.moves.is_some()
    }
}
