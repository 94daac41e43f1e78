//! The long-run wait of a `Quota` at a steady chance.
//!
//! Lay the attempts end to end, each as long as its chance. A quota has one success in each unit of
//! that line, equally likely anywhere in it. Two successes in a row are tied only by the attempt
//! that crosses between their units, which cannot hold both.

use super::thresholds::{CERTAIN, Schedule};

const UNIT: u64 = 1_000_000;

/// The chance of each attempt since a quota's last success, averaged over the long run.
#[derive(Clone, Debug)]
pub struct QuotaSchedule {
    survival: Vec<f64>,
}

impl QuotaSchedule {
    /// `None` at 0%.
    #[must_use]
    pub fn new(ppm: u32) -> Option<Self> {
        (ppm > 0).then(|| Self { survival: survival(ppm.min(UNIT as u32)) })
    }
}

impl Schedule for QuotaSchedule {
    fn threshold(&self, attempt: u64) -> u64 {
        let attempt = attempt.min(self.settled()) as usize;
        let miss = self.survival[attempt] / self.survival[attempt - 1];
        ((1.0 - miss) * CERTAIN as f64) as u64
    }

    fn settled(&self) -> u64 {
        self.survival.len() as u64 - 1
    }
}

/// Entry w is the chance that a wait is over w attempts. The last is the first that is 0.
fn survival(ppm: u32) -> Vec<f64> {
    let step = u64::from(ppm);
    if step == UNIT {
        return vec![1.0, 0.0];
    }
    let mut shares = vec![0.0; (2 * UNIT / step + 3) as usize];
    // Over one period, the crossing attempt starts once at each multiple of this that it can.
    let spacing = (1..=step).rev().find(|size| step % size == 0 && UNIT % size == 0).unwrap_or(1);
    for start in (UNIT - step..UNIT).step_by(spacing as usize) {
        let overhang = start + step - UNIT;
        // The chances that the second success is within so many attempts after the crossing one,
        // given that it is after it, and that the first is within so many before it.
        let after = |attempts: u64| {
            (attempts * step).min(UNIT - overhang) as f64 / (UNIT - overhang) as f64
        };
        let before = |attempts: u64| (attempts * step).min(start) as f64 / start as f64;
        let exactly = |within: &dyn Fn(u64) -> f64, attempts: u64| {
            within(attempts) - within(attempts.saturating_sub(1))
        };
        let (full, partial) = (start / step, (start % step) as f64 / start as f64);
        for (wait, share) in (1_u64..).zip(&mut shares[1..]) {
            let neither = step as f64 / start as f64
                * (after(wait - 1) - after(wait.saturating_sub(full + 1)))
                + partial * exactly(&after, wait.saturating_sub(full + 1));
            *share += (UNIT - start) as f64 * exactly(&after, wait)
                + overhang as f64 * exactly(&before, wait)
                + (UNIT - step) as f64 * neither;
        }
    }
    let longest = shares.iter().rposition(|&share| share > 0.0).unwrap_or(0);
    let mut survival = vec![0.0; longest + 1];
    for wait in (0..longest).rev() {
        survival[wait] = survival[wait + 1] + shares[wait + 1];
    }
    let all = survival[0];
    survival.iter().map(|over| over / all).collect()
}
