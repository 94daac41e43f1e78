//! One view of each kind.

mod chance;
mod dice;
mod loot;
mod pity;
mod prd;

use prd_tables::Chance;
use prd_tables_build::__tool::{FineChance, Table};

use super::shared::view::View;

pub fn of(table: &Table) -> Box<dyn View + '_> {
    match table {
        &Table::Chance(ppm) => Box::new(chance::Plain::Ppm(Chance::from_ppm(ppm))),
        &Table::Prd(ppm) => Box::new(prd::Prd(Chance::from_ppm(ppm))),
        Table::Dice(roll) => Box::new(dice::Dice(roll)),
        Table::Pity(table) => Box::new(pity::Pity(table)),
        Table::Drops(_) => todo!(),
        Table::Loot(table) => Box::new(loot::Loot(table)),
    }
}

/// That of a chance which can be typed, but which no `Chance` holds.
pub fn fine_chance(chance: &FineChance) -> Box<dyn View + '_> {
    Box::new(chance::Plain::Fine(chance))
}
