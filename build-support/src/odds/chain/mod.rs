//! One attempt as a step of a Markov chain. `docs/odds.md` has the method.
//!
//! A state holds the counters that bear on a question, and how many the player has of each thing that is
//! wanted. The next roll, the overall rate and every wait are read off this one chain.

// Each uses only those above it.
mod scene;

mod bearing;
mod program;

mod cases;
mod classes;

mod compile;

mod roller;

mod graph;
mod stationary;
mod visits;

pub(crate) use classes::Aim;
pub(crate) use compile::compile;
pub(crate) use graph::Chain;
pub(crate) use program::Program;
pub(crate) use roller::{Roller, States, Weight};
pub(crate) use scene::Scene;
pub(crate) use stationary::long_run;
pub(crate) use visits::Visits;
