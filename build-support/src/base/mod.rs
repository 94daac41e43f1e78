//! What every kind of table is built from: numbers, names and limits.

pub mod budget;
pub mod chance;
pub mod fnv;
pub mod limits;
pub mod literal;
pub mod names;
#[cfg(feature = "files")]
pub mod numbers;
pub mod ratio;
