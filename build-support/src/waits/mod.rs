//! How many attempts a success takes. It uses only IEEE arithmetic, so every machine agrees.

mod bands;
mod quota;
mod schedule;
mod steady;
mod summary;

pub use bands::{Band, bands};
pub use quota::QuotaSchedule;
pub use schedule::{CERTAIN, PlainSchedule, PrdSchedule, Schedule, as_chance};
pub use summary::{WAIT_PERCENTILES, Wait};
