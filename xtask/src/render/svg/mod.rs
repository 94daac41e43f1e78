//! Labelled charts.

mod axis;
mod canvas;
mod chart;
mod heat_map;
mod named_bars;

pub use axis::{Axis, Bound, Span};
pub use chart::{Chart, MAX_LINES, Series};
pub use heat_map::heat_map;
pub use named_bars::named_bars;
