//! Solving at run time, by the same code as `gen`.

pub mod intern;

use core::str::FromStr;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::vec::Vec;

use prd_tables_build::__runtime::{self as solved, read_config};

use crate::catalog::{Entries, Loaded, Table};
use crate::load_error::{LoadError, LoadFault};
use crate::{Catalog, Chance, Dice};

impl Catalog {
    /// Reads and solves the text of a `tables.toml`, within the same limits as `gen`.
    ///
    /// Tables are `'static`, so each distinct one is kept, once, for the life of the process. Nothing of
    /// a refused config is kept. A large config can take seconds, so keep this off the frame's thread.
    ///
    /// ```
    /// use prd_tables::Catalog;
    ///
    /// let catalog = Catalog::load("[dice]\nattack = '2d6+3'")?;
    /// assert_eq!(catalog.dice("attack"), Some("2d6+3".parse()?));
    /// assert_eq!(Catalog::load("[dice]\nattack = '2d6+'").unwrap_err().faults()[0].line(), 2);
    /// # Ok::<(), prd_tables::LoadError>(())
    /// ```
    pub fn load(toml: &str) -> Result<Self, LoadError> {
        let config = read_config(toml, "tables.toml").map_err(LoadError::new)?;
        let groups = config.enums.iter().map(|group| (&group.name, intern::names(group)));
        let names: BTreeMap<_, _> = groups.collect();
        let groups = config.drop_groups.iter().map(|group| {
            (&group.outcomes.name, intern::drop_group(group, &names[&group.outcomes.name]))
        });
        let groups: BTreeMap<_, _> = groups.collect();
        let tables = config.entries.iter().flat_map(|entry| {
            let remembers = entry.remembers();
            let tables = entry.tables.iter().enumerate();
            tables.map(move |(index, table)| (entry.catalog_labels(index), table, remembers))
        });
        let tables = tables.flat_map(|(labels, table, remembers)| {
            let table = match table {
                &solved::Table::Chance(ppm)
                | &solved::Table::Prd(ppm)
                | &solved::Table::Quota(ppm) => Table::Chance(Chance::from_ppm(ppm)),
                solved::Table::Dice(roll) => Table::Dice(intern::dice(&roll.table)),
                solved::Table::Pity(pity) => Table::Pity(intern::pity(pity)),
                solved::Table::Drops(list) => {
                    intern::table_of(groups[&list.group.outcomes.name], list, remembers)
                }
                solved::Table::Loot(loot) => {
                    Table::Loot(intern::loot(loot, &names[&loot.group.name]))
                }
            };
            labels.map(move |label| (label, table))
        });
        let mut tables: Vec<_> = tables.collect();
        tables.sort_by(|(a, _), (b, _)| a.cmp(b));
        let warnings = config.warnings.iter().map(LoadFault::new).collect();
        let entries = Entries::Loaded(Arc::new(Loaded { tables, warnings }));
        Ok(Self { entries, digest: config.digest() })
    }

    /// What `prd-tables gen` would warn of, in order of line. Show them to whoever wrote the file.
    ///
    /// A generated catalog has none, since `gen` printed them.
    #[must_use]
    pub fn warnings(&self) -> &[LoadFault] {
        match &self.entries {
            Entries::Generated(_) => &[],
            Entries::Loaded(loaded) => &loaded.warnings,
        }
    }
}

impl FromStr for Dice {
    type Err = LoadError;

    /// Solves a roll. Each distinct table is kept, once, for the life of the process, so send text that
    /// players type to `prd_tables_build::DiceTable` instead.
    fn from_str(roll: &str) -> Result<Self, LoadError> {
        Ok(intern::dice(&roll.parse().map_err(LoadError::new)?))
    }
}
