//! How long until a player has it. `docs/odds.md` has the method.
//!
//! The wait is the time that a chain takes to be absorbed. A gate that forgets at each success can be
//! kept out of the chain, since it only stretches the time between that chain's steps.

// Each uses only those above it.
mod fourier;

mod series;

mod gain;

mod ending;
mod squaring;

mod law;

mod gates;
mod subsets;
mod walk;

mod passage;

mod answer;
mod refusals;

mod solver;

mod promise;

pub use answer::{ANSWER_PERCENTILES, Answer};
pub use promise::Promise;
pub(crate) use promise::check_promises;
pub use refusals::check_waits_can_end;
pub use solver::WaitSolver;
