//! Each kind in a player's words.

mod chances;
mod items;
mod roll;
mod wait;

use anyhow::Result;
use prd_tables::Chance;
use prd_tables_build::__tool::Table;
pub use wait::{Gates, wait};

use super::card::Body;
use super::names::Names;
use crate::view::Viewer;

pub fn table<'c>(table: &'c Table, viewer: &mut Viewer<'c>, names: Names<'c>) -> Result<Body<'c>> {
    Ok(match table {
        &Table::Chance(ppm) => chances::plain(f64::from(ppm) / 1e6),
        &Table::Prd(ppm) => chances::prd(Chance::from_ppm(ppm)),
        Table::Dice(analysis) => match roll::condition(analysis) {
            Some(chance) => chances::plain(chance),
            None => roll::roll(analysis),
        },
        Table::Pity(pity) => chances::pity(pity),
        Table::Loot(loot) => items::loot(loot, names),
        Table::Drops(_) => items::drops(&*viewer.of(table)?, names),
    })
}
