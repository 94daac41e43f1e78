use core::fmt;

use crate::Dice;
use crate::guide::find;
use crate::scaled;

/// A table of outcomes with exact chances, which rolls in near-constant time.
///
/// Make one with `loot!` or `prd-tables gen`.
///
/// ```
/// # #[cfg(feature = "macros")] {
/// use prd_tables::{Loot, loot};
///
/// const CHEST: Loot<&str> = loot!("gold" => "rest", "sword" => "1/128");
///
/// assert_eq!([CHEST.roll(0), CHEST.roll(u64::MAX)], ["gold", "sword"]);
/// assert_eq!(CHEST.pmf(), [127.0 / 128.0, 1.0 / 128.0]);
/// # }
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Loot<T: 'static> {
    /// Rolls an index into `outcomes`.
    pub(crate) indexes: Dice,
    outcomes: &'static [T],
    /// Stands in for an index that no table has, so that a roll needs no panic.
    first: &'static T,
}

impl<T> Loot<T> {
    pub(crate) const fn new(indexes: Dice, outcomes: &'static [T]) -> Self {
        Self { indexes, outcomes, first: &outcomes[0] }
    }

    /// The first outcome whose cumulative chance exceeds (bits + ½) / 2^64.
    #[inline]
    #[must_use]
    pub const fn roll(self, bits: u64) -> T
    where
        T: Copy,
    {
        let table = self.indexes.thresholds;
        let guide = if table.fine_guide.is_empty() { &table.guide } else { table.fine_guide };
        // The stride is 1, since every outcome has a row.
        let index = table.lowest as usize + find(guide, table.last_bits, bits);
        if index < self.outcomes.len() { self.outcomes[index] } else { *self.first }
    }

    /// Rolls with each outcome's chance multiplied by its `scale`, for odds that change as the game runs.
    ///
    /// Equal scales give exactly [`roll`](Self::roll). It is `None` if no outcome is left with a chance.
    /// It takes time in the number of outcomes, and may ask for a scale twice.
    ///
    /// ```
    /// # #[cfg(feature = "macros")] {
    /// let chest = prd_tables::loot!("gold" => 9, "sword" => 1);
    /// let without_gold = |outcome| u32::from(outcome != "gold");
    /// assert_eq!(chest.roll_scaled(without_gold, 0), Some("sword"));
    /// assert_eq!(chest.roll_scaled(|_| 0, 0), None);
    /// # }
    /// ```
    #[inline]
    #[must_use]
    pub fn roll_scaled(self, scale: impl Fn(T) -> u32, bits: u64) -> Option<T>
    where
        T: Copy,
    {
        let table = self.indexes.thresholds;
        let outcomes = self.outcomes.get(table.lowest as usize..)?;
        let rows =
            table.last_bits.iter().zip(outcomes).map(|(&last, &outcome)| (last, scale(outcome)));
        outcomes.get(scaled::pick(rows, bits)?).copied()
    }

    /// Bits that roll `outcome`, to force a roll in a test. `None` if no bits do.
    #[must_use]
    pub fn bits_for(self, outcome: T) -> Option<u64>
    where
        T: PartialEq,
    {
        let mut alike = (0..).zip(self.outcomes).filter(|(_, each)| **each == outcome);
        alike.find_map(|(index, _)| self.indexes.bits_for(index))
    }

    /// Every outcome in order, with nested tables expanded in place. Some may have no chance.
    #[inline]
    #[must_use]
    pub const fn outcomes(self) -> &'static [T] {
        self.outcomes
    }

    /// Entry i is the `f64` nearest the true chance of outcome i.
    #[inline]
    #[must_use]
    pub const fn pmf(self) -> &'static [f64] {
        self.indexes.pmf()
    }

    /// A hash of which bits roll which index, whatever the outcomes are. It is the same on every
    /// machine and in every release.
    #[inline]
    #[must_use]
    pub const fn digest(self) -> u64 {
        self.indexes.digest()
    }
}

impl<T: fmt::Debug> fmt::Debug for Loot<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.outcomes.iter().zip(self.indexes.pmf())).finish()
    }
}
