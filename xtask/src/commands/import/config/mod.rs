//! Puts lists into a config's text.
//!
//! toml_edit finds each place and quotes each name, but the text itself is spliced: printing a
//! document again would change its line ends, its byte-order mark and the order of dotted keys.

// Each uses only those above it.
mod edit;
mod written;

mod rows;

mod group;

mod trace;

pub use group::Group;
pub use trace::read;
