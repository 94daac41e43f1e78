//! Tables to Rust, as tokens: for the macros as they are, and for a file through prettyplease.

#[cfg(feature = "files")]
pub mod file;
mod values;

pub use values::Emitter;
