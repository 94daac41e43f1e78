//! The share of a long run that is spent in each state.
//!
//! States are taken out one at a time, and the paths through each are joined up (Grassmann, Taksar and
//! Heyman, 1985). That never subtracts, and it holds for a chain that is periodic, or has states that it
//! leaves for good. The next state is always one that makes the fewest new steps (Markowitz, 1957).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::base::budget::{Budget, Exceeded, admit};

/// No step is less likely than this, so that none underflows and cuts the chain in two.
const LEAST: f64 = 1e-200;

/// Other states, in order, each with a chance.
type Steps = Vec<(usize, f64)>;

struct Reduction {
    /// From each state, but for any to itself.
    steps: Vec<Steps>,
    /// For each state, those that have had a step to it, and how many still do.
    sources: Vec<(Vec<usize>, usize)>,
    held: usize,
    /// Room for one state's new steps.
    merged: Steps,
}

/// `steps` are those from each state, and the run starts in the first. A state that is left for good has 0.
pub(crate) fn long_run(mut steps: Vec<Steps>, budget: &mut Budget) -> Result<Vec<f64>, Exceeded> {
    let start = steps.len();
    steps.push(vec![(0, 1.0)]);
    let mut sources = vec![(Vec::new(), 0); steps.len()];
    for (from, steps) in steps.iter_mut().enumerate() {
        steps.retain(|&(to, _)| to != from);
        steps.sort_by_key(|&(to, _)| to);
        for (to, chance) in steps {
            *chance = chance.max(LEAST);
            sources[*to].0.push(from);
            sources[*to].1 += 1;
        }
    }
    let mut chain = Reduction { steps, sources, held: 0, merged: Vec::new() };
    let mut queue: BinaryHeap<_> = (0..start).map(|state| chain.entry(state)).collect();
    let mut taken = Vec::new();
    while let Some(entry @ Reverse((_, Reverse(state)))) = queue.pop() {
        budget.pay(1, 200)?;
        // A state with no way out is all that is left of a closed class, or else is taken already.
        if chain.steps[state].is_empty() {
            continue;
        } else if entry <= chain.entry(state) {
            taken.push((state, chain.take_out(state, budget)?));
        } else {
            queue.push(chain.entry(state));
        }
    }

    // Each share is first relative to the last state of its class.
    let (mut shares, mut classes) = (vec![0.0; start + 1], vec![start; start + 1]);
    let ends = std::mem::take(&mut chain.steps[start]);
    for &(last, _) in &ends {
        (shares[last], classes[last]) = (1.0, last);
    }
    for (state, sources) in taken.into_iter().rev() {
        for (from, visits) in sources.into_iter().filter(|&(from, _)| from != start) {
            shares[state] += shares[from] * visits;
            classes[state] = classes[state].min(classes[from]);
        }
        let (share, class) = (shares[state], classes[state]);
        if share > 1e50 {
            budget.pay(start, 2)?;
            let members = shares.iter_mut().zip(&classes).filter(|(_, other)| **other == class);
            members.for_each(|(other, _)| *other /= share);
        }
    }
    let (mut totals, mut chances) = (vec![0.0; start + 1], vec![0.0; start + 1]);
    classes.iter().zip(&shares).for_each(|(&class, share)| totals[class] += share);
    ends.into_iter().for_each(|(last, chance)| chances[last] = chance / totals[last]);
    let share = |(share, &class): (&f64, &usize)| {
        if class == start { 0.0 } else { (share * chances[class]).max(LEAST) }
    };
    Ok(shares.iter().zip(&classes).take(start).map(share).collect())
}

impl Reduction {
    /// Of two that cost the same, the one that was found later goes first, since it is the rarer.
    fn entry(&self, state: usize) -> Reverse<(usize, Reverse<usize>)> {
        Reverse((self.sources[state].1 * self.steps[state].len(), Reverse(state)))
    }

    /// Gives each state that led to it, with the visits that it gets for each visit to that one.
    fn take_out(&mut self, state: usize, budget: &mut Budget) -> Result<Steps, Exceeded> {
        let onward = std::mem::take(&mut self.steps[state]);
        let leaves: f64 = onward.iter().map(|&(_, chance)| chance).sum();
        let mut entries = Vec::new();
        for from in std::mem::take(&mut self.sources[state].0) {
            let Ok(place) = self.steps[from].binary_search_by_key(&state, |&(to, _)| to) else {
                continue;
            };
            let old = &mut self.steps[from];
            budget.pay(10 + old.len() + onward.len(), 6)?;
            let visits = old.remove(place).1 / leaves;
            let mut rest = old.drain(..).peekable();
            for &(to, chance) in onward.iter().filter(|&&(to, _)| to != from) {
                self.merged.extend(std::iter::from_fn(|| rest.next_if(|step| step.0 < to)));
                let before = rest.next_if(|step| step.0 == to).map_or_else(
                    || {
                        self.sources[to].0.push(from);
                        (self.sources[to].1, self.held) = (self.sources[to].1 + 1, self.held + 1);
                        0.0
                    },
                    |(_, chance)| chance,
                );
                self.merged.push((to, (before + visits * chance).max(LEAST)));
            }
            self.merged.extend(rest);
            old.reserve_exact(self.merged.len());
            old.append(&mut self.merged);
            entries.push((from, visits));
            admit::<[usize; 4]>(self.held as u64)?;
        }
        onward.iter().for_each(|&(to, _)| self.sources[to].1 -= 1);
        Ok(entries)
    }
}
