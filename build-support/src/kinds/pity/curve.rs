//! A curve's thresholds, in a size that does not grow with its counts.

use crate::base::fnv::Fnv;
use crate::schedule::{CERTAIN, Schedule};

/// The thresholds, as the runtime takes them. `docs/porting.md` specifies them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Curve {
    /// Those of the first attempts, all before `hard`. If there are any, `step` is 0.
    pub listed: Vec<u64>,
    /// That of the later attempts before `soft`.
    pub base: u64,
    /// What each attempt from `soft` on adds.
    pub step: u64,
    /// At least 2.
    pub soft: u32,
    /// The attempt from which all are certain. A curve that rises has one.
    pub hard: Option<u32>,
}

impl Curve {
    /// `soft` is 1 or more. `None` if it would still be rising at attempt 2^32 − 1.
    pub(super) fn new(
        mut listed: Vec<u64>,
        mut base: u64,
        step: u64,
        soft: u32,
        hard: Option<u32>,
    ) -> Option<Self> {
        if soft == 1 {
            base = base.saturating_add(step).min(CERTAIN);
        }
        let soft = soft.max(2);
        let topped_out = match (CERTAIN - base, step) {
            (0, _) => Some(listed.len() as u64 + 1),
            (_, 0) => None,
            (rise, _) => Some(u64::from(soft) - 1 + rise.div_ceil(step)),
        };
        let hard = topped_out.into_iter().chain(hard.map(u64::from)).min();
        let hard = hard.map(u32::try_from).transpose().ok()?;
        listed.truncate(hard.map_or(usize::MAX, |hard| hard as usize - 1));
        Some(Self { listed, base, step, soft, hard })
    }

    /// That of `attempt`, counted from 1.
    #[must_use]
    pub fn threshold(&self, attempt: u64) -> u64 {
        match self.hard {
            Some(hard) if attempt >= hard as u64 => CERTAIN,
            _ if attempt <= self.listed.len() as u64 => self.listed[attempt as usize - 1],
            _ => self.base + self.step * attempt.saturating_sub(self.soft as u64 - 1),
        }
    }

    /// In rising order, attempts between which the threshold is a straight line. It is level after the last.
    #[must_use]
    pub fn corners(&self) -> Vec<u64> {
        let (listed, settled) = (self.listed.len() as u64, self.settled());
        let mut corners: Vec<u64> =
            (1..=listed + 1).chain([u64::from(self.soft) - 1, settled - 1, settled]).collect();
        corners.retain(|attempt| (1..=settled).contains(attempt));
        corners.sort_unstable();
        corners.dedup();
        corners
    }

    /// Hashes the runs of equal differences between thresholds, so that the form does not matter.
    #[must_use]
    pub fn digest(&self) -> u64 {
        let (mut runs, mut attempt, mut threshold) = (Vec::<(i128, u64)>::new(), 0, 0);
        for corner in self.corners() {
            let (length, next) = (corner - attempt, i128::from(self.threshold(corner)));
            let difference = (next - threshold) / i128::from(length);
            match runs.last_mut() {
                Some(run) if run.0 == difference => run.1 += length,
                _ => runs.push((difference, length)),
            }
            (attempt, threshold) = (corner, next);
        }
        if runs.last().is_some_and(|run| run.0 == 0) {
            runs.pop();
        }
        let mut digest = Fnv::new();
        for (difference, length) in runs {
            digest.write(&(difference as u64).to_le_bytes());
            digest.write(&(length as u32).to_le_bytes());
        }
        digest.finish()
    }
}

impl Schedule for Curve {
    fn threshold(&self, attempt: u64) -> u64 {
        self.threshold(attempt)
    }

    fn settled(&self) -> u64 {
        self.hard.map_or(self.listed.len() as u64 + 1, u64::from)
    }

    fn guaranteed_by(&self) -> Option<u64> {
        let certain = self.listed.iter().position(|&threshold| threshold == CERTAIN);
        certain.map(|index| index as u64 + 1).or(self.hard.map(u64::from))
    }
}
