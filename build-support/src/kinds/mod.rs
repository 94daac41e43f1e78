//! The kinds of table besides rolls.

pub mod loot;
pub mod outcomes;
pub mod pity;
pub mod prd;
