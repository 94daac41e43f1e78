//! The chance of being done, attempt by attempt. Each reading takes work, so there are few.

use prd_tables_build::__tool::Answer;

use crate::render::numbers::round_step;

/// About `most` round numbers of attempts or fewer, from `first` on, each with its chance. They end at
/// the longest wait if that is near, and else when all but 1 player in 1,000 are done.
pub fn points(answer: &Answer, first: u64, most: u32) -> Vec<(u64, f64)> {
    let is_near = |&longest: &u64| longest.saturating_sub(first) / 2 <= answer.horizon - first;
    let last = answer.longest.filter(is_near).unwrap_or(answer.horizon).max(first);
    let step = round_step((last - first + 1) as f64 / f64::from(most)).unsigned_abs();
    let point = |multiple: u64| {
        let attempts = (multiple * step).min(answer.longest.unwrap_or(u64::MAX));
        (attempts, answer.chance_within(attempts))
    };
    (first.div_ceil(step)..=last.div_ceil(step)).map(point).collect()
}
