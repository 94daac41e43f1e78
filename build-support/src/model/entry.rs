//! A constant, and the tables in it.

use crate::base::chance::percentage;
use crate::dice::levels::Levels;
use crate::dice::table::Analysis;
use crate::kinds::drops::DropList;
use crate::kinds::loot::LootTable;
use crate::kinds::pity::PityTable;

/// One table of any kind. Match it with no `_` arm, so that a new kind cannot be forgotten.
#[derive(Clone, Debug)]
pub enum Table {
    /// A plain chance, in ppm.
    Chance(u32),
    /// The rate of a PRD, in ppm. In code it is the same as a plain chance.
    Prd(u32),
    /// The rate of a quota, in ppm. In code it is the same too.
    Quota(u32),
    /// A roll.
    Dice(Analysis),
    /// A pity curve.
    Pity(PityTable),
    /// Named outcomes.
    Loot(LootTable),
    /// Everything that one kill gives.
    Drops(DropList),
}

impl Table {
    /// The order of its kind, in every list of tables.
    #[must_use]
    pub fn rank(&self) -> u8 {
        match self {
            Self::Chance(_) | Self::Prd(_) | Self::Quota(_) => 0,
            Self::Dice(_) => 1,
            Self::Pity(_) => 2,
            Self::Loot(_) => 3,
            Self::Drops(_) => 4,
        }
    }
}

/// One constant.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Its name as it was written.
    pub key: String,
    /// Its name in Rust.
    pub name: String,
    /// Where the config names it, or 0 for a standard table.
    pub line: usize,
    /// Whether it is an array. If not, it has one table.
    pub is_list: bool,
    /// If it is one roll at several levels, those.
    pub levels: Option<Levels>,
    /// Never empty, and all of one kind.
    pub tables: Vec<Table>,
}

impl Entry {
    /// Such as `CRIT` or `CRIT[2]`.
    #[must_use]
    pub fn label(&self, index: usize) -> String {
        if self.is_list { format!("{}[{index}]", self.name) } else { self.name.clone() }
    }

    /// Each label under which `Catalog` has that table. It cannot transliterate, so a key such as
    /// `Araignée` or `7001` gives a second.
    pub fn catalog_labels(&self, index: usize) -> impl Iterator<Item = String> {
        let label = self.label(index);
        let written = crate::base::names::constant_name(&self.key) + &label[self.name.len()..];
        (written != label).then_some(written).into_iter().chain([label])
    }

    /// One line for its doc comment, with the user's text in backticks.
    #[must_use]
    pub fn about(&self) -> String {
        if let Some(Levels { roll, name, values, .. }) = &self.levels {
            let values: Vec<String> = values.iter().map(i64::to_string).collect();
            return format!("`{roll}`, at `{name}` {}", values.join(", "));
        }
        let each = self.tables.iter().map(|table| match table {
            &Table::Chance(ppm) | &Table::Prd(ppm) | &Table::Quota(ppm) => percentage(ppm),
            Table::Dice(roll) => format!("`{}`", roll.roll),
            Table::Pity(pity) => format!("`{}`", pity.keys),
            Table::Drops(list) => format!("a drop list of `{}`", list.group.outcomes.name),
            Table::Loot(loot) => {
                format!("{} of `{}`'s outcomes", loot.variants.len(), loot.group.name)
            }
        });
        each.collect::<Vec<_>>().join(", ")
    }

    /// Whether its lists are `PlayerList`s. An array has one type, so all are if any remembers.
    #[must_use]
    pub fn remembers(&self) -> bool {
        self.tables.iter().any(|table| matches!(table, Table::Drops(list) if list.list().remembers))
    }

    /// For people: such as `CRIT[2]`, or `FIREBALL level 3`.
    #[must_use]
    pub fn title(&self, index: usize) -> String {
        match &self.levels {
            Some(levels) => format!("{} {}", self.name, levels.label(levels.values[index])),
            None => self.label(index),
        }
    }

    /// Each table, with its label.
    pub fn labelled(&self) -> impl Iterator<Item = (String, &Table)> {
        self.tables.iter().enumerate().map(|(index, table)| (self.label(index), table))
    }
}
