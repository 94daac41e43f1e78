//! From a question as it was typed, in a config or on the command line, to one whose names are looked up.

mod gates;
mod goal;
mod known;
mod lookup;
mod memory;
mod outcomes;

use gates::{Found, as_step, check_level, odds_as_a_total};
pub use lookup::{Lookup, Meaning};

use super::wait::{Gate, Question};
use crate::diagnostic::{Fault, quoted};
use crate::kinds::drops::Circumstances;

/// The largest `count`.
pub const MAX_COUNT: u64 = 1_000_000_000;
/// The largest `within`, and the longest mean wait.
pub const MAX_ATTEMPTS: u64 = 100_000_000_000_000;

/// The keys of a wait, or the arguments of the `wait` command.
#[derive(Clone, Debug, Default)]
pub struct Ask {
    /// The gates.
    pub from: Vec<String>,
    /// Outcomes, or `@` and a table.
    pub get: Vec<String>,
    /// Whether they count together.
    pub any: bool,
    /// None for 1, one for all, or one for each of `get`.
    pub count: Vec<u64>,
    /// The level to climb to, in place of `get`.
    pub until: Option<u32>,
    /// Outcomes to count on the way, as in `get`.
    pub tally: Vec<String>,
    /// The counters that the player starts with.
    pub memory: Vec<(String, u32)>,
    /// As in `roll_with`.
    pub luck: i32,
    /// In attempts.
    pub within: Option<u64>,
}

impl Lookup<'_> {
    /// Checks the names and the numbers. It does not check that the wait can end.
    pub fn question(&mut self, ask: &Ask) -> Result<Question, Fault> {
        let Some((last, earlier)) = ask.from.split_last() else {
            return Err(Fault::new(
                "this wait has no gate",
                "give `from` a chance, a roll or the name of a table",
            ));
        };
        let mut gates: Vec<Gate> =
            earlier.iter().map(|text| as_step(self.gate(text)?.gate)).collect::<Result<_, _>>()?;
        let Found { gate: last, is_list, level } = self.gate(last)?;
        check_level(&last, level)?;
        if let Some(count) = ask.count.iter().find(|count| !(1..=MAX_COUNT).contains(count)) {
            return Err(Fault::new(
                format!("a `count` of {count} is out of range"),
                "write one from 1 to 1,000,000,000",
            ));
        }
        if let Some(within) = ask.within.filter(|within| !(1..=MAX_ATTEMPTS).contains(within)) {
            return Err(Fault::new(
                format!("`within` is {within}, which is out of range"),
                "write from 1 to 100,000,000,000,000 attempts",
            ));
        }
        if ask.luck != 0 && !is_list {
            let cause = format!(
                "`luck` changes only a drop list, and the last gate is {}",
                quoted(&last.name)
            );
            return Err(Fault::new(cause, "leave it out"));
        }
        let level = level.unwrap_or(0);
        let memory = self.memory(ask, &gates, &last, level)?;
        let circumstances = Circumstances { luck: ask.luck, level, memory };
        let goal = self.goal(ask, &last, &circumstances)?;
        if let Some(doubt) = odds_as_a_total(&last, ask.count.first().copied()) {
            self.doubt(doubt)?;
        }
        let tally = self.tally(&ask.tally, &last, level)?;
        gates.push(last);
        Ok(Question { gates, goal, circumstances, tally, within: ask.within })
    }
}
