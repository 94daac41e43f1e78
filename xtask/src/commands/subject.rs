//! What `show` and `roll` are given: a chance, a roll or the name of a table.

use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};
use prd_tables_build::__tool::{Analysis, Config, Entry, Levels, Table, parse_chance};

use crate::files::config;
use crate::render::warn;

pub struct Subject {
    /// A table's label, or else the roll or the chance itself.
    pub name: String,
    /// The parameter's name and value, for a roll by level.
    pub level: Option<(String, i64)>,
    pub table: Table,
}

impl Subject {
    fn of(entry: &Entry, index: usize) -> Self {
        let level = entry.levels.as_ref().map(|levels| (levels.name.clone(), levels.values[index]));
        Self { name: entry.title(index), level, table: entry.tables[index].clone() }
    }

    /// `parameter` is such as `level=1..5`.
    pub fn by_level(roll: &str, parameter: &str) -> Result<Vec<Self>> {
        let (levels, rolls) = Levels::solve_all(roll, parameter)?;
        warn(levels.warnings(&rolls.iter().collect::<Vec<_>>()));
        let subject = |(&level, roll)| Self {
            name: levels.label(level),
            level: Some((levels.name.clone(), level)),
            table: Table::Dice(roll),
        };
        Ok(levels.values.iter().zip(rolls).map(subject).collect())
    }
}

/// Finds subjects, reading the config at most once.
pub struct Finder<'p> {
    path: Option<&'p Path>,
    config: Option<Config>,
}

impl<'p> Finder<'p> {
    /// With no `path`, the config is the nearest.
    pub fn new(path: Option<&'p Path>) -> Self {
        Self { path, config: None }
    }

    pub fn one(&mut self, text: &str) -> Result<Subject> {
        let mut all = self.all(text)?;
        ensure!(
            all.len() == 1,
            "`{text}` is a list of {} tables\nhelp: name one of them, as in `{text}[0]`",
            all.len()
        );
        Ok(all.remove(0))
    }

    /// Several for a list, and never none. Text that is a chance or a roll is never a name.
    pub fn all(&mut self, text: &str) -> Result<Vec<Subject>> {
        let text = text.trim();
        if is_chance(text) {
            let ppm = parse_chance(text)?;
            let name = prd_tables::Chance::from_ppm(ppm).to_string();
            return Ok(vec![Subject { name, level: None, table: Table::Prd(ppm) }]);
        }
        let refusal = match Analysis::of(text) {
            Ok(roll) => {
                warn(&roll.warnings);
                return Ok(vec![Subject {
                    name: roll.roll.clone(),
                    level: None,
                    table: Table::Dice(roll),
                }]);
            }
            Err(refusal) => refusal,
        };
        let is_name = text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
            && text.chars().all(|c| c.is_ascii_alphanumeric() || " _-[]".contains(c));
        let Some(path) =
            self.path.map(Path::to_owned).or_else(|| config::find().ok()).filter(|_| is_name)
        else {
            return Err(refusal.into());
        };
        let file = path.display();
        let unread = |faults| {
            anyhow!("{refusal}\n\nIt may be a table of {file}, which cannot be read:\n{faults:#}")
        };
        let loaded = self.config.take().map_or_else(|| config::load(&path), Ok).map_err(unread)?;
        let config = &*self.config.insert(loaded);
        let Some((entry, indexes)) = config.find(text) else {
            match config.near_miss(text).and_then(|near| config.find(near)) {
                Some((near, all)) => bail!(
                    "{file} has no table named `{text}`\nhelp: did you mean `{}`?",
                    near.label(all.end - 1)
                ),
                None => bail!("{refusal}\n\nNor has {file} a table named `{text}`."),
            }
        };
        Ok(indexes.map(|index| Subject::of(entry, index)).collect())
    }
}

/// Whether `text` is meant as a chance. `1/200` is a roll.
fn is_chance(text: &str) -> bool {
    let is_numeric = |text: &str| {
        text.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || "-−–.,%％".contains(c))
    };
    let is_odds = text.to_ascii_lowercase().split_once("in").is_some_and(|(part, all)| {
        [part, all].iter().all(|term| is_numeric(term) && !term.trim().is_empty())
    });
    is_odds || (is_numeric(text) && text.contains(['.', ',', '%', '％']))
}
