//! How long until a player has it. `docs/odds.md` has the method.
//!
//! The last gate gives a law for the attempts that must reach it. Each gate before it then turns that
//! into a law for its own attempts.

mod answer;
mod binomial;
mod gates;
mod goal;
mod law;
mod least;
mod promise;
mod real;
mod refusals;
mod series;
mod solver;
mod tally;

pub use answer::{ANSWER_PERCENTILES, Answer};
pub use promise::Promise;
pub(crate) use promise::check_promises;
pub use refusals::check_waits_can_end;
pub use solver::WaitSolver;
