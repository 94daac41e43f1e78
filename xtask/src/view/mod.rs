//! Plain facts about a table or a wait. `kinds` works out a table's [`Facts`], whose odds have one of
//! three shapes: `totals`, `waits` or `outcomes`. No format needs to know the kinds.

pub mod answer;
mod comparison;
mod facts;
mod kinds;
pub mod levels;
pub mod memory;
pub mod outcomes;
pub mod totals;
pub mod waits;

pub use crate::render::svg::Bound;
pub use comparison::{Comparison, Extent};
pub use facts::{Facts, Figure, Odds};
pub use kinds::{Viewer, fine_chance, identity};
