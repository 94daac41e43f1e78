mod answers;
mod faults;
mod play;
mod questions;

use prd_tables_build::__tool::{Answer, Fault, WaitSolver};

/// Solves a wait with these `keys`, on the tables of a config.
pub fn ask(tables: &str, keys: &str) -> Result<Answer, Fault> {
    let config = crate::config(&format!("{tables}\n[waits]\nw = {{ {keys} }}"));
    WaitSolver::default().solve(&config.waits[0].question)
}

#[track_caller]
pub fn answer(tables: &str, keys: &str) -> Answer {
    ask(tables, keys).unwrap_or_else(|fault| panic!("{keys}: {fault}"))
}

/// As the manual promises.
#[track_caller]
fn assert_chance(found: f64, expected: f64) {
    crate::assert_close(found, expected, (1e-9 * expected).max(1e-15));
}
