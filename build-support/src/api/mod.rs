//! What other crates call. Each hidden module is named for the crate that uses it.

pub mod macros;
pub mod runtime;
#[cfg(feature = "files")]
pub mod tables;
pub mod tool;
