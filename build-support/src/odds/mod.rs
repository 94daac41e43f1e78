//! The odds of a whole roll of a drop list, with every table expanded. `docs/odds.md` has the method.
//!
//! Only sums and products of chances are taken, never a difference, so a rare item keeps its digits.
//! The arithmetic is IEEE's and libm's, so every machine agrees.

pub(crate) mod chain;
pub(crate) mod count;
mod expectation;
mod haul;
mod items;
mod luck;
mod player;
mod race;
mod solver;

pub use items::ItemOdds;
pub use player::Overall;
pub use solver::{DropOdds, DropSolver};
