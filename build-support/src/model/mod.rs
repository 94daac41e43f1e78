//! What a solved config holds. Reading makes it, and every output is made from it.

mod ask;
mod config;
mod digest;
mod entry;
mod page;
mod wait;

pub use ask::{Ask, Lookup, MAX_ATTEMPTS, MAX_COUNT};
pub use config::{Config, Output};
pub use entry::{Entry, Table};
pub use page::{Page, Subject};
pub use wait::{Gate, GateOdds, Goal, NamedWait, Question};
