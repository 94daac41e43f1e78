//! What each kind of table looks like to a person.

pub mod comparison;
pub mod odds;
pub mod waits;
