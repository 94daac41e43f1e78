//! Rolls: text is parsed by `notation`, worked out by `evaluate`, and rounded into a `table`.

mod evaluate;
pub mod levels;
mod notation;
pub mod standard;
pub mod table;
