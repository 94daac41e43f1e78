//! Follows all players through a wait's chain, until they are done.
//!
//! Attempts that change nothing are skipped, by uniformization (Jensen, 1953): only as many are useful as
//! the busiest state needs. Once the busy states have emptied, a new stretch starts with fewer still.

use std::collections::HashMap;

use super::ending::Absorbing;
use super::gain::Gain;
use super::law::{Law, Thinned, binomial};
use super::series::Series;
use super::squaring::{LEFT, Leap, MAX_SQUARED, Squared};
use crate::base::budget::{Budget, Exceeded, admit};

/// Looking at one state that has players, in units of work.
const STATE_WORK: u64 = 3;

/// The share of players in each state, by their gains.
struct Crowd<G> {
    shares: Vec<G>,
    /// The states that have any, in no order but a fixed one.
    live: Vec<usize>,
    is_live: Vec<bool>,
}

impl<G: Gain> Crowd<G> {
    fn new(states: usize) -> Self {
        Self { shares: vec![G::zero(); states], live: Vec::new(), is_live: vec![false; states] }
    }

    #[inline]
    fn add(&mut self, state: usize, a: &G, b: &G, budget: &mut Budget) -> Result<(), Exceeded> {
        if !self.is_live[state] {
            self.is_live[state] = true;
            self.live.push(state);
        }
        self.shares[state].add_product(a, b, budget)
    }
}

struct Walk<'w, G> {
    chain: &'w Absorbing<G>,
    crowd: Crowd<G>,
    /// The attempts that are made from each state, on average.
    attempts: Vec<f64>,
    budget: &'w mut Budget,
}

/// The states that players can still come to.
struct Outlook {
    states: Vec<usize>,
    /// The smallest gain that any player has.
    least: u64,
    /// The greatest chance that an attempt changes anything.
    busiest: f64,
}

/// The law, and the attempts that are made from each state. It is one stretch unless it `may_shift`.
pub(super) fn walk<G: Gain>(
    chain: &Absorbing<G>,
    may_shift: bool,
    budget: &mut Budget,
) -> Result<(Law, Vec<f64>), Exceeded> {
    let states = chain.steps.len();
    let mut walk = Walk { chain, crowd: Crowd::new(states), attempts: vec![0.0; states], budget };
    walk.crowd.add(0, &G::chance(1.0), &G::chance(1.0), walk.budget)?;
    let mut law = Law::default();
    loop {
        let (length, wait, squares) = walk.stretch(may_shift)?;
        law.push(length, wait);
        if squares {
            law.tail = Some(walk.square()?);
        }
        if squares || length == u64::MAX {
            return Ok((law, walk.attempts));
        }
    }
}

