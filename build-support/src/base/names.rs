//! From names as people write them to names in code.

use crate::diagnostic::printable;

/// In characters.
pub const MAX_NAME_LENGTH: usize = 128;

/// `sword-crit`, `sword crit` and `swordCrit` all give `SWORD_CRIT`, and `King's (H)` gives `KINGS_H`.
///
/// Each space, `-` and `_` gives an `_` of its own, unless it touches other punctuation. The runtime's
/// `Catalog` has the same rule.
#[must_use]
pub fn constant_name(key: &str) -> String {
    let (mut name, mut after_lowercase) = (String::with_capacity(key.len() + 4), false);
    let (mut spaces, mut is_punctuated) = (0, false);
    for c in key.trim().chars().map(Some).chain([None]) {
        match c {
            Some('\'') => continue,
            Some(' ' | '-' | '_') => spaces += 1,
            Some(c) if c.is_ascii_punctuation() && !"[]@".contains(c) => is_punctuated = true,
            _ => {
                let is_inside = !name.is_empty() && c.is_some_and(|c| c != '[');
                let is_hump = after_lowercase && c.is_some_and(|c| c.is_ascii_uppercase());
                let gaps = if is_punctuated {
                    usize::from(is_inside)
                } else {
                    spaces + usize::from(is_hump)
                };
                name.extend(
                    std::iter::repeat_n('_', gaps).chain(c.map(|c| c.to_ascii_uppercase())),
                );
                (spaces, is_punctuated) = (0, false);
            }
        }
        after_lowercase = c.is_some_and(|c| c.is_ascii_lowercase());
    }
    name
}

/// `SWORD_CRIT` gives `SwordCrit`.
#[must_use]
pub fn pascal_case(constant: &str) -> String {
    let words = constant.split('_').filter(|word| !word.is_empty());
    words.map(|word| word[..1].to_owned() + &word[1..].to_ascii_lowercase()).collect()
}

/// Any text as a Markdown code span on one line, which is how a doc comment quotes it.
#[must_use]
pub fn code_span(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let (fence, space) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
    [&fence, space, &printable(text), space, &fence].concat()
}

/// The constant of a table or a wait: `Araignée` gives `ARAIGNEE`, and `7001` gives `TABLE_7001`.
#[cfg(feature = "__config")]
#[must_use]
pub fn table_name(key: &str) -> String {
    let name = if key.is_ascii() { constant_name(key) } else { constant_name(&in_ascii(key)) };
    let is_word = name.contains(|c: char| c.is_ascii_alphabetic())
        && !name.starts_with(|c: char| c.is_ascii_digit());
    if is_word || !name.contains(|c: char| c.is_ascii_digit()) {
        name
    } else {
        format!("TABLE_{name}")
    }
}

/// Transliterates letters and digits. Any other sign becomes a `.`, which only separates words.
#[cfg(feature = "__config")]
fn in_ascii(name: &str) -> String {
    let mut ascii = String::new();
    for c in name.trim().chars() {
        match deunicode::deunicode_char(c) {
            _ if c.is_ascii() || c.is_control() => ascii.push(c),
            // An apostrophe, or an accent that is a character of its own.
            Some("'" | "") => {}
            Some(letters) if c.is_alphanumeric() => {
                ascii.extend(letters.chars().map(|letter| match letter {
                    // `Ж` is `Zh`, which would look like the end of a word in `ЖУК`.
                    'a'..='z' if c.is_uppercase() => letter.to_ascii_uppercase(),
                    _ if letter.is_ascii_alphanumeric() || letter == '\'' => letter,
                    _ => '.',
                }));
            }
            _ => ascii.push('.'),
        }
    }
    ascii
}

/// Whether two names differ only in case, or in the spaces, `_` and `-` between their words.
#[cfg(feature = "__config")]
#[must_use]
pub fn is_spelling_of(typed: &str, key: &str) -> bool {
    let letters = |name: &str| {
        let is_in_word = |c: char| c.is_alphanumeric() || " _-".contains(c);
        // The `-` of `(-1)` is a sign.
        let befores = " ".chars().chain(name.chars());
        let kept = name.chars().zip(befores).filter(|&(c, before)| match c {
            '-' => !is_in_word(before),
            _ => c != '_' && !c.is_whitespace(),
        });
        kept.flat_map(|(c, _)| c.to_uppercase()).collect::<String>()
    };
    let (typed, key) = (typed.trim(), key.trim());
    typed == key || (table_name(typed) == table_name(key) && letters(typed) == letters(key))
}
