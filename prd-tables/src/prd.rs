use core::fmt;

use crate::units::{self, MILLION};
use crate::{Chance, stationary};

/// A counter that rolls one source of crits at a steady chance, with fewer streaks than plain chance.
///
/// Each miss raises the next attempt's chance by the [`Chance`]'s step, and a success resets it.
///
/// ```
/// use prd_tables::{Chance, Prd};
///
/// let mut crit = Prd::new(Chance::from_percent(50));
/// let worst_luck = u64::MAX;
/// let rolls = [(); 4].map(|()| crit.roll(worst_luck));
/// assert_eq!(rolls, [false, false, false, true]);
/// ```
///
/// It is `Copy`, for rollback. Roll the counter that you keep, not a copy of it.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Prd {
    /// step · (misses + 1), kept running so that a roll needs no multiplication.
    threshold: u64,
    step: u64,
    ppm: u32,
}

impl Prd {
    /// The classic counter. Its first attempt has chance C, well below the stated chance.
    #[inline]
    #[must_use]
    pub const fn new(chance: Chance) -> Self {
        Self::after_misses(chance, 0)
    }

    /// A counter that starts mid-stream, so that every attempt, the first too, has the stated
    /// chance. Passing the same `bits` on to the first roll does no harm.
    ///
    /// It takes time in proportion to 1/p, which at 10 ppm is too long for a `const`.
    #[must_use]
    pub const fn warm(chance: Chance, bits: u64) -> Self {
        Self::after_misses(chance, stationary::draw(chance.step, bits))
    }

    /// Makes one attempt: it succeeds if `(bits >> 1) < step · (misses + 1)`.
    #[inline]
    pub const fn roll(&mut self, bits: u64) -> bool {
        let success = (bits >> 1) < self.threshold;
        // A miss means that the threshold is below 2^63, so the sum fits.
        let carried = if success { 0 } else { self.threshold };
        self.threshold = carried + self.step;
        success
    }

    /// Moves to `chance`, if it differs, as after a level-up or a balance patch.
    ///
    /// The drought carries over in proportion, so a warm counter gives every attempt its stated
    /// chance, provided that the changes do not depend on this counter's own outcomes. No guarantee
    /// holds across a change, which takes time in proportion to 1/p. For a chance that changes
    /// often, use a [`Quota`](crate::Quota).
    #[inline]
    pub const fn set_chance(&mut self, chance: Chance, bits: u64) {
        if chance.ppm != self.ppm {
            let misses = stationary::carry(self.step, self.all_misses(), chance.step, bits);
            *self = Self::after_misses(chance, misses);
        }
    }

    /// [`set_chance`](Self::set_chance), then [`roll`](Self::roll), with the same bits.
    #[inline]
    pub const fn roll_at(&mut self, chance: Chance, bits: u64) -> bool {
        self.set_chance(chance, bits);
        self.roll(bits)
    }

    /// The stated chance.
    #[inline]
    #[must_use]
    pub const fn chance(self) -> Chance {
        Chance { ppm: self.ppm, step: self.step }
    }

    /// Misses since the last success. It is 0 at 0%, and saturates.
    ///
    /// A warm start or a change of chance sets it, so until the next success it is not a count of
    /// real misses.
    #[inline]
    #[must_use]
    pub const fn misses(self) -> u32 {
        let misses = self.all_misses();
        if misses < u32::MAX as u64 { misses as u32 } else { u32::MAX }
    }

    /// The next attempt's chance, to the nearest part per million, for a tooltip. It is a million
    /// only when that attempt cannot miss. Both hold only if that attempt is at the same chance.
    #[must_use]
    pub const fn next_ppm(self) -> u32 {
        units::nearest_ppm(self.threshold)
    }

    /// The saved form: the ppm, then [`misses`](Self::misses), each a little-endian `u32`.
    #[must_use]
    pub const fn to_bytes(self) -> [u8; 8] {
        (self.ppm as u64 | (self.misses() as u64) << 32).to_le_bytes()
    }

    /// Restores [`to_bytes`](Self::to_bytes). `None` if no counter can be in that state.
    #[inline] // So that a program has one copy of `from_ppm`, not ours and its own.
    #[must_use]
    pub const fn from_bytes(bytes: [u8; 8]) -> Option<Self> {
        let saved = u64::from_le_bytes(bytes);
        let ppm = saved as u32;
        if ppm > MILLION {
            return None;
        }
        Self::restore(Chance::from_ppm(ppm), (saved >> 32) as u32)
    }

    pub(crate) const fn restore(chance: Chance, misses: u32) -> Option<Self> {
        let reachable = match chance.guaranteed_by() {
            Some(attempt) => (misses as u64) < attempt,
            None => misses == 0,
        };
        if reachable { Some(Self::after_misses(chance, misses as u64)) } else { None }
    }

    #[inline]
    const fn after_misses(chance: Chance, misses: u64) -> Self {
        Self { threshold: chance.step * (misses + 1), step: chance.step, ppm: chance.ppm }
    }

    #[inline]
    const fn all_misses(self) -> u64 {
        match self.threshold.checked_div(self.step) {
            Some(attempt) => attempt - 1,
            None => 0,
        }
    }
}

impl fmt::Debug for Prd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prd").field("ppm", &self.ppm).field("misses", &self.all_misses()).finish()
    }
}
