//! Solves a config's rolls before the reader asks: each distinct one once, and on several threads.
//! The reader still charges every roll in order, so this changes nothing but the time.

use std::collections::HashMap;
use std::sync::Mutex;
use std::thread;

use toml::de::DeTable;

use super::by_level::rolls_by_level;
use super::document::{in_order, items};
use crate::base::budget::{Budget, Spending};
use crate::base::limits::Totals;
use crate::diagnostic::Fault;
use crate::dice::table::Analysis;

/// An everyday config takes less, and starts no thread.
const WORK_ON_ONE_THREAD: u64 = 200_000_000;
/// Each may hold as much memory as a roll can.
const MAX_THREADS: usize = 4;

type Solved = HashMap<String, (Result<Analysis, Fault>, Spending)>;

pub(super) struct Ahead(Solved);

struct Queue {
    rolls: std::vec::IntoIter<String>,
    solved: Solved,
    totals: Totals,
}

impl Ahead {
    pub fn of(root: &DeTable<'_>) -> Self {
        let mut rolls = Vec::new();
        let section = root.get("dice").and_then(|section| section.get_ref().as_table());
        for (_, value) in section.map(in_order).unwrap_or_default() {
            let texts = items(value).iter().filter_map(|text| text.get_ref().as_str());
            rolls.extend(texts.map(String::from));
            rolls.extend(rolls_by_level(value));
        }
        let queue = Mutex::new(Queue {
            rolls: rolls.into_iter(),
            solved: HashMap::new(),
            totals: Totals::default(),
        });
        while solve_next(&queue).is_some_and(|work| work < WORK_ON_ONE_THREAD) {}
        let left = queue.lock().expect(NO_PANIC).rolls.len();
        if left > 0 {
            let cores = thread::available_parallelism().map_or(1, usize::from);
            let solve_the_rest = || while solve_next(&queue).is_some() {};
            thread::scope(|scope| {
                for _ in 1..cores.min(left).min(MAX_THREADS) {
                    // Where there are no threads, this one does it all.
                    drop(thread::Builder::new().spawn_scoped(scope, solve_the_rest));
                }
                solve_the_rest();
            });
        }
        Self(queue.into_inner().expect(NO_PANIC).solved)
    }

    /// What `Analysis::within` gives on a fresh, full budget.
    pub fn solve(&self, roll: &str, budget: &mut Budget) -> Result<Analysis, Fault> {
        let Some((solved, spent)) = self.0.get(roll) else { return Analysis::within(roll, budget) };
        budget.spent = *spent;
        solved.clone()
    }
}

const NO_PANIC: &str = "nothing panics while it holds the queue";

/// Gives the work of all the rolls so far, unless none is left.
fn solve_next(shared: &Mutex<Queue>) -> Option<u64> {
    let mut queue = shared.lock().expect(NO_PANIC);
    let roll = queue.rolls.next()?;
    if !queue.solved.contains_key(&roll) {
        drop(queue);
        let mut budget = Budget::full();
        let solved = Analysis::within(&roll, &mut budget);
        queue = shared.lock().expect(NO_PANIC);
        queue.solved.insert(roll.clone(), (solved, budget.spent));
    }
    let Queue { rolls, solved, totals } = &mut *queue;
    let (solved, spent) = &solved[&roll];
    totals.add(spent, solved.as_ref().map_or(0, |roll| roll.table.pmf().len()));
    // After a refusal, the reader may not want the rest.
    if solved.is_err() || totals.limit_passed().is_some() {
        *rolls = Default::default();
    }
    Some(totals.work)
}
