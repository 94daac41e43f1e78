use std::fmt;

/// Why a roll or a `tables.toml` was refused. It displays the place, the cause and what to write.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    message: String,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Users' text, safe to echo on one line of a terminal. Each character keeps its column.
pub(crate) fn printable(text: &str) -> String {
    let visible = |c: char| match c {
        _ if c.is_whitespace() => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(visible).collect()
}

/// The candidate that takes the fewest edits to reach from `typed`, ignoring case.
pub(crate) fn nearest<'a>(typed: &str, candidates: &[&'a str]) -> &'a str {
    let edits = |candidate: &&str| {
        let mut row: Vec<usize> = (0..=candidate.len()).collect();
        for (i, a) in typed.bytes().take(64).enumerate() {
            let mut diagonal = std::mem::replace(&mut row[0], i + 1);
            for (j, b) in candidate.bytes().enumerate() {
                let replaced = diagonal + usize::from(!a.eq_ignore_ascii_case(&b));
                diagonal = row[j + 1];
                row[j + 1] = replaced.min(diagonal + 1).min(row[j] + 1);
            }
        }
        row[candidate.len()]
    };
    candidates.iter().copied().min_by_key(edits).unwrap_or_default()
}
