//! Every state that whole attempts can reach, and the steps between them.

use super::roller::{Roller, Weight};
use crate::base::budget::Exceeded;

pub(crate) struct Chain<W> {
    /// The number that the roller gave each state. The first is the start.
    pub states: Vec<usize>,
    /// For each state, the index of each that can follow it, with the weight.
    pub steps: Vec<Vec<(usize, W)>>,
}

impl<W: Weight> Chain<W> {
    /// A state that `is_final` has no steps.
    pub fn explore(
        roller: &mut Roller<'_, W>,
        is_final: impl Fn(&[u32]) -> bool,
    ) -> Result<Self, Exceeded> {
        let (mut chain, mut indexes) = (Self { states: vec![0], steps: Vec::new() }, vec![Some(0)]);
        while let Some(&state) = chain.states.get(chain.steps.len()) {
            let paths = if is_final(roller.states.get(state)) {
                [].into()
            } else {
                roller.attempt(state)?
            };
            roller.hold_paths(&paths)?;
            roller.budget.pay(paths.len(), 50)?;
            indexes.resize(roller.states.len(), None);
            let step = |(to, weight): &(usize, W)| {
                let index = indexes[*to].get_or_insert_with(|| {
                    chain.states.push(*to);
                    chain.states.len() - 1
                });
                (*index, weight.clone())
            };
            let steps = paths.iter().map(step).collect();
            chain.steps.push(steps);
        }
        Ok(chain)
    }
}
