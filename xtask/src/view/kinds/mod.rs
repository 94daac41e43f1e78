//! Works out the facts of each kind of table.

mod attempts;
mod dice;
mod items;

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;
pub use attempts::fine_chance;
use prd_tables_build::__tool::{Circumstances, DropGroup, DropList, DropOdds, DropSolver, Table};

use super::facts::Facts;
use super::outcomes::Outcome;

/// Keep one for a whole config, so that a nested list is expanded once.
#[derive(Default)]
pub struct Viewer<'t> {
    circumstances: Circumstances,
    solvers: HashMap<*const DropGroup, DropSolver<'t>>,
    kept: HashMap<(*const DropList, u32), Rc<DropOdds>>,
    /// How many more outcomes it may keep.
    room: usize,
}

impl<'t> Viewer<'t> {
    pub fn under(circumstances: Circumstances) -> Self {
        Self { circumstances, ..Self::default() }
    }

    /// One that will be asked about the same lists twice. It keeps more outcomes than a page can hold.
    pub fn keeping() -> Self {
        Self { room: 1_000_000, ..Self::default() }
    }

    /// Only a drop list can be refused, for the work of expanding it.
    pub fn of(&mut self, table: &'t Table) -> Result<Facts<'t>> {
        self.at(table, self.circumstances.level)
    }

    /// The same, at another level.
    pub fn at(&mut self, table: &'t Table, level: u32) -> Result<Facts<'t>> {
        let facts = match table {
            &Table::Chance(ppm) => attempts::chance(ppm),
            &Table::Prd(ppm) => attempts::prd(ppm),
            &Table::Quota(ppm) => attempts::quota(ppm),
            Table::Pity(pity) => attempts::pity(pity),
            Table::Dice(roll) => dice::roll(roll),
            Table::Loot(loot) => items::loot(loot),
            Table::Drops(list) => {
                let circumstances = Circumstances { level, ..self.circumstances.clone() };
                items::drops(list, &*self.expand(list, level)?, circumstances)
            }
        };
        Ok(Facts { table: Some(table), ..facts })
    }

    /// The tables that a list rolls directly, with their rolls counted as items.
    pub fn tiers(&mut self, list: &'t DropList, level: u32) -> Result<Vec<Outcome<'t>>> {
        let odds = self.solver(list).tables(list.index, level)?;
        Ok(items::outcomes(&odds, |index| &list.group.lists[index].name))
    }

    fn solver(&mut self, list: &'t DropList) -> &mut DropSolver<'t> {
        let solver = self.solvers.entry(Arc::as_ptr(&list.group));
        solver.or_insert_with(|| DropSolver::new(&list.group, &self.circumstances))
    }

    fn expand(&mut self, list: &'t DropList, level: u32) -> Result<Rc<DropOdds>> {
        if let Some(odds) = self.kept.get(&(std::ptr::from_ref(list), level)) {
            return Ok(Rc::clone(odds));
        }
        let odds = self.solver(list).solve(list.index, level)?;
        if let Some(room) = self.room.checked_sub(1 + odds.outcomes.len()) {
            self.room = room;
            self.kept.insert((list, level), Rc::clone(&odds));
        }
        Ok(odds)
    }
}

/// Differs between two tables when the same bits can give something else. This expands nothing.
pub fn identity(table: &Table) -> String {
    match table {
        Table::Chance(ppm) => format!("chance {ppm}"),
        Table::Prd(ppm) => format!("prd {ppm}"),
        Table::Quota(ppm) => format!("quota {ppm}"),
        Table::Pity(pity) => format!("pity {}", pity.curve.digest()),
        Table::Dice(roll) => {
            let table = &roll.table;
            format!("dice {:?}", (table.digest(), table.min(), table.stride(), table.pmf()))
        }
        Table::Loot(loot) => {
            let outcomes: Vec<_> = loot.named_chances().collect();
            format!("loot {} {} {outcomes:?}", loot.group.name, loot.indexes.digest())
        }
        Table::Drops(list) => format!("drops {} {}", list.group.outcomes.name, list.list().digest),
    }
}
