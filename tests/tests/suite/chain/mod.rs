//! The odds of lists that remember, and of the waits on them.

mod large;
mod oracle;
mod random;
mod reference;

use std::collections::BTreeMap;

use prd_tables_build::__tool::{Circumstances, Config, DropSolver, ItemOdds, Overall, Table};

const PLAYERS: &str = include_str!("../../../data/players.toml");

type Figures = BTreeMap<String, (ItemOdds, Option<Overall>)>;

/// The chance of no item, and each outcome's figures.
fn solve(config: &Config, list: &str, circumstances: &Circumstances) -> (f64, Figures) {
    let Table::Drops(list) = crate::find(config, list) else { panic!("{list} is no list") };
    let solved = DropSolver::new(&list.group, circumstances).solve(list.index, circumstances.level);
    let odds = solved.unwrap_or_else(|fault| panic!("{fault}"));
    let named = |(index, item): (usize, &ItemOdds)| {
        let overall = odds.overall.as_ref().map(|overall| overall[index]);
        (list.group.outcomes.variants[item.variant].name.clone(), (*item, overall))
    };
    (odds.nothing, odds.outcomes.iter().enumerate().map(named).collect())
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    crate::assert_close(found, expected, 1e-9 * expected + 1e-15);
}
