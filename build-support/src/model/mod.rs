//! What a solved config holds. Reading makes it, and every output is made from it.

mod config;
mod digest;
mod entry;

pub use config::{Config, Output};
pub use entry::{Entry, Table};
