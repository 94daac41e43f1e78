//! The kinds of table besides rolls.

#[cfg(feature = "__config")]
pub mod drops;
pub mod loot;
#[cfg(feature = "__config")]
pub mod nesting;
pub mod outcomes;
pub mod pity;
pub mod prd;
