//! Drop lists: everything that one kill, chest or offer gives.
//!
//! A group's lists are solved into one array, in which a row names a table by its index. The loot
//! tables that they roll are copied in as lists of weighted rows, and so is the table of each `distinct` row.

mod builder;
mod digest;
mod draft;
mod list;

pub use builder::Builder;
pub use draft::{ListDraft, RowDraft, Source};
pub use list::{Count, DropGroup, DropList, Gives, List, MAX_DISTINCT, Row, RowKind, WrittenRow};
