//! Counts work and memory as a roll's budget does, so that every machine admits the same questions.

/// A limit was met. Whoever asked knows what to ask instead.
#[derive(Debug)]
pub(crate) enum Exceeded {
    Work,
    Memory,
}

/// An operation makes a few copies of its result, so the true peak is some times this.
const MAX_BYTES: u64 = 96 << 20;

pub(crate) struct Meter {
    /// One unit is about a nanosecond of an optimised build.
    left: u64,
}

impl Meter {
    pub fn new(work: u64) -> Self {
        Self { left: work }
    }

    pub fn left(&self) -> u64 {
        self.left
    }

    /// Pays for `count` steps, before they are taken.
    pub fn spend(&mut self, count: usize, each: u64) -> Result<(), Exceeded> {
        self.left =
            self.left.checked_sub((count as u64).saturating_mul(each)).ok_or(Exceeded::Work)?;
        Ok(())
    }
}

/// Checks that there is room for `count` values.
pub(crate) fn admit<T>(count: u64) -> Result<(), Exceeded> {
    if count.saturating_mul(size_of::<T>() as u64) <= MAX_BYTES {
        Ok(())
    } else {
        Err(Exceeded::Memory)
    }
}
