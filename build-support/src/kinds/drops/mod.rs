//! Drop lists: everything that one kill, chest or offer gives.
//!
//! A group's lists are solved into one array, in which a row names a table by its index. The loot
//! tables that they roll are copied in as lists of weighted rows, and so is the table of each `distinct` row.

mod builder;
mod digest;
mod layout;
mod list;
mod pool;
mod written;

pub use builder::Builder;
pub use layout::{Layout, Record};
pub use list::{
    Circumstances, Count, DropGroup, Gives, List, MAX_DISTINCT, Row, luck_changes_nothing,
};
pub use written::{DropList, Holds, ROW_KEYS, RowKey, WrittenList, WrittenRow};
pub(crate) use written::{RowOdds, Source};
