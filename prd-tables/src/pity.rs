use core::fmt;
use core::hash::{Hash, Hasher};

use crate::units::{self, CERTAIN};

/// The chance of a rare drop, by how many attempts have missed since the last one.
///
/// Make one with `pity!` or `prd-tables gen`. The game keeps the count of misses, which holds no
/// odds, so a save survives a balance patch.
///
/// ```
/// # #[cfg(feature = "macros")] {
/// use prd_tables::{Pity, pity};
///
/// const FIVE_STAR: Pity = pity!(base = "0.6%", soft = 74, step = "6%", hard = 90);
///
/// let mut misses = 0;
/// while !FIVE_STAR.roll(&mut misses, u64::MAX) {
///     assert!(misses < 90); // even with the worst luck
/// }
/// assert_eq!(misses, 0);
/// assert_eq!(FIVE_STAR.next_ppm(73), 66_000);
/// # }
/// ```
///
/// Two curves are equal when each attempt has the same chance, however they were written.
#[derive(Clone, Copy)]
pub struct Pity {
    /// The thresholds of the first attempts. The ramp takes over after them.
    pub(crate) listed: &'static [u64],
    pub(crate) base: u64,
    pub(crate) step: u64,
    /// The most misses at which the ramp is still at its base.
    pub(crate) flat_misses: u32,
    /// From this many misses on, no attempt can miss. Past any `u32` if that never comes.
    pub(crate) certain_misses: u64,
    pub(crate) digest: u64,
    pub(crate) rate: f64,
}

impl Pity {
    /// Makes one attempt. A success sets `misses` to 0, and a miss adds 1, up to `u32::MAX`. Any count
    /// is valid.
    #[inline]
    pub const fn roll(self, misses: &mut u32, bits: u64) -> bool {
        // Nearly every attempt is a miss on the flat, and a predicted branch is all that one needs.
        let is_flat = *misses < self.flat_misses && (*misses as u64) < self.certain_misses;
        if is_flat && self.listed.is_empty() && (bits >> 1) >= self.base {
            *misses += 1;
            return false;
        }
        let success = (bits >> 1) < self.threshold(*misses);
        *misses = if success { 0 } else { misses.saturating_add(1) };
        success
    }

    /// The chance of the attempt after `misses`, to the nearest part per million, for a tooltip. It is
    /// a million only when that attempt cannot miss.
    #[must_use]
    pub const fn next_ppm(self, misses: u32) -> u32 {
        units::nearest_ppm(self.threshold(misses))
    }

    /// The first attempt that cannot miss, counted from 1, if there is one.
    #[must_use]
    pub const fn guaranteed_by(self) -> Option<u32> {
        let mut misses = 0;
        while misses < self.listed.len() {
            if self.listed[misses] >= CERTAIN {
                return Some(misses as u32 + 1);
            }
            misses += 1;
        }
        if self.certain_misses < u32::MAX as u64 {
            Some(self.certain_misses as u32 + 1)
        } else {
            None
        }
    }

    /// Successes per attempt in the long run, within 1e-9 (relative). It is for display.
    #[inline]
    #[must_use]
    pub const fn rate(self) -> f64 {
        self.rate
    }

    /// A hash of each attempt's chance. It is the same on every machine and in every release.
    #[inline]
    #[must_use]
    pub const fn digest(self) -> u64 {
        self.digest
    }

    /// In units of 2^-63.
    #[inline]
    pub(crate) const fn threshold(self, misses: u32) -> u64 {
        if misses as u64 >= self.certain_misses {
            CERTAIN
        } else if (misses as u64) < self.listed.len() as u64 {
            self.listed[misses as usize]
        } else {
            let steps = misses.saturating_sub(self.flat_misses) as u64;
            self.base.wrapping_add(self.step.wrapping_mul(steps))
        }
    }
}

impl PartialEq for Pity {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}

impl Eq for Pity {}

impl Hash for Pity {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digest.hash(state);
    }
}

impl fmt::Debug for Pity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pity")
            .field("first_ppm", &self.next_ppm(0))
            .field("guaranteed_by", &self.guaranteed_by())
            .field("digest", &format_args!("{:#018x}", self.digest))
            .finish_non_exhaustive()
    }
}
