//! Users' own text, as a message repeats it.

use std::fmt;

/// Users' text, safe to echo on one line of a terminal. Each character keeps its column.
#[must_use]
pub fn printable(text: &str) -> String {
    let visible = |c: char| match c {
        _ if c.is_whitespace() => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(visible).collect()
}

/// Users' text in backticks, cut short if it is long.
#[must_use]
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((cut, _)) => format!("`{}…`", printable(&text[..cut])),
        None => format!("`{}`", printable(text)),
    }
}

/// Words in backticks, as in "`a`, `b` and `c`".
pub fn listed(words: impl IntoIterator<Item = impl fmt::Display>) -> String {
    let mut words: Vec<String> = words.into_iter().map(|word| format!("`{word}`")).collect();
    let last = words.pop().unwrap_or_default();
    if words.is_empty() { last } else { format!("{} and {last}", words.join(", ")) }
}

/// The candidate that `typed` is a near miss of, ignoring case: about one slip in three letters.
pub fn near_miss<'a>(
    typed: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed = typed.to_ascii_lowercase();
    let scored = candidates.into_iter().filter_map(|candidate| {
        let shorter = typed.len().min(candidate.len());
        let allowed = (shorter / 3).clamp(1, 3).min(shorter.saturating_sub(1));
        let is_worth_scoring = typed.len().abs_diff(candidate.len()) <= allowed && shorter <= 64;
        let edits = is_worth_scoring
            .then(|| strsim::osa_distance(&typed, &candidate.to_ascii_lowercase()))?;
        (edits <= allowed).then_some((edits, candidate))
    });
    scored.min_by_key(|&(edits, _)| edits).map(|(_, candidate)| candidate)
}

/// "did you mean `x`? " for a near miss, and otherwise nothing.
pub fn did_you_mean<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    near_miss(typed, candidates)
        .map_or_else(String::new, |near| format!("did you mean {}? ", quoted(near)))
}

/// To five digits, and with no exponent once it is displayed.
pub(crate) fn significant(number: f64) -> f64 {
    format!("{number:.4e}").parse().unwrap_or(number)
}
