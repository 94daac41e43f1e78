//! A group's lists, as generated code spells them. These signatures never change.

pub use Count::{Range, Roll};
pub use Gives::{Distinct, Item, Nothing, Table};

pub use super::rules::{Rule, Rules, rule, rules};
use crate::Dice;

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

/// A run of the group's rows: those that drop on their own, then the weighted ones. A list with
/// `BANDS` has those in place of its own rows: each is a `Table`, and its threshold is its last level.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct List {
    pub(crate) first: u32,
    pub(crate) first_weighted: u32,
    pub(crate) end: u32,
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

    /// The same rows, with the `form` and `level` of the build library's `ListRecord`.
    #[must_use]
    pub const fn with_form(self, form: u32, level: u32) -> Self {
        Self { form: form as u8, level, ..self }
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
    pub(crate) gives: Gives,
    /// The least count and how many more there can be, or else an index into the group's counts.
    pub(crate) least: u32,
    pub(crate) more: u32,
    pub(crate) is_rolled: bool,
    pub(crate) is_lucky: bool,
    /// An index into the group's rules, or `NO_RULE`.
    pub(crate) rule: u32,
}

impl Row {
    pub(crate) const NO_RULE: u32 = u32::MAX;

    /// Whether its count takes a draw.
    #[inline]
    pub(crate) fn is_drawn(&self) -> bool {
        self.is_rolled | (self.more > 0)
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
pub const fn record(threshold: u64, [flags, target, low, high]: [u32; 4]) -> Row {
    const ITEM: u32 = 1;
    const TABLE: u32 = 2;
    const DISTINCT: u32 = 4;
    const LUCKY: u32 = 8;
    const ROLLED: u32 = 16;
    const RULE_SHIFT: u32 = 8;
    let gives = match flags & (ITEM | TABLE | DISTINCT) {
        ITEM => Item(target),
        TABLE => Table(target),
        DISTINCT => Distinct(target),
        _ => Nothing,
    };
    let count = if flags & ROLLED == 0 { Range(low, high) } else { Roll(low) };
    let rule = (flags >> RULE_SHIFT).wrapping_sub(1);
    Row { rule, ..row(threshold, gives, count, flags & LUCKY != 0) }
}

/// A row, as `docs/porting.md` gives it.
#[must_use]
pub const fn row(threshold: u64, gives: Gives, count: Count, is_lucky: bool) -> Row {
    let (least, most, is_rolled) = match count {
        Range(least, most) => (least, most, false),
        Roll(index) => (index, index, true),
    };
    Row { threshold, gives, least, more: most - least, is_rolled, is_lucky, rule: Row::NO_RULE }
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
        first_weighted: first + own,
        end: first + own + weighted,
        guide,
        shift: (u64::BITS - parts.trailing_zeros()) as u8,
        lucky_bits,
        form: 0,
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
        self.rows.get(list.first as usize..list.first_weighted as usize).unwrap_or_default()
    }

    #[inline]
    pub(crate) fn weighted(&self, list: &List) -> &'static [Row] {
        self.rows.get(list.first_weighted as usize..list.end as usize).unwrap_or_default()
    }

    /// The index of the list that a list with bands stands for, and the level that it passes on.
    #[inline]
    pub(crate) fn band(&self, list: &List, level: u32) -> (u32, u32) {
        let level = if list.has(List::FIXED) { list.level } else { level };
        let bands = self.own(list);
        match bands.get(bands.partition_point(|band| (band.threshold as u32) < level)) {
            Some(&Row { gives: Table(index), .. }) => (index, level),
            _ => (u32::MAX, level),
        }
    }

    /// Follows bands as far as a list with rows, or with a level of its own.
    #[inline(never)]
    pub(crate) fn resolve(&self, mut index: u32, mut level: u32) -> (Option<&'static List>, u32) {
        loop {
            match self.lists.get(index as usize) {
                Some(list) if list.has(List::BANDS) && !list.has(List::COUNTER) => {
                    (index, level) = self.band(list, level);
                }
                list => return (list, level),
            }
        }
    }
}
