//! Counts work and memory as a roll's budget does, so that every machine admits the same questions.

/// A limit was met. Whoever asked knows what to ask instead.
#[derive(Debug)]
pub(crate) enum Exceeded {
    Work,
    Memory,
}

pub(crate) struct Meter {
    /// One unit is about a nanosecond of an optimised build.
    left: u64,
}

impl Meter {
    pub fn new(work: u64) -> Self {
        Self { left: work }
    }

    /// Pays for `count` steps, before they are taken.
    pub fn spend(&mut self, count: usize, each: u64) -> Result<(), Exceeded> {
        self.left =
            self.left.checked_sub((count as u64).saturating_mul(each)).ok_or(Exceeded::Work)?;
        Ok(())
    }
}
