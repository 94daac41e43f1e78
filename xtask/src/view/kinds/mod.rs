//! One view of each kind.

mod chance;
mod dice;
mod drops;
mod loot;
mod pity;
mod prd;

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;
use prd_tables::Chance;
use prd_tables_build::__tool::{DropGroup, DropSolver, FineChance, Table};

use super::shared::view::View;

/// Gives tables their views. Keep one for a whole config, so that a nested list is expanded once.
#[derive(Default)]
pub struct Viewer<'t> {
    luck: i32,
    solvers: HashMap<*const DropGroup, DropSolver<'t>>,
}

impl<'t> Viewer<'t> {
    pub fn at_luck(luck: i32) -> Self {
        Self { luck, ..Self::default() }
    }

    /// Only a drop list can be refused, for the work of expanding it.
    pub fn of(&mut self, table: &'t Table) -> Result<Box<dyn View + 't>> {
        Ok(match table {
            &Table::Chance(ppm) => Box::new(chance::Plain::Ppm(Chance::from_ppm(ppm))),
            &Table::Prd(ppm) => Box::new(prd::Prd(Chance::from_ppm(ppm))),
            Table::Dice(roll) => Box::new(dice::Dice(roll)),
            Table::Pity(table) => Box::new(pity::Pity(table)),
            Table::Loot(table) => Box::new(loot::Loot(table)),
            Table::Drops(list) => {
                let (luck, known) = (self.luck, self.solvers.entry(Arc::as_ptr(&list.group)));
                let solver = known.or_insert_with(|| DropSolver::new(&list.group, luck));
                Box::new(drops::Drops { list, odds: solver.solve(list.index)?, luck })
            }
        })
    }
}

/// That of a chance which can be typed, but which no `Chance` holds.
pub fn fine_chance(chance: &FineChance) -> Box<dyn View + '_> {
    Box::new(chance::Plain::Fine(chance))
}

/// Whether both are drop lists that roll alike. This expands neither.
pub fn is_same_list(old: &Table, new: &Table) -> bool {
    matches!((old, new), (Table::Drops(old), Table::Drops(new))
        if drops::identity(old) == drops::identity(new))
}

/// Whether luck changes its odds.
pub fn has_luck(table: &Table) -> bool {
    matches!(table, Table::Drops(list) if drops::has_luck(list))
}
