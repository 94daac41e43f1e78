//! What a solved config holds. Reading makes it, and every output is made from it.

mod ask;
mod config;
mod digest;
mod directory;
mod entry;
mod page;
mod wait;

pub use ask::{Ask, Lookup, MAX_ATTEMPTS, MAX_COUNT, Meaning};
pub use config::{Config, Output};
pub use directory::{Directory, Leveling, Listing, Reference};
pub use entry::{Entry, Table};
pub use page::Page;
pub use wait::{Gate, GateOdds, Goal, NamedWait, Pledge, Question, parse_share};
