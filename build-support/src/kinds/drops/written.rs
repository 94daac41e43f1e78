//! A list as its author wrote it: the keys of a row, and a row whose keys are each valid.

use std::sync::Arc;

use super::list::{Count, DropGroup, List};
use crate::base::literal::Literal;
use crate::base::ratio::Ratio;
use crate::diagnostic::Located;
use crate::kinds::loot::Shares;

/// One key of a row, in a config or as a column of a sheet.
#[derive(Clone, Copy, Debug)]
pub struct RowKey {
    /// As a config spells it.
    pub name: &'static str,
    /// What its value is.
    pub holds: Holds,
    /// What other games call it. They are suggested, and never taken for it.
    pub other_names: &'static [&'static str],
}

/// What the value of a key is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    /// An outcome, or `@` and a table.
    Item,
    /// A chance.
    Chance,
    /// A number, a chance or `"rest"`.
    Weight,
    /// A number, a range or a roll.
    Count,
    /// True or false.
    Switch,
}

const fn key(name: &'static str, holds: Holds, other_names: &'static [&'static str]) -> RowKey {
    RowKey { name, holds, other_names }
}

/// Every key of a row, in the order that they are written out.
pub const ROW_KEYS: [RowKey; 6] = [
    key("item", Holds::Item, &["name", "id", "table"]),
    key("chance", Holds::Chance, &["probability", "rate", "rarity"]),
    key("weight", Holds::Weight, &[]),
    key("count", Holds::Count, &["quantity", "amount", "qty", "rolls", "picks"]),
    key("lucky", Holds::Switch, &[]),
    key("distinct", Holds::Switch, &["unique"]),
];

/// One list of a config.
#[derive(Clone, Debug)]
pub struct DropList {
    /// All the lists of its group.
    pub group: Arc<DropGroup>,
    /// Which of them it is.
    pub index: usize,
    /// Its rows as they were written.
    pub rows: Vec<WrittenRow>,
}

impl DropList {
    /// Its rows that can drop.
    #[must_use]
    pub fn list(&self) -> &List {
        &self.group.lists[self.index]
    }
}

/// A list whose rows are each valid.
pub struct WrittenList {
    /// Where it starts.
    pub offset: usize,
    /// In the order that they are written.
    pub rows: Vec<WrittenRow>,
    /// Those of the weighted rows, if there are any.
    pub shares: Option<Shares>,
}

/// A row, with its names looked up.
#[derive(Clone, Debug)]
pub struct WrittenRow {
    /// An outcome's name, or `@` and a table's label. A row of nothing has none.
    pub item: Option<String>,
    /// That it drops, or that it is picked, with no luck.
    pub chance: f64,
    /// The same for any two spellings of one row of an item.
    pub meaning: u64,
    pub(crate) spelling: String,
    pub(crate) offset: usize,
    pub(crate) source: Option<Source>,
    pub(crate) odds: RowOdds,
    pub(crate) count: Count,
    pub(crate) is_lucky: bool,
    pub(crate) is_distinct: bool,
}

/// How a row drops.
#[derive(Clone, Debug)]
pub(crate) enum RowOdds {
    /// On its own. A row with neither `chance` nor `weight` has a chance of 1.
    Chance(Ratio),
    /// As the one pick among the weighted rows.
    Weight(Located<Literal>),
}

/// What an `item` names, as an index into those of its kind in the group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Source {
    Outcome(usize),
    Loot(usize),
    List(usize),
}

impl WrittenRow {
    /// All of it but the item, such as `weight 60, count 100..250, lucky`.
    #[must_use]
    pub fn spelling(&self) -> &str {
        &self.spelling
    }

    /// Whether it is one of those that a roll picks from.
    #[must_use]
    pub fn is_weighted(&self) -> bool {
        matches!(self.odds, RowOdds::Weight(_))
    }

    /// The list that it rolls, if any.
    pub(crate) fn nested(&self) -> Option<Located<usize>> {
        let Some(Source::List(value)) = self.source else { return None };
        Some(Located { offset: self.offset, value })
    }
}
