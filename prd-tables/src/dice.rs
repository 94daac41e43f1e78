use core::fmt;
use core::hash::{Hash, Hasher};

use crate::guide::{ALL_BITS, GuideTable, find};

/// The exact odds of a roll, as a table that rolls in near-constant time.
///
/// Make one with `dice!` or `prd-tables gen`, or take one from [`tables`](crate::tables).
///
/// ```
/// use prd_tables::tables::X6;
///
/// assert_eq!(X6.roll(0), 1);
/// assert_eq!(X6.roll(u64::MAX), 152); // 25 sixes and a two
/// assert_eq!(X6.probability(6), 0.0);
/// assert_eq!(X6.probability(7), 1.0 / 36.0);
/// assert_eq!(X6.mean(), 4.2);
/// ```
///
/// A roll with unlimited explosions has no highest total, so its table holds the totals that 64
/// bits can reach. Two `Dice` are equal when their rolls and PMF are, however they were spelt.
#[derive(Clone, Copy)]
pub struct Dice {
    // Apart, so that a program that only rolls need not link the floats.
    pub(crate) thresholds: &'static GuideTable,
    odds: &'static Odds,
}

/// The half of a table that describes it.
#[doc(hidden)]
#[derive(Debug)]
pub struct Odds {
    min: i32,
    digest: u64,
    tail: f64,
    mean: f64,
    variance: f64,
    pmf: &'static [f64],
}

impl Odds {
    /// Each argument is what the method of its name on [`Dice`] returns.
    #[must_use]
    pub const fn new(
        min: i32,
        digest: u64,
        tail: f64,
        mean: f64,
        variance: f64,
        pmf: &'static [f64],
    ) -> Self {
        Self { min, digest, tail, mean, variance, pmf }
    }
}

/// Joins the two halves of one table.
#[must_use]
pub const fn dice(thresholds: &'static GuideTable, odds: &'static Odds) -> Dice {
    Dice { thresholds, odds }
}

impl Dice {
    /// The smallest total whose cumulative chance exceeds (bits + ½) / 2^64. Higher bits never roll
    /// lower.
    #[inline]
    #[must_use]
    pub const fn roll(self, bits: u64) -> i32 {
        let thresholds = self.thresholds;
        let row = find(&thresholds.guide, thresholds.last_bits, bits);
        thresholds.lowest.wrapping_add_unsigned((row as u32).wrapping_mul(thresholds.stride))
    }

    /// Bits that roll `total`, to force a roll in a test. `None` if no bits do.
    ///
    /// ```
    /// use prd_tables::tables::X6;
    ///
    /// assert_eq!(X6.bits_for(13).map(|bits| X6.roll(bits)), Some(13));
    /// assert_eq!(X6.bits_for(6), None); // a six always explodes
    /// ```
    #[must_use]
    pub const fn bits_for(self, total: i32) -> Option<u64> {
        let first = self.thresholds.count_up_to(total as i64 - 1);
        if first < self.thresholds.count_up_to(total as i64) { Some(first as u64) } else { None }
    }

    /// The table's lowest total.
    #[inline]
    #[must_use]
    pub const fn min(self) -> i32 {
        self.odds.min
    }

    /// The table's highest total.
    #[inline]
    #[must_use]
    pub const fn max(self) -> i32 {
        let gaps = self.odds.pmf.len().saturating_sub(1) as u32;
        self.min().wrapping_add_unsigned(gaps.wrapping_mul(self.stride()))
    }

    /// The gap between neighbouring rows: 1000 for `4d6*1000`.
    #[inline]
    #[must_use]
    pub const fn stride(self) -> u32 {
        self.thresholds.stride
    }

    /// Entry i is the `f64` nearest the true chance of `min + i · stride`.
    #[inline]
    #[must_use]
    pub const fn pmf(self) -> &'static [f64] {
        self.odds.pmf
    }

    /// The chance of exactly `total`, or 0 off the table.
    #[must_use]
    pub const fn probability(self, total: i32) -> f64 {
        let offset = total.abs_diff(self.min());
        match offset.checked_div(self.stride()) {
            Some(row)
                if total >= self.min()
                    && row * self.stride() == offset
                    && (row as usize) < self.pmf().len() =>
            {
                self.pmf()[row as usize]
            }
            _ => 0.0,
        }
    }

    /// The chance of `total` or more, within 2^-52.
    #[must_use]
    pub const fn at_least(self, total: i32) -> f64 {
        (ALL_BITS - self.thresholds.count_up_to(total as i64 - 1)) as f64 / ALL_BITS as f64
    }

    /// The chance of `total` or less, within 2^-52.
    #[must_use]
    pub const fn at_most(self, total: i32) -> f64 {
        self.thresholds.count_up_to(total as i64) as f64 / ALL_BITS as f64
    }

    /// The chance of a total outside `min..=max`: 0 without unlimited explosions, else 2^-64 at most.
    #[inline]
    #[must_use]
    pub const fn tail(self) -> f64 {
        self.odds.tail
    }

    /// The mean of the whole roll, tail included.
    #[inline]
    #[must_use]
    pub const fn mean(self) -> f64 {
        self.odds.mean
    }

    /// The variance of the whole roll, tail included.
    #[inline]
    #[must_use]
    pub const fn variance(self) -> f64 {
        self.odds.variance
    }

    /// A hash of which bits roll which total. It is the same on every machine and in every release.
    #[inline]
    #[must_use]
    pub const fn digest(self) -> u64 {
        self.odds.digest
    }
}

impl PartialEq for Dice {
    fn eq(&self, other: &Self) -> bool {
        let [ours, theirs] =
            [self, other].map(|dice| (dice.digest(), dice.min(), dice.stride(), dice.pmf()));
        ours == theirs
    }
}

impl Eq for Dice {}

impl Hash for Dice {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digest().hash(state);
    }
}

impl fmt::Debug for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dice")
            .field("min", &self.min())
            .field("max", &self.max())
            .field("digest", &format_args!("{:#018x}", self.digest()))
            .finish_non_exhaustive()
    }
}
