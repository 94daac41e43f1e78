//! Keys to the names of Rust constants.

use std::collections::HashMap;

use crate::base::names::{MAX_NAME_LENGTH, constant_name, pascal_case, table_name};
use crate::diagnostic::{Fault, quoted};
use crate::dice::standard::STANDARD_SIDES;

/// The names in use, each with what uses it.
pub(super) struct Names(HashMap<String, Owner>);

enum Owner {
    /// Something of ours, in words.
    Reserved(&'static str),
    /// A key, and its line.
    Key(String, usize),
}

impl Names {
    pub fn new(standard: bool, by_name: bool) -> Self {
        let mut names = HashMap::from([(
            "TABLES_DIGEST".to_owned(),
            Owner::Reserved("the digest of the tables"),
        )]);
        if standard {
            let dice = STANDARD_SIDES
                .iter()
                .flat_map(|sides| [format!("X{sides}"), format!("X{sides}_PMF")]);
            let owner = "a table of `standard = true`";
            names.extend(
                dice.chain(["PRD_C".to_owned()]).map(|name| (name, Owner::Reserved(owner))),
            );
        }
        names.extend(
            by_name.then(|| {
                ("CATALOG".to_owned(), Owner::Reserved("the catalog of `by_name = true`"))
            }),
        );
        Self(names)
    }

    /// For enums, or for the variants of one.
    pub fn of_types() -> Self {
        let reserved = [("Self", "Rust's `Self`"), ("ALL", "the list of all outcomes")];
        Self(reserved.map(|(name, owner)| (name.to_owned(), Owner::Reserved(owner))).into())
    }

    /// The name of a constant.
    pub fn claim(&mut self, key: &str, line: usize) -> Result<String, Fault> {
        let name = self.take(key, line, checked(key)?)?;
        // `Catalog` cannot transliterate, so it also knows such a table by this spelling.
        if !key.trim().is_ascii() {
            self.take(key, line, constant_name(key))?;
        }
        Ok(name)
    }

    /// The name of a group's enum.
    pub fn claim_enum(&mut self, key: &str, line: usize) -> Result<String, Fault> {
        let name = pascal_case(&checked(key)?);
        let is_numeric = name.starts_with(|c: char| c.is_ascii_digit());
        self.take(key, line, if is_numeric { format!("Table{name}") } else { name })
    }

    /// The name of a variant of the enum `group`: `king's sword` gives `KingsSword`.
    pub fn claim_variant(&mut self, key: &str, group: &str, line: usize) -> Result<String, Fault> {
        let refuse = |problem: &str, help: &str| {
            Err(Fault::new(format!("the outcome {} {problem}", quoted(key)), help))
        };
        if key.contains(char::is_control) {
            return refuse(
                "holds a control character",
                "remove it. A backslash in double quotes starts one, so use single quotes",
            );
        }
        if key.chars().nth(MAX_NAME_LENGTH).is_some() {
            return refuse("is past the limit of 128 characters", "shorten it");
        }
        let name = pascal_case(&constant_name(&ascii_words(key)));
        if name.is_empty() {
            return refuse("has no letter or digit to name a variant", "add one");
        }
        let is_numeric = name.starts_with(|c: char| c.is_ascii_digit());
        self.take(key, line, if is_numeric { format!("{group}{name}") } else { name })
    }

    fn take(&mut self, key: &str, line: usize, name: String) -> Result<String, Fault> {
        if let Some(owner) = self.0.get(&name) {
            let typed = quoted(key);
            let owner = match owner {
                &Owner::Reserved(words) => words.to_owned(),
                Owner::Key(key, line) => format!("{} on line {line}", quoted(key)),
            };
            if key.contains(is_combining) != owner.contains(is_combining) {
                return Err(Fault::new(
                    format!(
                        "{typed} looks like {owner}, but one of them has its accents as characters of their own"
                    ),
                    "if they are the same, copy one over the other. If not, rename this one",
                ));
            }
            return Err(Fault::new(
                format!("{typed} collides with {owner}: both are named {name}"),
                "rename this one",
            ));
        }
        self.0.insert(name.clone(), Owner::Key(key.to_owned(), line));
        Ok(name)
    }
}

/// The marks and the Korean letters that macOS saves apart from what they join.
fn is_combining(c: char) -> bool {
    matches!(c, '\u{300}'..='\u{36f}' | '\u{1160}'..='\u{11ff}' | '\u{3099}' | '\u{309a}')
}

/// The constant of a key that can name a table.
fn checked(key: &str) -> Result<String, Fault> {
    let name = table_name(key);
    let is_valid = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && name.contains(|c: char| c.is_ascii_alphabetic());
    if is_valid && name.len().min(key.chars().count()) <= MAX_NAME_LENGTH {
        return Ok(name);
    }
    if let Some((array, _)) = key.split_once('[').filter(|_| key.ends_with(']')) {
        return Err(Fault::new(
            format!(
                "{} cannot be a name, since that is how a table of an array is named",
                quoted(key)
            ),
            format!(
                "write the tables in order in one array, {}, or give this one a name with no brackets",
                quoted(&format!("{array} = [...]"))
            ),
        ));
    }
    Err(Fault::new(
        format!("{} cannot be a name", quoted(key)),
        format!(
            "use at most {MAX_NAME_LENGTH} characters on one line, with a letter or a digit among them, and no `[`, `]` or `@`"
        ),
    ))
}

/// The letters and digits in ASCII, with spaces for the rest. Games' code spells the result, so
/// deunicode is pinned to one table.
fn ascii_words(name: &str) -> String {
    let mut words = String::new();
    for c in name.chars() {
        match deunicode::deunicode_char(c) {
            Some("+") => words += " Plus ",
            // An apostrophe, or an accent that is a character of its own.
            Some("'" | "") => {}
            Some(ascii) if c.is_alphanumeric() => {
                let kept = ascii.chars().filter(|&c| c != '\'');
                words.extend(kept.map(|c| if c.is_ascii_alphanumeric() { c } else { ' ' }));
            }
            _ => words.push(' '),
        }
    }
    words
}
