use core::fmt;

use crate::units::{CERTAIN, MILLION, PPM_PER_PERCENT};
use crate::{below, step};

/// A stated chance, from 0% to 100% in parts per million, with its PRD constant.
///
/// [Roll it](Self::roll) as it is, or through a [`Prd`](crate::Prd) or a [`Quota`](crate::Quota).
/// Under a pseudo-random distribution, attempt n since the last success succeeds with chance
/// min(C·n, 1). C is the constant that makes the long-run rate the stated chance.
///
/// ```
/// use prd_tables::Chance;
///
/// let crit = Chance::from_ppm(175_000);
/// assert_eq!(crit.to_string(), "17.5%");
/// assert_eq!("17.5%".parse(), Ok(crit));
/// assert_eq!(crit.guaranteed_by(), Some(24));
/// assert_eq!(Chance::from_percent(130), Chance::from_percent(100));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Chance {
    pub(crate) ppm: u32,
    pub(crate) step: u64,
}

impl Chance {
    /// A whole percent, by lookup. Above 100 counts as 100, since stacked stats overshoot.
    #[inline]
    #[must_use]
    pub const fn from_percent(percent: u32) -> Self {
        let percent = if percent < 100 { percent } else { 100 };
        Self { ppm: percent * PPM_PER_PERCENT, step: step::at_percent(percent) }
    }

    /// Parts per million, in constant time. Above a million counts as 100%.
    ///
    /// A PRD's long-run rate is within 2e-5 (relative) of the request.
    #[inline]
    #[must_use]
    pub const fn from_ppm(ppm: u32) -> Self {
        let ppm = if ppm < MILLION { ppm } else { MILLION };
        Self { ppm, step: step::at_ppm(ppm) }
    }

    /// Parts per million, held between 0% and 100%, for a sum of buffs and debuffs.
    #[inline]
    #[must_use]
    pub const fn from_signed_ppm(ppm: i64) -> Self {
        Self::from_ppm(match ppm {
            ..0 => 0,
            0..1_000_000 => ppm as u32,
            _ => MILLION,
        })
    }

    /// Makes one attempt, with no memory: it succeeds if `below(1_000_000, bits) < ppm`.
    #[inline]
    #[must_use]
    pub const fn roll(self, bits: u64) -> bool {
        below(MILLION, bits) < self.ppm
    }

    /// The stated chance, in parts per million.
    #[inline]
    #[must_use]
    pub const fn ppm(self) -> u32 {
        self.ppm
    }

    /// The constant C, in units of 2^-63.
    #[inline]
    #[must_use]
    pub const fn step(self) -> u64 {
        self.step
    }

    /// The attempt of a [`Prd`](crate::Prd) that cannot miss, counted from 1, if the chance stays. `None` at 0%.
    #[inline]
    #[must_use]
    pub const fn guaranteed_by(self) -> Option<u64> {
        match (CERTAIN - 1).checked_div(self.step) {
            Some(most_misses) => Some(most_misses + 1),
            None => None,
        }
    }
}

impl fmt::Display for Chance {
    /// Writes the exact percentage, such as `17.5%`. Width and alignment apply.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = *b"000.0000%";
        let mut rest = self.ppm;
        for digit in text.iter_mut().rev().filter(|byte| **byte == b'0') {
            *digit += (rest % 10) as u8;
            rest /= 10;
        }
        let start = text[..2].iter().take_while(|&&byte| byte == b'0').count();
        let zeros = text[..8].iter().rev().take_while(|&&byte| byte == b'0');
        let end = match zeros.count() {
            4 => 3,
            zeros => 8 - zeros,
        };
        text[end] = b'%';
        let text = core::str::from_utf8(&text[start..=end]).map_err(|_| fmt::Error)?;
        f.pad_integral(true, "", text)
    }
}
