//! What a view is, and the parts that several kinds are made of.

pub mod amounts;
pub mod comparison;
pub mod draws;
pub mod odds;
pub mod totals;
pub mod view;
pub mod waits;
