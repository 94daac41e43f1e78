//! Keeps text as text, in each format that would read something else into it.

use prd_tables_build::__tool::printable;

/// Outside code. A grid escapes `|` itself, since that differs in a table.
pub fn markdown(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        if "\\`*_[]<&~$".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

/// Code has no escapes, so its fence must be longer than any run of backticks inside.
pub fn markdown_code(text: &str) -> String {
    let text = printable(text);
    let fence = "`".repeat(text.split(|c| c != '`').map(str::len).max().unwrap_or(0) + 1);
    let edges = ['`', ' '];
    let pad = if text.starts_with(edges) || text.ends_with(edges) { " " } else { "" };
    format!("{fence}{pad}{text}{pad}{fence}")
}

/// Between tags. XML has no way to write U+FFFE or U+FFFF.
pub fn xml(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// A cell that a spreadsheet will not take for a formula.
pub fn spreadsheet(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{text}", if is_formula { "'" } else { "" })
}
