//! Distribution to table, which is plain data.

mod advice;
mod analysis;
mod decide;
mod fractions;
mod moments;
mod rounding;
mod solve;

use std::str::FromStr;

pub(crate) use advice::doubts;
pub use analysis::{Analysis, PERCENTILES};
use rounding::ALL_BITS;
pub(crate) use rounding::nearest;

use crate::base::budget::Budget;
use crate::diagnostic::{Error, Fault};

/// The exact odds of a roll, solved at run time, for mods and apps.
///
/// It has the methods of `prd_tables::Dice`, with the same results.
///
/// ```
/// use prd_tables_build::DiceTable;
///
/// let stat: DiceTable = "4d6k3".parse()?;
/// assert_eq!(stat.probability(12), 167.0 / 1296.0);
/// assert_eq!(stat.roll(u64::MAX), 18);
/// assert!("4d6k0".parse::<DiceTable>().is_err());
/// # Ok::<(), prd_tables_build::Error>(())
/// ```
///
/// Parsing any text is safe: a roll that would take more than a few seconds is refused.
#[derive(Clone, Debug, PartialEq)]
pub struct DiceTable {
    min: i32,
    pmf: Vec<f64>,
    pub(crate) thresholds: Thresholds,
    /// The chances of a total under and over the table.
    pub(crate) beyond: [f64; 2],
    mean: f64,
    variance: f64,
    digest: u64,
}

/// Which bits roll which total, as the runtime takes them.
#[derive(Clone, Debug, PartialEq)]
pub struct Thresholds {
    /// What bits 0 roll.
    pub lowest: i32,
    /// The gap between totals.
    pub stride: u32,
    /// For each row, the last bits that roll it or less.
    pub last_bits: Vec<u64>,
}

impl Thresholds {
    /// Each total that can be rolled, with the last bits that roll it.
    pub fn pairs(&self) -> impl Iterator<Item = (i32, u64)> {
        let rows = self.last_bits.iter().enumerate();
        let rollable = rows.filter(|&(row, last)| self.last_bits[..row].last() != Some(last));
        rollable.map(|(row, &last)| (self.total(row), last))
    }

    /// The length of a loot table's fine guide, or 0 if the top byte will do. With four buckets to
    /// a row, few rolls fall in one that spans three rows.
    #[must_use]
    pub fn fine_buckets(&self) -> usize {
        let buckets = (4 * self.last_bits.len()).next_power_of_two();
        if buckets <= 256 { 0 } else { buckets.min(1 << 16) }
    }

    fn total(&self, row: usize) -> i32 {
        self.lowest.wrapping_add_unsigned(row as u32 * self.stride)
    }

    fn count_up_to(&self, total: i64) -> u128 {
        let Ok(offset) = u64::try_from(total - i64::from(self.lowest)) else {
            return 0;
        };
        let last = self.last_bits.get((offset / u64::from(self.stride)) as usize);
        last.map_or(ALL_BITS, |&last| u128::from(last) + 1)
    }
}

impl FromStr for DiceTable {
    type Err = Error;

    fn from_str(roll: &str) -> Result<Self, Error> {
        Self::within(roll, &mut Budget::full()).map_err(Fault::into_error)
    }
}

impl DiceTable {
    pub(crate) fn within(roll: &str, budget: &mut Budget) -> Result<Self, Fault> {
        let solution = advice::solve(roll, budget)?;
        let doubts = doubts(roll, &solution.branches, &mut budget.for_offers());
        doubts.into_iter().next().map_or(Ok(solution.table), Err)
    }

    pub(crate) fn totals(&self) -> impl Iterator<Item = i32> + use<> {
        (self.min..=self.max()).step_by(self.stride() as usize)
    }

    /// The smallest total whose cumulative chance exceeds (bits + ½) / 2^64.
    #[must_use]
    pub fn roll(&self, bits: u64) -> i32 {
        self.thresholds.total(self.thresholds.last_bits.partition_point(|&last| last < bits))
    }

    /// Bits that roll `total`, to force a roll in a test. `None` if no bits do.
    #[must_use]
    pub fn bits_for(&self, total: i32) -> Option<u64> {
        let first = self.thresholds.count_up_to(i64::from(total) - 1);
        (first < self.thresholds.count_up_to(total.into())).then_some(first as u64)
    }

    /// The table's lowest total.
    #[must_use]
    pub fn min(&self) -> i32 {
        self.min
    }

    /// The table's highest total.
    #[must_use]
    pub fn max(&self) -> i32 {
        self.min.wrapping_add_unsigned((self.pmf.len() as u32 - 1) * self.stride())
    }

    /// The gap between neighbouring rows.
    #[must_use]
    pub fn stride(&self) -> u32 {
        self.thresholds.stride
    }

    /// Entry i is the `f64` nearest the true chance of `min + i · stride`.
    #[must_use]
    pub fn pmf(&self) -> &[f64] {
        &self.pmf
    }

    /// The chance of exactly `total`, or 0 off the table.
    #[must_use]
    pub fn probability(&self, total: i32) -> f64 {
        let offset = total.abs_diff(self.min);
        if total < self.min || offset % self.stride() != 0 {
            return 0.0;
        }
        self.pmf.get((offset / self.stride()) as usize).copied().unwrap_or(0.0)
    }

    /// The chance of `total` or more, within 2^-52.
    #[must_use]
    pub fn at_least(&self, total: i32) -> f64 {
        (ALL_BITS - self.thresholds.count_up_to(i64::from(total) - 1)) as f64 / ALL_BITS as f64
    }

    /// The chance of `total` or less, within 2^-52.
    #[must_use]
    pub fn at_most(&self, total: i32) -> f64 {
        self.thresholds.count_up_to(total.into()) as f64 / ALL_BITS as f64
    }

    /// The chance of a total outside `min..=max`.
    #[must_use]
    pub fn tail(&self) -> f64 {
        self.beyond[0] + self.beyond[1]
    }

    /// The mean of the whole roll, tail included.
    #[must_use]
    pub fn mean(&self) -> f64 {
        self.mean
    }

    /// The variance of the whole roll, tail included.
    #[must_use]
    pub fn variance(&self) -> f64 {
        self.variance
    }

    /// A hash of which bits roll which total. It is the same on every machine and in every release.
    #[must_use]
    pub fn digest(&self) -> u64 {
        self.digest
    }
}
