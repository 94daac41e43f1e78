//! Numbers, grids and charts. Nothing here knows a kind of table.

mod columns;
mod escaping;
mod grid;
pub mod svg;
mod terminal;
mod text;

pub use columns::{Columns, Style, Value};
pub use grid::Grid;
pub use prd_tables_build::__tool::numbers;
pub use terminal::{BOLD, GREEN, RED, warn};
pub use text::{MAX_NAMED, Text, joined, listed, listed_of, shortened};
