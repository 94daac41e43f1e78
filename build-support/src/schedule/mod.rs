//! How many attempts a success takes. It uses only IEEE arithmetic, so every machine agrees.

mod bands;
mod quota;
mod steady;
mod summary;
mod thresholds;

pub use bands::{Band, bands};
pub use quota::QuotaSchedule;
pub use summary::{WAIT_PERCENTILES, Wait};
pub use thresholds::{CERTAIN, PlainSchedule, PrdSchedule, Schedule, as_chance};
