//! What the command line and the tests need.

pub use super::runtime::{faults, thresholds};
pub use crate::base::budget::{Budget, Spending};
pub use crate::base::chance::{FineChance, ppm as parse_chance};
pub use crate::base::fnv::Fnv;
pub use crate::base::limits::*;
pub use crate::base::names::*;
#[cfg(feature = "files")]
pub use crate::base::numbers;
#[cfg(feature = "__config")]
pub use crate::config::{OUTPUT_KEYS, directory as read_directory, read as read_config};
pub use crate::diagnostic::*;
pub use crate::dice::levels::Levels;
use crate::dice::table::DiceTable;
pub use crate::dice::table::{Analysis, PERCENTILES, Thresholds};
#[cfg(feature = "files")]
pub use crate::emit::file::{SOURCE_HEADER, rust_file};
#[cfg(feature = "__config")]
pub use crate::kinds::drops::*;
pub use crate::kinds::loot::*;
#[cfg(feature = "__config")]
pub use crate::kinds::nesting::order;
pub use crate::kinds::outcomes::*;
pub use crate::kinds::pity::{Curve, PityTable};
pub use crate::kinds::prd::prd_step;
#[cfg(feature = "__config")]
pub use crate::model::*;
#[cfg(feature = "files")]
pub use crate::odds::{DropOdds, DropSolver, ItemOdds, Overall};
pub use crate::schedule::*;
#[cfg(feature = "files")]
pub use crate::waits::*;

/// The chances of a total under and over the table.
#[must_use]
pub fn beyond(table: &DiceTable) -> [f64; 2] {
    table.beyond
}

/// Each row's total.
pub fn totals(table: &DiceTable) -> impl Iterator<Item = i32> + use<> {
    table.totals()
}
