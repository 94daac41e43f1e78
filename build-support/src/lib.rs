//! Solves PRD constants and exact dice tables for `prd-tables`.
//!
//! - [`prd_constant`] is the PRD solver.
//! - [`DiceTable`] solves a roll at run time, for mods and apps.
//! - `Tables` turns a `tables.toml` into Rust, for a `build.rs`. It needs the default feature,
//!   `files`.

// The x87 unit keeps extra precision between operations, so it would solve different constants.
#[cfg(all(target_arch = "x86", not(target_feature = "sse2")))]
compile_error!(
    "prd-tables-build needs strict IEEE floats, which x87 lacks: build it for a target with SSE2, \
     such as i686, or generate the tables on another machine. The runtime works here."
);

// In the order of the flow: each uses only those above it.
mod diagnostic;

mod base;

mod distribution;

mod dice;

mod schedule;

mod kinds;

#[cfg(feature = "files")]
mod odds;

#[cfg(feature = "__config")]
mod model;

#[cfg(feature = "files")]
mod waits;

#[cfg(feature = "__config")]
mod config;

mod emit;

mod api;

#[cfg(feature = "files")]
pub use api::tables::Tables;
// Their users pin this crate with `=`, so they may change in any release.
#[doc(hidden)]
pub use api::{macros as __macros, runtime as __runtime, tool as __tool};
pub use diagnostic::Error;
pub use dice::table::DiceTable;
pub use kinds::prd::prd_constant;
