//! Loot tables: from weights or chances, and the tables that they nest, to a roll of indexes.

mod nesting;
mod shares;
mod table;

pub use nesting::{Draft, Target, flatten, order};
pub use shares::Shares;
pub use table::{LootRow, LootTable};
