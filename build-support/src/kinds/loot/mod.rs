//! Loot tables: from weights or chances, and the tables that they nest, to a roll of indexes.

mod flatten;
mod shares;
mod table;

pub use flatten::{Draft, Target, flatten};
pub use shares::{MAX_ODDS, Shares};
pub use table::{LootRow, LootTable};
