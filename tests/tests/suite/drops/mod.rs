mod by_level;
mod faults;
mod names;
mod odds;
pub mod oracle;
mod remembering;
mod rolls;
mod rules;
mod stored;
mod written_out;

use prd_tables::{Catalog, DropList};
use prd_tables_build::__tool::{Config, DropSolver, ItemOdds, Table};

pub const REFERENCE: &str = include_str!("../../../data/drops.toml");

/// The list `a` of a group whose lines are `lists`.
fn list(lists: &str) -> DropList<&'static str> {
    let catalog = Catalog::load(&format!("[drops.item]\n{lists}"));
    catalog.unwrap_or_else(|error| panic!("{error}")).drops("a").unwrap()
}

/// The chance of nothing, and each outcome's odds.
fn solve(config: &Config, name: &str, luck: i32) -> (f64, Vec<(String, ItemOdds)>) {
    let Table::Drops(list) = crate::find(config, name) else { panic!("{name} is no list") };
    let odds = DropSolver::new(
        &list.group,
        &prd_tables_build::__tool::Circumstances { luck, ..Default::default() },
    )
    .solve(list.index, 0)
    .unwrap();
    let named = |item: &ItemOdds| (list.group.outcomes.variants[item.variant].name.clone(), *item);
    (odds.nothing, odds.outcomes.iter().map(named).collect())
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    crate::assert_close(found, expected, 1e-11 * expected);
}
