//! Loot tables: from weights or chances, and the tables that they nest, to a roll of indexes.

mod doubt;
mod flatten;
mod shares;
mod table;

pub use doubt::chances_as_weights;
pub use flatten::{Part, flatten};
#[cfg(feature = "__config")]
pub(crate) use shares::check_length;
pub use shares::{MAX_ODDS, Shares};
pub use table::{LootRow, LootTable};
