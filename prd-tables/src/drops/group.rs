//! A group's lists, as generated code spells them. These signatures never change.

pub use Count::{Range, Roll};
pub use Gives::{Distinct, Item, Nothing, Table};

use crate::Dice;

/// The lists that share an enum. They refer to each other, and to all else, by index.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct DropGroup<T: 'static> {
    pub(crate) lists: &'static [List],
    pub(crate) rows: &'static [Row],
    pub(crate) counts: &'static [Dice],
    pub(crate) outcomes: &'static [T],
}

/// A run of the group's rows: those that drop on their own, then the weighted ones.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct List {
    pub(crate) first: u32,
    pub(crate) first_weighted: u32,
    pub(crate) end: u32,
    /// Whether a weighted row is lucky.
    pub(crate) has_luck: bool,
}

/// One row.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Row {
    /// For a row of its own, its chance in units of 2^-63. For a weighted one, the last bits that pick it.
    pub(crate) threshold: u64,
    pub(crate) gives: Gives,
    pub(crate) count: Count,
    pub(crate) is_lucky: bool,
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

/// A row, as `docs/porting.md` gives it.
#[must_use]
pub const fn row(threshold: u64, gives: Gives, count: Count, is_lucky: bool) -> Row {
    Row { threshold, gives, count, is_lucky }
}

/// So many rows of their own and so many weighted ones, from the group's row `first`.
#[must_use]
pub const fn list(first: u32, own: u32, weighted: u32, has_luck: bool) -> List {
    List { first, first_weighted: first + own, end: first + own + weighted, has_luck }
}

/// A list may roll only earlier ones.
#[inline]
#[must_use]
pub const fn group<T>(
    lists: &'static [List],
    rows: &'static [Row],
    counts: &'static [Dice],
    outcomes: &'static [T],
) -> DropGroup<T> {
    DropGroup { lists, rows, counts, outcomes }
}

impl<T> DropGroup<T> {
    /// The same lists, with other values for their outcomes.
    #[inline]
    #[must_use]
    pub const fn with_outcomes<U>(self, outcomes: &'static [U]) -> DropGroup<U> {
        group(self.lists, self.rows, self.counts, outcomes)
    }
}
