//! A group's lists, as generated code spells them. These signatures never change.

pub use Count::{Range, Roll};
pub use Gives::{Distinct, Item, Nothing, Table};

pub use super::rules::{Rule, Rules, rule, rules};
use crate::Dice;
use crate::units::CERTAIN;

/// The lists that share an enum. They refer to each other, and to all else, by index.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct DropGroup<T: 'static> {
    pub(crate) lists: &'static [List],
    pub(crate) rows: &'static [Row],
    pub(crate) guides: &'static [u16],
    pub(crate) counts: &'static [Dice],
    pub(crate) outcomes: &'static [T],
    pub(crate) rules: Option<&'static Rules>,
}

/// A run of the group's rows: those that drop on their own, then those of its pick. A list with `BANDS`
/// has only a pick, which goes by level: each row is a table, and its threshold is its last level.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct List {
    first: u32,
    pub(crate) first_picked: u32,
    end: u32,
    /// Where its guide starts in the group's, and what takes bits to a part of it.
    pub(crate) guide: u32,
    pub(crate) shift: u8,
    /// How many bits pick a lucky row, or `u64::MAX` if all do.
    pub(crate) lucky_bits: u64,
    form: u8,
    /// Its level if that is `FIXED`, or the index of its `COUNTER`.
    pub(crate) level: u32,
}

impl List {
    pub(crate) const REMEMBERS: u8 = 1;
    pub(crate) const CURVES: u8 = 2;
    pub(crate) const BANDS: u8 = 4;
    const FIXED: u8 = 8;
    pub(crate) const COUNTER: u8 = 16;
    pub(crate) const SPENDS: u8 = 32;
    /// It has weighted rows. Generated code does not spell this flag.
    pub(crate) const WEIGHTED: u8 = 128;

    /// The same rows, with the `form` and `level` of the build library's `ListRecord`, which counts
    /// bands as rows of its own.
    #[must_use]
    pub const fn with_form(self, form: u32, level: u32) -> Self {
        let form = self.form | form as u8;
        let first_picked = if form & Self::BANDS == 0 { self.first_picked } else { self.first };
        Self { first_picked, form, level, ..self }
    }

    #[inline]
    pub(crate) fn has(&self, flag: u8) -> bool {
        self.form & flag != 0
    }
}

/// One row.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Row {
    /// For a row of its own, or in a pick with a curve, its chance in units of 2^-63. For any other
    /// weighted row, the last bits that pick it.
    pub(crate) threshold: u64,
    /// The high bits are 0, or else 1 more than the index of its rule.
    flags: u32,
    /// The index of its outcome or its list.
    pub(crate) target: u32,
    /// The least count and how many more there can be, or else an index into the group's counts.
    pub(crate) least: u32,
    pub(crate) more: u32,
}

impl Row {
    pub(crate) const ITEM: u32 = 1;
    pub(crate) const TABLE: u32 = 2;
    pub(crate) const DISTINCT: u32 = 4;
    pub(crate) const LUCKY: u32 = 8;
    pub(crate) const ROLLED: u32 = 16;
    // Generated code does not spell the next three. Each saves a roll some comparisons.
    /// Its count takes a draw.
    pub(crate) const DRAWN: u32 = 32;
    /// As a row of its own, it drops without a draw.
    pub(crate) const ALWAYS: u32 = 64;
    /// It rolls a table exactly once.
    pub(crate) const LINK: u32 = 128;
    const RULE_SHIFT: u32 = 8;

    /// Whether it has any of those flags.
    #[inline]
    pub(crate) fn has(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }

    /// An index into the group's rules.
    #[inline]
    pub(crate) fn rule(&self) -> Option<usize> {
        ((self.flags >> Self::RULE_SHIFT) as usize).checked_sub(1)
    }
}

/// What a row gives.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Gives {
    /// No item.
    Nothing,
    /// An outcome.
    Item(u32),
    /// Rolls of a list.
    Table(u32),
    /// Different rows of a list, which has only weighted rows of items.
    Distinct(u32),
}

/// How many items, or how many rolls.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Count {
    /// From the first to the second.
    Range(u32, u32),
    /// One of the group's counts.
    Roll(u32),
}

