//! The tail of a long wait on a small chain, by squaring its matrix. Rarity then costs only its logarithm.

use super::series::add_scaled;
use crate::base::budget::{Budget, Exceeded, admit};

/// The most states that are squared.
pub(super) const MAX_SQUARED: usize = 600;
/// A wait is followed until only this share of players is left.
pub(super) const LEFT: f64 = 1e-15;

/// Some number of attempts at once.
pub(super) struct Leap {
    /// From each state, the chance of being in each, and of being done.
    pub stays: Vec<Vec<f64>>,
    pub done: Vec<f64>,
}

pub(super) struct Squared {
    start: Vec<f64>,
    /// Those of 1, 2, 4… attempts.
    leaps: Vec<Leap>,
}

impl Leap {
    /// Where the players go, and the share that is done.
    fn carry(&self, shares: &[f64], budget: &mut Budget) -> Result<(Vec<f64>, f64), Exceeded> {
        let (mut after, mut done) = (vec![0.0; shares.len()], 0.0);
        // Far smaller chances would be slow to multiply.
        for (state, &share) in shares.iter().enumerate().filter(|&(_, &share)| share > 1e-140) {
            budget.pay(5 + shares.len() / 3, 1)?;
            add_scaled(&mut after, &self.stays[state], share);
            done += share * self.done[state];
        }
        Ok((after, done))
    }

    fn twice(&self, budget: &mut Budget) -> Result<Self, Exceeded> {
        let mut twice = Self { stays: Vec::new(), done: Vec::new() };
        for (stays, first) in self.stays.iter().zip(&self.done) {
            let (mut stays, second) = self.carry(stays, budget)?;
            let (done, total) = (first + second, stays.iter().sum::<f64>());
            // A row's rounding would double with each square. The small chance of being done has none to speak of.
            let scale = if done < 0.5 { (1.0 - done) / total } else { 1.0 };
            stays
                .iter_mut()
                .for_each(|chance| *chance = if *chance > 1e-140 { *chance * scale } else { 0.0 });
            twice.stays.push(stays);
            twice.done.push(done);
        }
        Ok(twice)
    }
}

impl Squared {
    /// Also gives the attempts that are made from each state, on average.
    pub fn new(
        start: Vec<f64>,
        mut leap: Leap,
        budget: &mut Budget,
    ) -> Result<(Self, Vec<f64>), Exceeded> {
        let (mut leaps, mut attempts) = (Vec::new(), start.clone());
        while leap.carry(&start, budget)?.0.iter().sum::<f64>() > LEFT && leaps.len() < 60 {
            admit::<f64>(((leaps.len() + 2) * start.len() * start.len()) as u64)?;
            let (later, _) = leap.carry(&attempts, budget)?;
            add_scaled(&mut attempts, &later, 1.0);
            let twice = leap.twice(budget)?;
            leaps.push(std::mem::replace(&mut leap, twice));
        }
        leaps.push(leap);
        Ok((Self { start, leaps }, attempts))
    }

    /// The share that is done within so many attempts.
    pub fn within(&self, attempts: u64, budget: &mut Budget) -> Result<f64, Exceeded> {
        let (mut shares, mut done) = (self.start.clone(), 0.0);
        let attempts = attempts.min(1 << (self.leaps.len() - 1));
        for (_, leap) in self.leaps.iter().enumerate().filter(|&(bit, _)| attempts >> bit & 1 == 1)
        {
            let (after, more) = leap.carry(&shares, budget)?;
            (shares, done) = (after, done + more);
        }
        Ok(done)
    }
}
