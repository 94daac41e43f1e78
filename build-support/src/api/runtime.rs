//! What the runtime's `load` needs: a solved config, and the parts of its tables.

#[cfg(feature = "__config")]
pub use crate::config::read as read_config;
use crate::diagnostic::Error;
pub use crate::diagnostic::Remark;
use crate::dice::table::{DiceTable, Thresholds};
#[cfg(feature = "__config")]
pub use crate::kinds::drops::{DropGroup, DropList, Layout};
pub use crate::kinds::loot::LootTable;
pub use crate::kinds::outcomes::Outcomes;
pub use crate::kinds::pity::{Curve, PityTable};
#[cfg(feature = "__config")]
pub use crate::model::Table;

/// Each fault, with its line.
#[must_use]
pub fn faults(error: &Error) -> &[Remark] {
    &error.faults
}

/// Which bits roll which total.
#[must_use]
pub fn thresholds(table: &DiceTable) -> &Thresholds {
    &table.thresholds
}