/// A row, as the build library's `Record` lays it out.
#[must_use]
pub const fn record(threshold: u64, [mut flags, target, least, most]: [u32; 4]) -> Row {
    let more = if flags & Row::ROLLED == 0 { most - least } else { 0 };
    if flags & Row::ROLLED != 0 || more > 0 {
        flags |= Row::DRAWN;
    } else if flags & Row::TABLE != 0 && least == 1 {
        flags |= Row::LINK;
    }
    if threshold == CERTAIN && flags & Row::LUCKY == 0 {
        flags |= Row::ALWAYS;
    }
    Row { threshold, flags, target, least, more }
}

/// A row, as the generated code of format 5 spells it.
#[must_use]
pub const fn row(threshold: u64, gives: Gives, count: Count, is_lucky: bool) -> Row {
    let (gives, target) = match gives {
        Nothing => (0, 0),
        Item(outcome) => (Row::ITEM, outcome),
        Table(list) => (Row::TABLE, list),
        Distinct(list) => (Row::DISTINCT, list),
    };
    let (rolled, least, most) = match count {
        Range(least, most) => (0, least, most),
        Roll(index) => (Row::ROLLED, index, 0),
    };
    record(threshold, [gives | rolled | if is_lucky { Row::LUCKY } else { 0 }, target, least, most])
}

/// So many rows of their own and so many weighted ones, from the group's row `first`. Its guide has `parts`
/// entries, a power of two, from the group's entry `guide`. Each is the first row that its part of the bits can pick.
#[must_use]
pub const fn list(
    first: u32,
    own: u32,
    weighted: u32,
    guide: u32,
    parts: u32,
    lucky_bits: u64,
) -> List {
    List {
        first,
        first_picked: first + own,
        end: first + own + weighted,
        guide,
        shift: (u64::BITS - parts.trailing_zeros()) as u8,
        lucky_bits,
        form: if weighted > 0 { List::WEIGHTED } else { 0 },
        level: 0,
    }
}

/// A list may roll only earlier ones.
#[inline]
#[must_use]
pub const fn group<T>(
    lists: &'static [List],
    rows: &'static [Row],
    guides: &'static [u16],
    counts: &'static [Dice],
    outcomes: &'static [T],
) -> DropGroup<T> {
    DropGroup { lists, rows, guides, counts, outcomes, rules: None }
}

impl<T> DropGroup<T> {
    /// The same lists, with other values for their outcomes.
    #[inline]
    #[must_use]
    pub const fn with_outcomes<U>(self, outcomes: &'static [U]) -> DropGroup<U> {
        DropGroup {
            rules: self.rules,
            ..group(self.lists, self.rows, self.guides, self.counts, outcomes)
        }
    }

    /// The same lists, with the rules that their rows name.
    #[inline]
    #[must_use]
    pub const fn with_rules(self, rules: &'static Rules) -> Self {
        Self { rules: Some(rules), ..self }
    }

    #[inline]
    pub(crate) fn own(&self, list: &List) -> &'static [Row] {
        self.rows.get(list.first as usize..list.first_picked as usize).unwrap_or_default()
    }

    /// Its weighted rows, or its bands.
    #[inline]
    pub(crate) fn picked(&self, list: &List) -> &'static [Row] {
        self.rows.get(list.first_picked as usize..list.end as usize).unwrap_or_default()
    }

    /// The band that a list picks. `level` becomes the one that it passes on.
    #[cold]
    #[inline(never)]
    pub(crate) fn band(&self, list: &List, level: &mut u32) -> Option<&'static Row> {
        if list.has(List::FIXED) {
            *level = list.level;
        }
        let bands = self.picked(list);
        bands.get(bands.partition_point(|band| (band.threshold as u32) < *level))
    }

    /// The weighted rows of a list at a level, if it has no other rows and no level of its own.
    #[inline]
    pub(crate) fn flat(&self, mut index: u32, mut level: u32) -> Option<&'static [Row]> {
        loop {
            let list = self.lists.get(index as usize)?;
            if list.has(List::COUNTER) || list.first < list.first_picked {
                return None;
            } else if !list.has(List::BANDS) {
                return Some(self.picked(list));
            }
            index = self.band(list, &mut level)?.target;
        }
    }
}
