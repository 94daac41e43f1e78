//! Numbers and names as players read them.

use std::borrow::Cow;

use crate::render::numbers::{always_percent, brief, grouped, one_in};
use crate::view::levels::LevelRange;

/// A percentage however rare, with no padding.
pub fn percent(chance: f64) -> String {
    Some(brief(chance)).filter(|text| text.ends_with('%')).unwrap_or_else(|| always_percent(chance))
}

/// "1 in N", for beside the percentage.
pub fn odds(chance: f64) -> String {
    if chance >= 1.0 { "always".to_owned() } else { one_in(chance) }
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

/// Such as "level 5", "levels 10 to 19" or "level 80 and up".
pub fn levels(range: LevelRange) -> String {
    match range {
        LevelRange::ALL => "every level".to_owned(),
        LevelRange { first, last: u32::MAX } => format!("level {} and up", grouped(first)),
        LevelRange { first, last } if first == last => format!("level {}", grouped(first)),
        LevelRange { first, last } => format!("levels {} to {}", grouped(first), grouped(last)),
    }
}

/// A name for the middle of a line. One that may run right to left is set apart, as `<bdi>` would, or
/// else it would take the figures beside it along.
pub fn isolated(name: &str) -> Cow<'_, str> {
    // Unicode's blocks for such scripts, and its marks of direction.
    let may_turn = |c| {
        matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}'
            | '\u{10800}'..='\u{10fff}' | '\u{1e800}'..='\u{1efff}'
            | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    if !name.is_ascii() && name.contains(may_turn) {
        format!("\u{2068}{name}\u{2069}").into()
    } else {
        name.into()
    }
}
