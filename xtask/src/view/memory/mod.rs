//! What a list does with the player's memory: what its rows promise, who shares their counters, and
//! the steps of a list that keeps its own level.

mod clauses;
mod sharing;
mod steps;
mod words;

pub use clauses::{Clause, Depth, clauses, guarantees};
pub use sharing::Sharing;
pub use steps::{Step, steps};
pub use words::{Word, spelled};
