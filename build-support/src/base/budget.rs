//! The limits on work and memory. They count operations on 64-bit words, never seconds, so a roll
//! passes or fails alike on every machine. Work is paid for before it is done.
//!
//! An accepted roll must stay accepted: costs may fall, and limits may rise, but not the reverse.

use crate::diagnostic::Refusal;

/// One unit is about a nanosecond of an optimised build.
pub(crate) const FULL_WORK: u64 = 1_500_000_000;
/// For all of a config's tables, for all of its waits, and for the odds of one group's lists.
pub(crate) const TOTAL_WORK: u64 = 5 * FULL_WORK;
/// The macros run ten to twenty times slower.
const MACRO_WORK: u64 = 150_000_000;

pub(crate) const MAX_TABLE_ROWS: u64 = 1 << 16;
/// Parts of a roll may outgrow a table, as an open roll does before its tail is cut.
pub(crate) const MAX_WORKING_ROWS: u64 = 1 << 19;
/// An operation makes a few copies of its result, so the true peak is some times this.
const MAX_BYTES: u64 = 96 << 20;
/// What a big integer costs besides its words.
const NUMBER_WORK: u64 = 25;
const ROW_BYTES: u64 = 48;

/// What a roll took of each limit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spending {
    /// Operations.
    pub work: u64,
    /// The most bytes held at once.
    pub bytes: u64,
    /// The most rows in one part.
    pub rows: u64,
}

/// What one table may still spend.
pub struct Budget {
    limit: u64,
    /// So far.
    pub spent: Spending,
    /// Memory in results that wait for another operand.
    pub held_bytes: u64,
    /// Memory in results that a `let` keeps from one of its cases to the next.
    pub hoisted_bytes: u64,
}

impl Budget {
    /// That of the tool, `build.rs` and loading.
    #[must_use]
    pub fn full() -> Self {
        Self::of(FULL_WORK)
    }

    /// The macros' smaller one.
    #[must_use]
    pub fn for_macro() -> Self {
        Self::of(MACRO_WORK)
    }

    /// For trying out what a refusal or a doubt offers.
    pub(crate) fn for_offers(&self) -> Self {
        Self::of(self.limit / 5)
    }

    pub(crate) fn of(limit: u64) -> Self {
        Self { limit, spent: Spending::default(), held_bytes: 0, hoisted_bytes: 0 }
    }

    pub(crate) fn spend(&mut self, work: u64) -> Result<(), Refusal> {
        if work <= self.limit - self.spent.work {
            self.spent.work += work;
            return Ok(());
        }
        if self.limit == MACRO_WORK {
            Err(Refusal::past_limit(
                "the macros' work limit",
                "put it in tables.toml and run `prd-tables gen`, whose limit is ten times higher",
            ))
        } else {
            Err(Refusal::past_limit("the work limit of 1,500,000,000 operations", SMALLER))
        }
    }

    /// Checks that there is room for `rows` numbers of `bits` each.
    pub(crate) fn admit(&mut self, rows: u64, bits: u64) -> Result<(), Refusal> {
        if rows > MAX_WORKING_ROWS {
            return Err(Refusal::past_limit(
                "the limit of 65,536 rows (524,288 for a part of it)",
                SMALLER,
            ));
        }
        let bytes = bytes(rows, bits).saturating_add(self.held_bytes + self.hoisted_bytes);
        if bytes > MAX_BYTES {
            return Err(Refusal::past_limit("the memory limit of 96 MiB of exact odds", SMALLER));
        }
        self.spent.rows = self.spent.rows.max(rows);
        self.spent.bytes = self.spent.bytes.max(bytes);
        Ok(())
    }
}

/// A limit was met, in work that is no roll's. Whoever asked knows what to ask instead.
#[cfg(feature = "files")]
#[derive(Debug)]
pub(crate) enum Exceeded {
    Work,
    Memory,
}

#[cfg(feature = "files")]
impl Budget {
    /// Pays for `count` steps, before they are taken.
    pub(crate) fn pay(&mut self, count: usize, each: u64) -> Result<(), Exceeded> {
        self.spend((count as u64).saturating_mul(each)).map_err(|_| Exceeded::Work)
    }
}

/// Checks that there is room for `count` values.
#[cfg(feature = "files")]
pub(crate) fn admit<T>(count: u64) -> Result<(), Exceeded> {
    let bytes = count.saturating_mul(size_of::<T>() as u64);
    if bytes <= MAX_BYTES { Ok(()) } else { Err(Exceeded::Memory) }
}

pub(crate) const SMALLER: &str = "use fewer dice or fewer sides";

pub(crate) fn bytes(rows: u64, bits: u64) -> u64 {
    rows.saturating_mul(ROW_BYTES + bits / 8)
}

/// The work of `count` additions, shifts or copies of numbers of `bits`.
pub(crate) fn additions(count: u64, bits: u64) -> u64 {
    count.saturating_mul(NUMBER_WORK + words(bits))
}

/// The work of `count` multiplications.
pub(crate) fn products(count: u64, a_bits: u64, b_bits: u64) -> u64 {
    let (short, long) = (words(a_bits.min(b_bits)), words(a_bits.max(b_bits)));
    let each = square_product(short).saturating_mul(long) / short;
    count.saturating_mul(each.saturating_add(2 * NUMBER_WORK + long))
}

/// The work of `count` long divisions.
pub(crate) fn quotients(count: u64, quotient_bits: u64, divisor_bits: u64) -> u64 {
    let per_word = additions(count, quotient_bits.saturating_mul(8));
    products(count.saturating_mul(3), quotient_bits, divisor_bits).saturating_add(per_word)
}

/// Follows the big-integer library: long multiplication, then Karatsuba, then Toom-3.
fn square_product(words: u64) -> u64 {
    match words {
        0..=32 => words * words,
        33..=256 => 3 * square_product(words.div_ceil(2)) + 16 * words,
        _ => square_product(words / 3 + 1).saturating_mul(5).saturating_add(40 * words),
    }
}

fn words(bits: u64) -> u64 {
    bits / 64 + 1
}
