//! The distribution of a row's `count`.

use crate::dice::table::DiceTable;
use crate::kinds::drops::{Count, DropGroup};

#[derive(Clone, Copy)]
pub(crate) enum Counted<'g> {
    Range(u32, u32),
    /// It is never negative.
    Dice(&'g DiceTable),
}

impl<'g> Counted<'g> {
    pub fn of(count: Count, group: &'g DropGroup) -> Self {
        match count {
            Count::Range(low, high) => Self::Range(low, high),
            Count::Dice(index) => Self::Dice(&group.counts[index]),
        }
    }

    pub fn min(self) -> u32 {
        match self {
            Self::Range(low, _) => low,
            Self::Dice(table) => table.min().unsigned_abs(),
        }
    }

    pub fn max(self) -> u32 {
        match self {
            Self::Range(_, high) => high,
            Self::Dice(table) => table.max().unsigned_abs(),
        }
    }

    pub fn mean(self) -> f64 {
        match self {
            Self::Range(low, high) => (f64::from(low) + f64::from(high)) / 2.0,
            Self::Dice(table) => table.mean(),
        }
    }

    /// The rows of its table. A range has none, however wide.
    pub fn rows(self) -> usize {
        if let Self::Dice(table) = self { table.pmf().len() } else { 0 }
    }

    /// Each count that it can be, in rising order, with its chance.
    pub fn each(self) -> impl Iterator<Item = (u32, f64)> + use<'g> {
        let stride = if let Self::Dice(table) = self { table.stride() as usize } else { 1 };
        let counts = (self.min()..=self.max()).step_by(stride).enumerate();
        let each = counts.map(move |(row, count)| match self {
            Self::Range(low, high) => (count, 1.0 / (f64::from(high - low) + 1.0)),
            Self::Dice(table) => (count, table.pmf()[row]),
        });
        each.filter(|&(_, chance)| chance > 0.0)
    }

    /// The chance of `count` or more.
    pub fn at_least(self, count: u64) -> f64 {
        match self {
            _ if count <= self.min().into() => 1.0,
            Self::Range(low, high) => {
                (u64::from(high) + 1).saturating_sub(count) as f64 / (f64::from(high - low) + 1.0)
            }
            Self::Dice(_) => self
                .each()
                .filter(|&(each, _)| u64::from(each) >= count)
                .fold(0.0, |sum, (_, chance)| sum + chance),
        }
    }

    /// The chance of 0.
    pub fn none(self) -> f64 {
        self.each().next().filter(|&(count, _)| count == 0).map_or(0.0, |(_, chance)| chance)
    }

    /// The smallest count above 0, or 0 if there is none.
    pub fn least_above_0(self) -> u32 {
        self.each().map(|(count, _)| count).find(|&count| count > 0).unwrap_or(0)
    }
}
