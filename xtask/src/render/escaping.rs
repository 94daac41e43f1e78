//! Keeps text as text, in each format that would read something else into it.

use prd_tables_build::__tool::printable;

/// Outside code. A grid escapes `|` itself, since that differs in a table.
pub fn push_markdown(escaped: &mut String, text: &str) {
    for c in text.chars() {
        if matches!(c, '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '&' | '~' | '$') {
            escaped.push('\\');
        }
        escaped.push(c);
    }
}

/// Between tags. XML has no way to write U+FFFE or U+FFFF.
pub fn xml(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// A name that a spreadsheet would read as something else goes behind `'`, as does one that starts
/// with `'`, so that a program can always take one off.
pub fn spreadsheet_name(name: &str) -> String {
    let is_misread = name.trim_start().starts_with(['=', '+', '-', '@', '\''])
        || ["true", "false"].iter().any(|word| name.eq_ignore_ascii_case(word))
        || (is_number_or_date(name) && !is_shown_as_typed(name));
    format!("{}{name}", if is_misread { "'" } else { "" })
}

/// A space keeps a fraction from becoming a date.
pub fn spreadsheet_figure(figure: &str) -> String {
    let is_fraction = figure.contains('/') && figure.starts_with(|c: char| c.is_ascii_digit());
    format!("{}{figure}", if is_fraction { " " } else { "" })
}

/// It has a digit, and no letters but those of a month, a time or an exponent.
fn is_number_or_date(name: &str) -> bool {
    const MONTHS: &str =
        "january february march april may june july august september october november december";
    let is_month = |word| MONTHS.split(' ').any(|month| month.starts_with(word));
    let name = name.to_ascii_lowercase();
    name.contains(|c: char| c.is_ascii_digit())
        && name
            .split(|c: char| !c.is_alphabetic())
            .all(|word| ["", "e", "am", "pm"].contains(&word) || (word.len() > 2 && is_month(word)))
}

/// Such as `7001` or `17.5%`.
fn is_shown_as_typed(name: &str) -> bool {
    let digits = name.strip_suffix('%').unwrap_or(name);
    digits.len() < 12 && digits.parse().is_ok_and(|number: f64| number.to_string() == digits)
}
