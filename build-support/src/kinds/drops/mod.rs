//! Drop lists: everything that one kill, chest or offer gives.
//!
//! A group's lists are solved into one array, in which a row names a table by its index. The loot
//! tables that they roll are copied in as lists of weighted rows, and so is the table of each
//! `distinct` or `no_repeats` row. A list whose rows depend on the level has a list for each band.

mod bands;
mod builder;
mod digest;
mod layout;
mod list;
mod pool;
mod reach;
mod rule;
mod rules;
mod visits;
mod written;

pub(crate) use bands::{Pick, WrittenBand, WrittenList, at_levels};
pub(crate) use builder::Builder;
pub use layout::{Layout, ListRecord, Record, RuleRecord};
pub use list::{
    Circumstances, Count, DropGroup, Form, Gives, LevelBand, LevelFrom, List, MAX_DISTINCT, Row,
    luck_changes_nothing, needs_a_level,
};
pub(crate) use pool::WrittenTables;
pub use reach::Reach;
pub use rule::{Move, Rule};
pub use written::{DropList, Holds, ROW_KEYS, RowKey, WrittenRow};
pub(crate) use written::{NamedCurve, RowOdds, Source};
