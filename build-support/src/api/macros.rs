//! What `prd-tables-macros` needs. Everything here works on the macros' smaller budget.

use crate::base::budget::Budget;
pub use crate::base::literal::Literal;
pub use crate::diagnostic::{Fault, Faults, Located};
use crate::dice::table::{Analysis, DiceTable};
pub use crate::emit::Emitter;
use crate::kinds::loot::{Shares, chances_as_weights};
use crate::kinds::pity::{self, PityTable, Setting};

/// The offset of a whole call.
pub const CALL: usize = 0;

/// Solves a roll.
pub fn solve_roll(roll: &str) -> Result<Analysis, Fault> {
    Analysis::within(roll, &mut Budget::for_macro())
}

/// Solves a curve.
pub fn solve_pity(settings: &[Setting]) -> Result<PityTable, Faults> {
    pity::read(settings, CALL, &mut Budget::for_macro())
}

/// Solves the shares of a loot table, as a roll of their indexes.
pub fn solve_loot(shares: &[Located<Literal>]) -> Result<DiceTable, Faults> {
    let budget = &mut Budget::for_macro();
    let describe = |index: usize| shares[index].with("this outcome".to_owned());
    let indexes = Shares::read(shares, CALL, budget)?.tabulate(CALL, describe, budget)?;
    chances_as_weights(shares).map_or(Ok(indexes), |doubt| Err(doubt.value.at(doubt.offset)))
}
