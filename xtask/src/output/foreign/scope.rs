//! Names that clash in one language. Ours give way to the config's, and two of the config's are refused.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, ensure};
use prd_tables_build::__tool::{Config, Entry, Outcomes};

use super::text::with_names;

/// The config's names in one scope of a language.
pub struct Theirs(pub HashSet<String>);

impl Theirs {
    pub fn enums(config: &Config) -> Self {
        Self(config.enums.iter().map(|group| group.name.clone()).collect())
    }

    /// A name of ours, which gains a `_` if the config has it.
    pub fn ours(&self, name: &str) -> String {
        let mut name = name.to_owned();
        while self.0.contains(&name) {
            name.push('_');
        }
        name
    }

    /// A runtime's source, in which each of `names` has given way. Spaces separate those.
    pub fn rename(&self, source: &str, names: &str) -> String {
        with_names(source, |name| {
            names.split(' ').any(|ours| ours == name).then(|| self.ours(name))
        })
    }
}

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
            .map(|name| (name.to_owned(), "a name of the language's own".to_owned()));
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
