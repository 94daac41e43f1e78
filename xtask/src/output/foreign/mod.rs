//! The tables and a runtime in other languages. Each runtime is a source file of its own, which
//! `.ci/ports` compiles and lints.
//!
//! The model is lowered once, to calls of the constructors that every runtime has, with the same
//! arguments in the same order. So a language adds only its spelling.

pub mod c;
pub mod csharp;
pub mod typescript;

use std::collections::HashMap;

use anyhow::{Result, ensure};
use prd_tables::Chance;
use prd_tables_build::__tool::{Config, Curve, Entry, Outcome, Outcomes, Table, thresholds};
use prd_tables_build::DiceTable;

use crate::render::joined;

const LINE_WIDTH: usize = 100;
const DIGEST_ABOUT: &str = Config::DIGEST_ABOUT;
const OUTCOMES_ABOUT: &str = Outcomes::ABOUT;

/// One key of the config.
struct Constant<'c> {
    entry: &'c Entry,
    /// One line. No text that the config accepts holds `*/`, but a comment must not depend on that.
    about: String,
    /// One, unless it is a list.
    values: Vec<Value<'c>>,
}

enum Value<'c> {
    Chance(Chance),
    Dice(Arguments<'c>),
    Pity(Arguments<'c>),
    Loot { group: &'c Outcomes, places: Arguments<'c>, outcomes: Vec<&'c Outcome> },
}

/// Some numbers, and then an array.
struct Arguments<'c> {
    numbers: Vec<Number>,
    array: &'c [u64],
}

#[derive(Clone, Copy)]
enum Number {
    /// It fits 32 bits, signed or not.
    Small(i64),
    Wide(u64),
}

fn lower(config: &Config) -> impl Iterator<Item = Constant<'_>> {
    config.entries.iter().map(|entry| Constant {
        entry,
        about: entry.about().replace("*/", "* /"),
        values: entry.tables.iter().map(value).collect(),
    })
}

fn value(table: &Table) -> Value<'_> {
    match table {
        &Table::Chance(ppm) | &Table::Prd(ppm) => Value::Chance(Chance::from_ppm(ppm)),
        Table::Dice(roll) => Value::Dice(dice(&roll.table)),
        Table::Pity(pity) => {
            let Curve { listed, base, step, soft, hard } = &pity.curve;
            let counts = [pity.guaranteed_by.unwrap_or(0), *soft, hard.unwrap_or(0)]
                .map(|count| Number::Small(count.into()));
            let numbers = [Number::Wide(pity.curve.digest())]
                .into_iter()
                .chain(counts)
                .chain([*base, *step].map(Number::Wide));
            Value::Pity(Arguments { numbers: numbers.collect(), array: listed })
        }
        Table::Loot(loot) => Value::Loot {
            group: &loot.group,
            places: dice(&loot.indexes),
            outcomes: loot.outcomes().collect(),
        },
    }
}

fn dice(table: &DiceTable) -> Arguments<'_> {
    let rows = thresholds(table);
    let [min, max, first] =
        [table.min(), table.max(), rows.lowest].map(|total| Number::Small(total.into()));
    let numbers =
        vec![min, max, Number::Wide(table.digest()), first, Number::Small(rows.stride.into())];
    Arguments { numbers, array: &rows.last_bits }
}

impl Arguments<'_> {
    /// `suffix` marks a 64-bit literal.
    fn numbers(&self, suffix: &str) -> String {
        let literal = |number: &Number| match *number {
            Number::Small(number) => number.to_string(),
            Number::Wide(number) => wide(number, suffix),
        };
        joined(self.numbers.iter().map(literal), ", ")
    }

    fn array(&self, suffix: &str, indent: &str) -> String {
        wrapped(self.array.iter().map(|&number| wide(number, suffix)), indent)
    }
}

fn wide(number: u64, suffix: &str) -> String {
    format!("{number:#018x}{suffix}")
}

/// Lines of items, each item with a comma and each line after a line break, and then one more break.
fn wrapped(items: impl IntoIterator<Item = String>, indent: &str) -> String {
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

/// The items of an array, each indented on lines of its own, and with a comma.
fn stacked(items: &[String], indent: &str) -> String {
    items.iter().map(|item| format!("{indent}{},\n", indented(item, indent))).collect()
}

/// Indents each line but the first.
fn indented(text: &str, indent: &str) -> String {
    joined(
        text.split('\n').enumerate().map(|(index, line)| {
            if index == 0 || line.is_empty() { line.to_owned() } else { format!("{indent}{line}") }
        }),
        "\n",
    )
}

/// The names in one scope of a language, which may run together where Rust's do not.
struct Scope {
    language: &'static str,
    owners: HashMap<String, String>,
    collisions: Vec<String>,
}

impl Scope {
    fn new<'n>(language: &'static str, reserved: impl IntoIterator<Item = &'n str>) -> Self {
        let owners = reserved
            .into_iter()
            .map(|name| (name.to_owned(), "a name that the file needs".to_owned()));
        Self { language, owners: owners.collect(), collisions: Vec::new() }
    }

    fn claim(&mut self, name: String, owner: String) -> String {
        match self.owners.get(&name) {
            Some(other) => self.collisions.push(format!(
                "in {}, {owner} collides with {other}: both are named {name}",
                self.language
            )),
            None => drop(self.owners.insert(name.clone(), owner)),
        }
        name
    }

    fn claim_table(&mut self, name: String, entry: &Entry) -> String {
        self.claim(name, format!("the table `{}` on line {}", entry.name, entry.line))
    }

    fn claim_enum(&mut self, name: String, group: &Outcomes) -> String {
        self.claim(name, format!("the enum `{}` on line {}", group.name, group.line))
    }
}

fn check(scopes: impl IntoIterator<Item = Scope>) -> Result<()> {
    let collisions: Vec<String> = scopes.into_iter().flat_map(|scope| scope.collisions).collect();
    ensure!(collisions.is_empty(), "{}\nhelp: rename it in the config", collisions.join("\n"));
    Ok(())
}

/// A checkout may have changed a runtime's line ends, and the output must not.
fn source(runtime: &str) -> String {
    runtime.replace("\r\n", "\n")
}
