//! How long until a player has it: a question of `wait` or of `[waits]`, with its answer.

pub mod asked;
mod curve;
mod shown;
mod summary;

pub use prd_tables_build::__tool::Promise;
pub use shown::Shown;
pub use summary::{Summary, longest_words, solver, summaries};
