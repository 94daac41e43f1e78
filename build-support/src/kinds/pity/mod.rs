//! Pity curves: from their keys to thresholds and a summary.

mod curve;
mod keys;
mod rate;
mod table;

pub use curve::Curve;
pub use keys::{Setting, read};
pub use table::PityTable;
