//! Numbers as players read them.

use crate::render::numbers::{always_percent, brief, grouped, one_in};

/// A percentage however rare, with no padding.
pub fn percent(chance: f64) -> String {
    Some(brief(chance)).filter(|text| text.ends_with('%')).unwrap_or_else(|| always_percent(chance))
}

/// "1 in N", for beside the percentage.
pub fn odds(chance: f64) -> String {
    if chance >= 1.0 { "always".to_owned() } else { one_in(chance) }
}

/// An `f64` rounds a near certainty to 1, which the page must not.
pub fn capped(chance: f64, is_certain: bool) -> f64 {
    if is_certain { 1.0 } else { chance.min(1.0 - f64::EPSILON) }
}

pub fn whole(number: impl Into<i128>) -> String {
    let number: i128 = number.into();
    format!("{}{}", if number < 0 { "−" } else { "" }, grouped(number.unsigned_abs()))
}

/// Such as "7" or "100 to 1,250".
pub fn range<N: Into<i128>>(first: N, last: N) -> String {
    let [first, last] = [first, last].map(whole);
    if first == last { first } else { format!("{first} to {last}") }
}

/// To two decimals at most, unless that would read as 0.
pub fn average(number: f64) -> String {
    let size = number.abs();
    let text = match size {
        // What is left of rounding, in a roll that is centred on 0.
        ..1e-12 => return "0".to_owned(),
        ..0.1 => crate::render::numbers::mean(size),
        _ => grouped(format!("{size:.2}").trim_end_matches('0').trim_end_matches('.')),
    };
    if number < 0.0 { format!("−{text}") } else { text }
}

/// Such as "1 attempt" or "1,200 attempts".
pub fn attempts(count: u64) -> String {
    format!("{} attempt{}", grouped(count), if count == 1 { "" } else { "s" })
}
