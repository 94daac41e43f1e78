//! Drop lists.

pub mod group;
mod level;
mod list;
mod player_list;
mod player_roller;
mod roller;
mod rules;

pub use level::{ByLevel, by_level};
pub use list::DropList;
pub(crate) use list::Source;
pub use player_list::PlayerList;
