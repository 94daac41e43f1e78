//! The parameter of a roll by level, once its value is written into the roll.
//!
//! The value's digits are marked, so that `d@sides` at 66 is told from a typed `d66`, and so that a
//! rewrite can name the parameter again. The marks are noncharacters, which Unicode reserves for a
//! program's own use.

const PLAIN: &str = "0123456789-";
const MARKED: &str =
    "\u{fdd0}\u{fdd1}\u{fdd2}\u{fdd3}\u{fdd4}\u{fdd5}\u{fdd6}\u{fdd7}\u{fdd8}\u{fdd9}\u{fdda}";

pub(crate) fn marked(value: i64) -> String {
    value.to_string().chars().filter_map(|c| MARKED.chars().nth(PLAIN.find(c)?)).collect()
}

pub(crate) fn is_marked(c: char) -> bool {
    ('\u{fdd0}'..='\u{fdda}').contains(&c)
}

pub(super) fn unmark(c: char) -> char {
    if is_marked(c) { PLAIN.as_bytes()[c as usize - 0xfdd0].into() } else { c }
}

/// `text` with the value in ordinary digits.
pub(crate) fn plain(text: &str) -> String {
    text.chars().map(unmark).collect()
}

/// `text` with `@name` for the value.
pub(crate) fn named(text: &str, name: &str) -> String {
    let (mut named, mut characters) = (String::new(), text.chars().peekable());
    while let Some(c) = characters.next() {
        match characters.peek() {
            _ if !is_marked(c) => named.push(c),
            Some(&next) if is_marked(next) => {}
            // A letter straight after a name would be part of it.
            Some(next) if next.is_ascii_alphanumeric() => named += &format!("@{name} "),
            _ => named += &format!("@{name}"),
        }
    }
    named
}
