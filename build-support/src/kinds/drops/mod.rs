//! Drop lists: everything that one kill, chest or offer gives.
//!
//! A group's lists are solved into one array, in which a row names a table by its index. The loot
//! tables that they roll are copied in as lists of weighted rows, and so is the table of each `distinct` row.

mod builder;
mod digest;
mod layout;
mod list;
mod pool;
mod reach;
mod rule;
mod written;

pub use builder::Builder;
pub use layout::{Layout, ListRecord, Record, RuleRecord};
pub use list::{
    Circumstances, Count, DropGroup, Form, Gives, LevelBand, LevelFrom, List, MAX_DISTINCT, Row,
    luck_changes_nothing,
};
pub use reach::Reach;
pub use rule::{Move, Rule};
pub use written::{DropList, Holds, ROW_KEYS, RowKey, WrittenList, WrittenRow};
pub(crate) use written::{RowOdds, Source};
