//! What `show` and `roll` are given: a chance, a roll or a table of the config.

use std::rc::Rc;

use anyhow::Result;
use prd_tables::Chance;
use prd_tables_build::__tool::{
    Analysis, Directory, DropList, Entry, FineChance, Levels, Table, parse_chance,
};

use crate::view::{self, Facts, Viewer};

pub struct Subject {
    /// A table's label, or else the roll or the chance itself.
    pub name: String,
    /// For a roll by level.
    pub level: Option<Level>,
    /// The 85 of `zombie[85]`.
    pub list_level: Option<u32>,
    /// The names of the config that it is from.
    pub directory: Rc<Directory>,
    source: Source,
}

pub struct Level {
    pub value: i64,
    /// Such as `level 3`.
    pub label: String,
}

enum Source {
    Table(Box<Table>),
    Fine(FineChance),
}

impl Subject {
    fn new(name: String, level: Option<Level>, table: Table) -> Self {
        let source = Source::Table(Box::new(table));
        Self { name, level, list_level: None, directory: Rc::default(), source }
    }

    pub fn of(
        entry: &Entry,
        index: usize,
        list_level: Option<u32>,
        directory: &Rc<Directory>,
    ) -> Self {
        let level = entry.levels.as_ref().map(|levels| level(levels, levels.values[index]));
        let name =
            entry.title(index) + &list_level.map_or(String::new(), |level| format!("[{level}]"));
        let subject = Self::new(name, level, entry.tables[index].clone());
        Self { list_level, directory: Rc::clone(directory), ..subject }
    }

    /// A percentage is a PRD, if one can have that rate. Any other chance is plain.
    pub fn chance(text: &str) -> Result<Self> {
        let name = text.split_whitespace().collect::<Vec<_>>().join(" ");
        match parse_chance(text) {
            Ok(ppm) if name.ends_with(['%', '％']) => {
                Ok(Self::new(Chance::from_ppm(ppm).to_string(), None, Table::Prd(ppm)))
            }
            Ok(ppm) => Ok(Self::new(name, None, Table::Chance(ppm))),
            Err(fault) => {
                let source = Source::Fine(FineChance::parse(text).ok_or(fault)?);
                Ok(Self { name, level: None, list_level: None, directory: Rc::default(), source })
            }
        }
    }

    pub fn roll(roll: Analysis) -> Self {
        Self::new(roll.roll.clone(), None, Table::Dice(roll))
    }

    /// `parameter` is such as `level=1..5`.
    pub fn by_level(roll: &str, parameter: &str) -> Result<Vec<Self>> {
        let (levels, rolls) = Levels::solve_all(roll, parameter)?;
        let subject = |(&value, roll)| {
            Self::new(levels.label(value), Some(level(&levels, value)), Table::Dice(roll))
        };
        Ok(levels.values.iter().zip(rolls).map(subject).collect())
    }

    pub fn view<'s>(&'s self, viewer: &mut Viewer<'s>) -> Result<Facts<'s>> {
        match &self.source {
            Source::Table(table) => viewer.at(table, self.list_level.unwrap_or(0)),
            Source::Fine(chance) => Ok(view::fine_chance(chance)),
        }
    }

    pub fn table(&self) -> Option<&Table> {
        let Source::Table(table) = &self.source else { return None };
        Some(table)
    }

    pub fn list(&self) -> Option<&DropList> {
        let Table::Drops(list) = self.table()? else { return None };
        Some(list)
    }

    pub fn is_drop_list(&self) -> bool {
        self.list().is_some()
    }

    /// Whether it is a list by level that was given none, and so stands for all of its bands.
    pub fn lacks_level(&self) -> bool {
        self.list_level.is_none() && self.list().is_some_and(DropList::is_by_level)
    }
}

fn level(levels: &Levels, value: i64) -> Level {
    Level { value, label: levels.label(value) }
}
