//! Names that run together in one language.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use prd_tables_build::__tool::{Entry, Outcomes};

/// The names in one scope of a language, which may run together where Rust's do not.
pub struct Scope {
    language: &'static str,
    owners: HashMap<String, String>,
    collisions: Vec<String>,
}

impl Scope {
    pub fn new<'n>(language: &'static str, reserved: impl IntoIterator<Item = &'n str>) -> Self {
        let owners = reserved
            .into_iter()
            .map(|name| (name.to_owned(), "a name that the file needs".to_owned()));
        Self { language, owners: owners.collect(), collisions: Vec::new() }
    }

    pub fn claim(&mut self, name: String, owner: String) -> String {
        match self.owners.get(&name) {
            Some(other) => self.collisions.push(format!(
                "in {}, {owner} collides with {other}: both are named {name}",
                self.language
            )),
            None => drop(self.owners.insert(name.clone(), owner)),
        }
        name
    }

    pub fn claim_table(&mut self, name: String, entry: &Entry) -> String {
        self.claim(name, format!("the table `{}` on line {}", entry.name, entry.line))
    }

    pub fn claim_enum(&mut self, name: String, group: &Outcomes) -> String {
        self.claim(name, format!("the enum `{}` on line {}", group.name, group.line))
    }
}

pub fn check(scopes: impl IntoIterator<Item = Scope>) -> Result<()> {
    let collisions: Vec<String> = scopes.into_iter().flat_map(|scope| scope.collisions).collect();
    ensure!(collisions.is_empty(), "{}\nhelp: rename it in the config", collisions.join("\n"));
    Ok(())
}
