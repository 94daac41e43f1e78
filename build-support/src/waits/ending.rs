//! A wait's chain, and what its shape alone says: whether the wait must end, and by when.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::gain::Gain;
use crate::base::budget::{Budget, Exceeded, admit};

/// A wait is over once a state has all the things, and the gains have reached the goal.
pub(super) struct Absorbing<G> {
    pub steps: Vec<Vec<(usize, G)>>,
    pub has_all: Vec<bool>,
    pub goal: u64,
}

impl<G: Gain> Absorbing<G> {
    pub fn is_over(&self, state: usize, gain: u64) -> bool {
        self.has_all[state] && gain >= self.goal
    }

    /// Whether every player is done in the end.
    pub fn must_end(&self) -> bool {
        let mut sources = vec![Vec::new(); self.steps.len()];
        for (from, steps) in self.steps.iter().enumerate() {
            steps.iter().for_each(|&(to, _)| sources[to].push(from));
        }
        let can_reach = |mut can: Vec<bool>| {
            let mut open: Vec<usize> = (0..can.len()).filter(|&state| can[state]).collect();
            while let Some(state) = open.pop() {
                open.extend(
                    sources[state].iter().filter(|&&from| !std::mem::replace(&mut can[from], true)),
                );
            }
            can
        };
        let gains = |steps: &Vec<(usize, G)>| steps.iter().any(|(_, step)| step.split().1 > 0.0);
        let can_gain = can_reach(self.steps.iter().map(gains).collect());
        // Dijkstra's search, for the states that a player can be in while still short of the goal.
        let (mut open, mut is_seen) =
            (BinaryHeap::from([Reverse((0, 0))]), vec![false; can_gain.len()]);
        while let Some(Reverse((gain, state))) = open.pop().filter(|next| next.0.0 < self.goal) {
            if !can_gain[state] {
                return false;
            } else if !std::mem::replace(&mut is_seen[state], true) {
                open.extend(
                    self.steps[state].iter().map(|(to, step)| Reverse((gain + step.least(), *to))),
                );
            }
        }
        can_reach(self.has_all.clone()).into_iter().all(|can| can)
    }

    /// The longest path with the smallest gains, by depth-first search. `None` if there is a cycle.
    pub fn longest(&self, budget: &mut Budget) -> Result<Option<u64>, Exceeded> {
        if let [only] = &self.steps[..] {
            return Ok(Some(only[0].1.least())
                .filter(|&least| least > 0)
                .map(|least| self.goal.div_ceil(least)));
        }
        let is_idle = |from: usize| {
            self.steps[from].iter().any(|(to, step)| *to == from && step.least() == 0)
        };
        // `None` is for those on the path.
        let mut known = HashMap::from([((0, 0), None)]);
        let mut path = vec![((0, 0), 0, 0)];
        while let Some((at @ (state, gain), next, most)) = path.pop() {
            budget.pay(1, 60)?;
            let Some((to, step)) = self.steps[state].get(next) else {
                known.insert(at, Some(most));
                continue;
            };
            let after = (*to, self.goal.min(gain + step.least()));
            match if self.is_over(after.0, after.1) { Some(&Some(0)) } else { known.get(&after) } {
                Some(&Some(further)) => path.push((at, next + 1, most.max(further + 1))),
                None if !is_idle(*to) => {
                    known.insert(after, None);
                    admit::<[u64; 12]>(known.len() as u64)?;
                    path.extend([(at, next, most), (after, 0, 0)]);
                }
                _ => return Ok(None),
            }
        }
        Ok(known[&(0, 0)])
    }
}
