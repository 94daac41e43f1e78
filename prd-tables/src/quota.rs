use crate::units::MILLION;
use crate::{Chance, below};

/// A counter that bounds streaks however the chance changes.
///
/// It holds what the stated chances have added up to, less the successes, and keeps that within one
/// success. So the chances of a run of misses add up to less than 200%. If the changes do not depend
/// on its own outcomes, each attempt has exactly its stated chance, from the first. This is Chromy's
/// sequential selection (1979).
///
/// ```
/// use prd_tables::{Chance, Quota};
///
/// let mut crit = Quota::new();
/// let worst_luck = u64::MAX;
/// let rolls = [25, 0, 50, 25].map(|percent| crit.roll(Chance::from_percent(percent), worst_luck));
/// assert_eq!(rolls, [false, false, false, true]);
/// ```
///
/// The price is that it is more regular than a [`Prd`](crate::Prd): at a steady 25% it is a bag of
/// one in four, which a player can count. It is `Copy`: roll the one that you keep, not a copy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Quota {
    pub(crate) owed: i32,
}

impl Quota {
    /// A quota that owes nothing.
    #[inline]
    #[must_use]
    pub const fn new() -> Self {
        Self { owed: 0 }
    }

    /// Restores [`owed`](Self::owed). `None` unless it is strictly between −10^6 and 10^6.
    #[inline]
    #[must_use]
    pub const fn from_owed(owed: i32) -> Option<Self> {
        if owed.unsigned_abs() < MILLION { Some(Self { owed }) } else { None }
    }

    /// The stated chances so far, less the successes, in ppm. This is the whole state: save it.
    #[inline]
    #[must_use]
    pub const fn owed(self) -> i32 {
        self.owed
    }

    /// Makes one attempt: it succeeds if `below(10^6 − |owed|, bits) < ppm + min(owed, 0)`.
    ///
    /// An attempt at 0% or 100% leaves the state as it was.
    #[inline]
    pub const fn roll(&mut self, chance: Chance, bits: u64) -> bool {
        let (favourable, cases) = self.odds(chance);
        // All ones on a success. That is a toss-up, and an `if` here is compiled to a branch.
        let mask = (below(cases, bits) as i32).wrapping_sub(favourable) >> 31;
        self.owed += chance.ppm as i32 - (mask & MILLION as i32);
        mask != 0
    }

    /// The chance of an attempt at `chance` now, to the nearest part per million, for a tooltip. It
    /// is 0 or a million only when the result is certain.
    #[must_use]
    pub const fn next_ppm(self, chance: Chance) -> u32 {
        let (favourable, cases) = self.odds(chance);
        if favourable <= 0 {
            return 0;
        }
        // There are at most a million cases, so one of them is at least 1 ppm from either end.
        let twice = 2 * favourable as u64 * MILLION as u64;
        match (twice + cases as u64).checked_div(2 * cases as u64) {
            Some(nearest) if nearest < MILLION as u64 => nearest as u32,
            _ => MILLION,
        }
    }

    /// The favourable cases, which may be under 0 or over all, and all the cases.
    #[inline]
    const fn odds(self, chance: Chance) -> (i32, u32) {
        let ahead = if self.owed < 0 { self.owed } else { 0 };
        (chance.ppm as i32 + ahead, MILLION - self.owed.unsigned_abs())
    }
}
