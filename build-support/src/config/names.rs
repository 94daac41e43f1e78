//! Keys to the names of Rust constants.

use std::collections::HashMap;

use crate::base::names::{MAX_NAME_LENGTH, constant_name, pascal_case};
use crate::diagnostic::{Fault, quoted};
use crate::dice::standard::STANDARD_SIDES;

/// The names in use, each with what uses it.
pub(super) struct Names(HashMap<String, String>);

impl Names {
    pub fn new(standard: bool, by_name: bool) -> Self {
        let mut names =
            HashMap::from([("TABLES_DIGEST".to_owned(), "the digest of the tables".to_owned())]);
        if standard {
            let dice = STANDARD_SIDES
                .iter()
                .flat_map(|sides| [format!("X{sides}"), format!("X{sides}_PMF")]);
            let owner = "a table of `standard = true`";
            names.extend(dice.chain(["PRD_C".to_owned()]).map(|name| (name, owner.to_owned())));
        }
        names.extend(
            by_name.then(|| ("CATALOG".to_owned(), "the catalog of `by_name = true`".to_owned())),
        );
        Self(names)
    }

    /// For enums, or for the variants of one.
    pub fn of_types() -> Self {
        let reserved = [("Self", "Rust's `Self`"), ("ALL", "the list of all outcomes")];
        Self(reserved.map(|(name, owner)| (name.to_owned(), owner.to_owned())).into())
    }

    /// The name of a constant.
    pub fn claim(&mut self, key: &str, line: usize) -> Result<String, Fault> {
        let name = constant_name(key);
        let is_valid = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
            && name.contains(|c: char| c.is_ascii_alphabetic())
            && !name.starts_with(|c: char| c.is_ascii_digit());
        self.take(key, line, is_valid.then_some(name), "`_` and `-`, as in `sword_crit`")
    }

    /// The name of an enum or a variant: `king's sword` gives `KingsSword`.
    pub fn claim_type(&mut self, key: &str, line: usize) -> Result<String, Fault> {
        let is_valid = key.starts_with(|c: char| c.is_ascii_alphabetic())
            && key.len() <= MAX_NAME_LENGTH
            && key.chars().all(|c| c.is_ascii_alphanumeric() || " _-'".contains(c));
        let name = is_valid.then(|| pascal_case(&constant_name(&key.replace('\'', ""))));
        self.take(key, line, name, "spaces, `_`, `-` and `'`, as in `sword 2h`")
    }

    fn take(
        &mut self,
        key: &str,
        line: usize,
        name: Option<String>,
        signs: &str,
    ) -> Result<String, Fault> {
        let typed = quoted(key);
        let Some(name) = name.filter(|name| name.len() <= MAX_NAME_LENGTH) else {
            return Err(Fault::new(
                format!("{typed} cannot be a Rust name"),
                format!(
                    "start with a letter, and use at most {MAX_NAME_LENGTH} ASCII letters, digits, {signs}"
                ),
            ));
        };
        if let Some(owner) = self.0.get(&name) {
            return Err(Fault::new(
                format!("{typed} collides with {owner}: both are named {name}"),
                "rename this one",
            ));
        }
        self.0.insert(name.clone(), format!("{typed} on line {line}"));
        Ok(name)
    }
}
