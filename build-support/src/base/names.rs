//! From names as people write them to names in code.

/// In characters.
pub const MAX_NAME_LENGTH: usize = 128;

/// `sword-crit`, `sword crit` and `swordCrit` all give `SWORD_CRIT`.
#[must_use]
pub fn constant_name(key: &str) -> String {
    let mut name = String::new();
    let mut after_lowercase = false;
    for c in key.trim().chars() {
        if after_lowercase && c.is_ascii_uppercase() {
            name.push('_');
        }
        after_lowercase = c.is_ascii_lowercase();
        name.push(if matches!(c, '-' | ' ') { '_' } else { c.to_ascii_uppercase() });
    }
    name
}

/// `SWORD_CRIT` gives `SwordCrit`.
#[must_use]
pub fn pascal_case(constant: &str) -> String {
    let words = constant.split('_').filter(|word| !word.is_empty());
    words.map(|word| word[..1].to_owned() + &word[1..].to_ascii_lowercase()).collect()
}
