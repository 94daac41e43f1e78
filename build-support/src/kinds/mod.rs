//! The kinds of table besides rolls.

pub mod drops;
pub mod loot;
pub mod nesting;
pub mod outcomes;
pub mod pity;
pub mod prd;
