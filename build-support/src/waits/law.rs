//! The distribution of a wait, in a form that can be read at any number of attempts, however large.

use super::series::{NEGLIGIBLE, Series};
use super::squaring::Squared;
use crate::base::budget::{Budget, Exceeded};

/// Each attempt is useful with some chance, and the wait ends after some number of useful ones.
#[derive(Clone)]
pub(super) struct Thinned {
    pub useful: f64,
    pub needed: Series,
}

/// A wait, as stretches of attempts one after another.
#[derive(Default)]
pub(super) struct Law {
    /// Each with its length, and the running sums of its `needed`. The last may have no end.
    stretches: Vec<(u64, Thinned, Series)>,
    pub tail: Option<Squared>,
}

impl From<Thinned> for Law {
    fn from(wait: Thinned) -> Self {
        let mut law = Self::default();
        law.push(u64::MAX, wait);
        law
    }
}

impl Law {
    pub fn push(&mut self, length: u64, wait: Thinned) {
        let (mut sums, mut sum) = (wait.needed.clone(), 0.0);
        for chance in &mut sums.chances {
            sum += *chance;
            *chance = sum;
        }
        self.stretches.push((length, wait, sums));
    }

    /// The whole of it, if it is one stretch.
    pub fn as_thinned(&self) -> Option<&Thinned> {
        if let [(u64::MAX, wait, _)] = &self.stretches[..] { Some(wait) } else { None }
    }

    /// The chance of being done within so many attempts.
    pub fn within(&self, mut attempts: u64, budget: &mut Budget) -> Result<f64, Exceeded> {
        let mut done = 0.0;
        for (length, Thinned { useful, .. }, sums) in &self.stretches {
            let enough = |count: u64| {
                let index = count.min(sums.end().saturating_sub(1)).checked_sub(sums.first);
                index.and_then(|index| sums.chances.get(index as usize)).copied().unwrap_or(0.0)
            };
            let counts = binomial(attempts.min(*length), *useful, sums.first..sums.end(), budget)?;
            done += counts
                .each()
                .fold(0.0, |chance, (count, likelihood)| chance + likelihood * enough(count));
            attempts = attempts.saturating_sub(*length);
        }
        Ok(done + self.tail.as_ref().map_or(Ok(0.0), |tail| tail.within(attempts, budget))?)
    }

    /// The fewest attempts within which the chance reaches `chance`, by bisection.
    pub fn fewest(&self, chance: f64, guess: f64, budget: &mut Budget) -> Result<u64, Exceeded> {
        let (mut too_few, mut enough) = (0, (guess as u64).min(1 << 61) + 1);
        while self.within(enough, budget)? < chance {
            let more = enough.checked_mul(2).filter(|&more| more < 1 << 62);
            (too_few, enough) = (enough, more.ok_or(Exceeded::Work)?);
        }
        while too_few + 1 < enough {
            let middle = too_few.midpoint(enough);
            *if self.within(middle, budget)? < chance { &mut too_few } else { &mut enough } =
                middle;
        }
        Ok(enough)
    }
}

/// The number of useful attempts, outwards from its mode, so that no factorial is needed. If it is
/// sure to be short of those that `matter`, or past them, any one such number will do.
pub(super) fn binomial(
    attempts: u64,
    useful: f64,
    matter: std::ops::Range<u64>,
    budget: &mut Budget,
) -> Result<Series, Exceeded> {
    let mean = attempts as f64 * useful;
    let reach = 15.0 * mean.sqrt() + 100.0;
    let mode = (((attempts + 1) as f64 * useful) as u64).min(attempts);
    budget.pay(1, 20)?;
    if useful >= 1.0 || mean + reach < matter.start as f64 || mean - reach > matter.end as f64 {
        return Ok(Series::single(if useful >= 1.0 { attempts } else { mode }, 1.0));
    }
    budget.pay(2 * reach as usize, 6)?;
    // From the chance of `count` to that of one more.
    let ratio =
        |count: u64| useful / (1.0 - useful) * (attempts - count) as f64 / (count + 1) as f64;
    let counts = |chance: &f64| *chance > NEGLIGIBLE;
    let fewer = (0..mode).rev().scan(1.0, |chance, count| {
        *chance /= ratio(count);
        Some(*chance).filter(counts)
    });
    let mut chances: Vec<f64> = fewer.collect();
    let first = mode - chances.len() as u64;
    chances.reverse();
    chances.push(1.0);
    chances.extend((mode..attempts).scan(1.0, |chance, count| {
        *chance *= ratio(count);
        Some(*chance).filter(counts)
    }));
    let total: f64 = chances.iter().sum();
    chances.iter_mut().for_each(|chance| *chance /= total);
    Ok(Series { first, chances })
}
