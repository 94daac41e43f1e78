//! The chance of being done, attempt by attempt. Each reading takes work, so there are few.

use prd_tables_build::__tool::Answer;

use crate::render::numbers::round_step;
use crate::render::svg::{Axis, Bound, Chart, Series, Span};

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

/// At most about so many bars.
pub fn chart(answer: &Answer, most: u32) -> Chart {
    let point = |(attempts, chance): (u64, f64)| {
        let attempts = i64::try_from(attempts).unwrap_or(i64::MAX);
        (Span { first: attempts, last: attempts }, chance)
    };
    let (spans, chances) = points(answer, 1, most).into_iter().map(point).unzip();
    Chart {
        axis: Axis { label: "Attempts".to_owned(), bound: Bound::AtMost, spans },
        y_label: "Players who have it by then".to_owned(),
        bars: Some(Series { name: String::new(), chances }),
        lines: Vec::new(),
    }
}