impl<G: Gain> Walk<'_, G> {
    /// The chance that an attempt from `state` changes anything, if no player has less than `least`.
    fn leaving(&self, state: usize, least: u64) -> f64 {
        let change = |(to, step): &(usize, G)| match *to == state {
            true if least >= self.chain.goal => 0.0,
            true => step.split().1,
            false => step.total(),
        };
        self.chain.steps[state].iter().map(change).sum()
    }

    fn outlook(&mut self) -> Result<Outlook, Exceeded> {
        let Crowd { shares, live, is_live } = &self.crowd;
        let least = live
            .iter()
            .filter_map(|&state| Some(shares[state].each().next()?.0))
            .min()
            .unwrap_or(0);
        let (mut states, mut is_seen, mut next) = (live.clone(), is_live.clone(), 0);
        while let Some(&state) = states.get(next) {
            self.budget.pay(1 + self.chain.steps[state].len(), 2 * G::WORK)?;
            let steps = self.chain.steps[state].iter().map(|&(to, _)| to);
            states.extend(steps.filter(|&to| !std::mem::replace(&mut is_seen[to], true)));
            next += 1;
        }
        let busiest = states.iter().map(|&state| self.leaving(state, least)).fold(0.0, f64::max);
        Ok(Outlook { states, least, busiest })
    }

    /// The steps of one useful attempt.
    fn thinned(
        &mut self,
        outlook: &Outlook,
        useful: f64,
    ) -> Result<Vec<Vec<(usize, G)>>, Exceeded> {
        let mut thinned = vec![Vec::new(); self.chain.steps.len()];
        for &state in &outlook.states {
            let mut stay = G::zero();
            for (to, step) in &self.chain.steps[state] {
                let mut scaled = G::zero();
                scaled.add_product(step, &G::chance(1.0 / useful), self.budget)?;
                scaled.prune();
                if *to != state {
                    thinned[state].extend((scaled.total() > 0.0).then_some((*to, scaled)));
                } else if outlook.least < self.chain.goal {
                    stay = scaled;
                }
            }
            let is_idle = |(to, step): &&(usize, G)| *to == state && step.split().0 > 0.0;
            let idle = match self.chain.steps[state].iter().find(is_idle) {
                // With nothing skipped, the chance itself has more digits than a difference.
                step if useful == 1.0 && outlook.least < self.chain.goal => {
                    step.map_or(0.0, |(_, step)| step.split().0)
                }
                _ => (1.0 - self.leaving(state, outlook.least) / useful).max(0.0),
            };
            let stay = stay.with_idle(idle);
            thinned[state].extend((stay.total() > 0.0).then_some((state, stay)));
        }
        Ok(thinned)
    }

    /// Gives its length in attempts, which is `u64::MAX` if all are done, and whether the rest is to be squared.
    fn stretch(&mut self, may_shift: bool) -> Result<(u64, Thinned, bool), Exceeded> {
        let outlook = self.outlook()?;
        let useful = if outlook.busiest > 0.9 { 1.0 } else { outlook.busiest.max(1e-30) };
        let steps = self.thinned(&outlook, useful)?;
        let (mut taken, spent) = (self.leap(&steps, useful)?, self.budget.spent.work);
        let (mut needed, mut spare) = (Series::default(), Crowd::new(steps.len()));
        // Once it has a length: that, the chance of each number of useful attempts, and the crowd at its end.
        let mut end: Option<(u64, Series, Crowd<G>)> = None;
        let (mut next_look, mut beyond, mut squares) = (taken + 64, 1.0, false);
        loop {
            if let Some((_, counts, crowd)) = &mut end {
                let here = taken
                    .checked_sub(counts.first)
                    .map_or(0.0, |index| counts.chances[index as usize]);
                for &state in self.crowd.live.iter().filter(|_| here > 0.0) {
                    crowd.add(state, &self.crowd.shares[state], &G::chance(here), self.budget)?;
                }
                beyond = if taken + 1 < counts.end() {
                    (beyond - here).max(f64::MIN_POSITIVE)
                } else {
                    break;
                };
            }
            let (done, left) = self.step(&steps, &mut spare, beyond / useful)?;
            taken += 1;
            if done > 0.0 {
                needed.span(taken, taken + 1)?[0] = done;
            }
            if end.is_none() && left < LEFT {
                return Ok((u64::MAX, Thinned { useful, needed }, false));
            }
            if may_shift && end.is_none() && taken == next_look {
                next_look += taken / 2;
                let outlook = self.outlook()?;
                let (work, cubed) = (
                    (self.budget.spent.work - spent) as f64,
                    (self.pairs(&outlook) as f64).powi(3),
                );
                let work_to_come = work / taken as f64 * 30.0 * left / done;
                squares = self.pairs(&outlook) <= MAX_SQUARED as u64
                    && work > cubed / 8.0
                    && work_to_come > 4.0 * cubed;
                if squares || outlook.busiest < useful / 8.0 {
                    // Long enough that there are surely so many useful attempts in it.
                    let mean = if useful == 1.0 {
                        taken as f64
                    } else {
                        (6.0 + (36.0 + taken as f64).sqrt()).powi(2)
                    };
                    let length = (mean / useful).min(1e18) as u64;
                    let counts = binomial(length, useful, 0..u64::MAX, self.budget)?;
                    end =
                        (counts.first >= taken).then(|| (length, counts, Crowd::new(steps.len())));
                }
            }
        }
        let (length, _, crowd) = end.expect("only a stretch with an end stops");
        self.crowd = crowd;
        Ok((length, Thinned { useful, needed }, squares))
    }

    /// One useful attempt, which stands for so many `attempts`. Gives the shares that finish and that are left.
    fn step(
        &mut self,
        steps: &[Vec<(usize, G)>],
        spare: &mut Crowd<G>,
        attempts: f64,
    ) -> Result<(f64, f64), Exceeded> {
        let (mut work, mut bytes) = (40, 0);
        for state in self.crowd.live.drain(..) {
            let share = &mut self.crowd.shares[state];
            self.attempts[state] += share.total() * attempts;
            for (to, step) in &steps[state] {
                spare.add(*to, share, step, self.budget)?;
            }
            work += (STATE_WORK + steps[state].len() as u64) * G::WORK + share.bytes() as u64 / 4;
            bytes += share.bytes();
            share.clear();
            self.crowd.is_live[state] = false;
        }
        self.budget.pay(1, work)?;
        admit::<[u8; 2]>(bytes as u64)?;
        std::mem::swap(&mut self.crowd, spare);
        let (Crowd { shares, live, is_live }, mut done, mut left) = (&mut self.crowd, 0.0, 0.0);
        live.retain(|&state| {
            done += if self.chain.has_all[state] { shares[state].take_reached() } else { 0.0 };
            shares[state].prune();
            let share = shares[state].total();
            (left, is_live[state]) = (left + share, share > 0.0);
            is_live[state]
        });
        Ok((done, left))
    }

    /// With only one state, takes as many useful attempts as no player is done in, by squaring. Gives how many.
    fn leap(&mut self, steps: &[Vec<(usize, G)>], useful: f64) -> Result<u64, Exceeded> {
        let [[(_, step)]] = steps.iter().map(|steps| &steps[..]).collect::<Vec<_>>()[..] else {
            return Ok(0);
        };
        let mut product = |a: &G, b: &G| {
            let (mut both, mut whole) = (G::zero(), G::zero());
            both.add_product(a, b, self.budget)?;
            whole.add_product(&both, &G::chance(1.0 / both.total()), self.budget)?;
            whole.prune();
            Ok((whole.take_reached() == 0.0).then_some(whole))
        };
        let (mut powers, mut taken) = (Vec::from_iter(product(step, &G::chance(1.0))?), 0);
        while let Some(next) = powers
            .last()
            .filter(|_| powers.len() < 40)
            .map_or(Ok(None), |last| product(last, last))?
        {
            powers.push(next);
        }
        for (bit, power) in powers.iter().enumerate().rev() {
            if let Some(further) = product(&self.crowd.shares[0], power)? {
                (self.crowd.shares[0], taken) = (further, taken + (1 << bit));
            }
        }
        self.attempts[0] += taken as f64 / useful;
        Ok(taken)
    }

    /// How many pairs of a state and a gain a player can still be in.
    fn pairs(&self, Outlook { states, least, .. }: &Outlook) -> u64 {
        states
            .iter()
            .map(|&state| self.chain.goal - least + u64::from(!self.chain.has_all[state]))
            .sum()
    }

    fn square(&mut self) -> Result<Squared, Exceeded> {
        let (outlook, chain) = (self.outlook()?, self.chain);
        let pairs = outlook
            .states
            .iter()
            .flat_map(|&state| (outlook.least..=chain.goal).map(move |gain| (state, gain)));
        let pairs: Vec<_> = pairs.filter(|&(state, gain)| !chain.is_over(state, gain)).collect();
        let indexes: HashMap<_, usize> = pairs.iter().copied().zip(0..).collect();
        let mut start = vec![0.0; pairs.len()];
        let mut leap = Leap { stays: vec![start.clone(); pairs.len()], done: start.clone() };
        for &state in &self.crowd.live {
            for (gain, share) in self.crowd.shares[state].each().filter(|&(_, share)| share > 0.0) {
                start[indexes[&(state, gain)]] = share;
            }
        }
        for (from, &(state, gain)) in pairs.iter().enumerate() {
            for (to, step) in &chain.steps[state] {
                self.budget.pay(1 + step.bytes() / 8, 30)?;
                for (more, chance) in step.each() {
                    match indexes.get(&(*to, chain.goal.min(gain + more))) {
                        Some(&to) => leap.stays[from][to] += chance,
                        None => leap.done[from] += chance,
                    }
                }
            }
        }
        let (squared, attempts) = Squared::new(start, leap, self.budget)?;
        pairs
            .iter()
            .zip(attempts)
            .for_each(|(&(state, _), attempts)| self.attempts[state] += attempts);
        Ok(squared)
    }
}
