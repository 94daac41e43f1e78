//! The layout of source text.

use crate::render::joined;

const LINE_WIDTH: usize = 100;

pub fn wide(number: u64, suffix: &str) -> String {
    format!("{number:#018x}{suffix}")
}

/// Lines of items, each item with a comma and each line after a line break, and then one more break.
pub fn wrapped(items: impl IntoIterator<Item = String>, indent: &str) -> String {
    let (mut text, mut width) = (String::new(), LINE_WIDTH);
    for item in items {
        if width + item.len() + 2 > LINE_WIDTH {
            text += &format!("\n{indent}");
            width = indent.len();
        } else {
            text.push(' ');
        }
        text += &format!("{item},");
        width += item.len() + 2;
    }
    if text.is_empty() { text } else { text + "\n" }
}

/// As `wrapped`, but each item is on lines of its own.
pub fn stacked(items: &[String], indent: &str) -> String {
    let text: String =
        items.iter().map(|item| format!("\n{indent}{},", indented(item, indent))).collect();
    if text.is_empty() { text } else { text + "\n" }
}

/// Indents each line but the first.
pub fn indented(text: &str, indent: &str) -> String {
    joined(
        text.split('\n').enumerate().map(|(index, line)| {
            if index == 0 || line.is_empty() { line.to_owned() } else { format!("{indent}{line}") }
        }),
        "\n",
    )
}

/// A checkout may have changed a runtime's line ends, and the output must not.
pub fn source(runtime: &str) -> String {
    runtime.replace("\r\n", "\n")
}

pub fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// The text with each name that `rename` has another for replaced.
pub fn with_names(text: &str, rename: impl Fn(&str) -> Option<String>) -> String {
    let mut renamed = String::new();
    for piece in text.split_inclusive(|c| !is_in_name(c)) {
        let (name, rest) = piece.split_at(piece.trim_end_matches(|c| !is_in_name(c)).len());
        renamed += rename(name).as_deref().unwrap_or(name);
        renamed += rest;
    }
    renamed
}
