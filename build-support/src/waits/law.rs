//! The distribution of a wait, in a form that can be read at any number of attempts, however large.

use super::binomial::{binomial, ratio};
use super::real::{Real, Wide};
use super::series::Series;
use crate::base::budget::{Budget, Exceeded};

/// Each attempt is useful with some chance, and the wait ends after some number of useful ones.
pub(super) struct Thinned<R> {
    pub useful: R,
    pub needed: Series<R>,
}

pub(super) enum Law {
    One(Thinned<f64>),
    /// The wait for all of several things, by inclusion and exclusion: a signed sum of waits for the first of some.
    All(Vec<(Wide, Thinned<Wide>)>),
}

/// The relative error of one operation on a `Wide`, with room to spare.
const WIDE_ERROR: f64 = 1e-31;
/// The error that a small chance may have.
const TOLERANCE: f64 = 1e-15;

/// In a sum of powers whose sizes add up to `size`.
fn error(size: f64, attempts: f64) -> f64 {
    size * WIDE_ERROR * (attempts + 16.0)
}

/// A law that is ready to be read. If it is one wait, its `needed` holds running sums.
pub(super) struct Progress(Law);

impl Progress {
    /// The chance of being done within so many attempts.
    pub fn within(&self, attempts: u64, budget: &mut Budget) -> Result<f64, Exceeded> {
        let Thinned { useful, needed } = match &self.0 {
            Law::One(wait) => wait,
            Law::All(waits) => return Ok(all_within(waits, attempts, budget)?.0.rounded()),
        };
        let enough = |count: u64| {
            let index = count.min(needed.end() - 1).checked_sub(needed.first);
            index.map_or(0.0, |index| needed.chances[index as usize])
        };
        let counts = binomial(attempts, *useful, needed, budget)?;
        Ok(counts
            .each()
            .fold(0.0, |chance, (count, likelihood)| chance + likelihood * enough(count)))
    }
}

/// The fewest attempts `within` which the chance reaches `chance`, by bisection.
pub(super) fn fewest(
    chance: f64,
    guess: f64,
    mut within: impl FnMut(u64) -> Result<f64, Exceeded>,
) -> Result<u64, Exceeded> {
    let (mut too_few, mut enough) = (0, guess as u64 + 1);
    while within(enough)? < chance {
        (too_few, enough) =
            (enough, enough.checked_mul(2).filter(|&more| more < 1 << 62).ok_or(Exceeded::Work)?);
    }
    while too_few + 1 < enough {
        let middle = too_few.midpoint(enough);
        *if within(middle)? < chance { &mut too_few } else { &mut enough } = middle;
    }
    Ok(enough)
}

impl Law {
    /// Behind a gate that opens with this chance.
    pub fn thin(&mut self, chance: f64) {
        match self {
            Self::One(wait) => wait.useful *= chance,
            Self::All(waits) => {
                waits.iter_mut().for_each(|(_, wait)| wait.useful = wait.useful * chance.into())
            }
        }
    }

    pub fn mean(&self, budget: &mut Budget) -> Result<f64, Exceeded> {
        let waits = match self {
            Self::One(wait) => return Ok(wait.needed.mean() / wait.useful),
            Self::All(waits) => waits,
        };
        let terms: Vec<Wide> =
            waits.iter().map(|(times, wait)| *times * wait.needed.mean() / wait.useful).collect();
        let (mean, size) = (
            terms.iter().copied().sum::<Wide>().rounded(),
            terms.iter().map(|term| term.rounded().abs()).sum::<f64>(),
        );
        if size * WIDE_ERROR < 1e-13 * mean { Ok(mean) } else { Ok(self.listed(budget)?.mean()) }
    }

    /// Whether too many digits cancel in its small chances. More do, the more alike the things' drops are.
    pub fn is_inexact(&self, mean: f64, budget: &mut Budget) -> Result<bool, Exceeded> {
        let Self::All(waits) = self else { return Ok(false) };
        let size: f64 = waits.iter().map(|(times, _)| times.rounded().abs()).sum();
        if error(size, 100.0 * mean) < TOLERANCE {
            return Ok(false);
        }
        let attempts =
            fewest(1e-9, mean, |attempts| Ok(all_within(waits, attempts, budget)?.0.rounded()))?;
        Ok(all_within(waits, attempts, budget)?.1 > TOLERANCE)
    }

    pub fn into_progress(mut self) -> Progress {
        if let Self::One(wait) = &mut self {
            let mut enough = 0.0;
            for chance in &mut wait.needed.chances {
                enough += *chance;
                *chance = enough;
            }
        }
        Progress(self)
    }

    /// The same wait, as one that is not a sum.
    pub fn into_one(self, budget: &mut Budget) -> Result<Thinned<f64>, Exceeded> {
        match self {
            Self::One(wait) => Ok(wait),
            Self::All(_) => Ok(Thinned { useful: 1.0, needed: self.listed(budget)? }),
        }
    }

    /// The chance of each length of a wait that is a sum.
    fn listed(&self, budget: &mut Budget) -> Result<Series<f64>, Exceeded> {
        let (mut lengths, mut done) = (Series { first: 1, chances: Vec::new() }, Wide::ZERO);
        let Self::All(waits) = self else { return Ok(lengths) };
        while (Wide::ONE - done).rounded() > 1e-12 {
            let attempts = lengths.end();
            let (within, _) = all_within(waits, attempts, budget)?;
            lengths.span(attempts, attempts + 1)?[0] = (within - done).rounded().max(0.0);
            done = within;
        }
        Ok(lengths.trimmed())
    }
}

/// With a bound on its error. A chance under that is given as 0.
fn all_within(
    waits: &[(Wide, Thinned<Wide>)],
    attempts: u64,
    budget: &mut Budget,
) -> Result<(Wide, f64), Exceeded> {
    let (mut chance, mut size) = (Wide::ONE, 1.0);
    budget.pay(waits.len(), 5)?;
    for (times, wait) in waits {
        // Far past its end, a wait adds nothing, however many there are like it.
        let past = wait.useful.rounded() * attempts as f64 - 2.0 * wait.needed.end() as f64;
        let slack = if wait.needed.end() == 2 { 1.0 } else { 2.0 };
        // The exponent bounds the logarithm.
        if past < slack * (50.0 + f64::from(libm::ilogb(times.rounded()))) {
            let term = *times * wait.beyond(attempts, budget)?;
            (chance, size) = (chance - term, size + term.rounded().abs());
        }
    }
    let error = error(size, attempts as f64);
    Ok((if chance.rounded() > error { chance } else { Wide::ZERO }, error))
}

impl Thinned<Wide> {
    /// The chance of not being done within so many attempts. Even a tiny one keeps its digits.
    fn beyond(&self, attempts: u64, budget: &mut Budget) -> Result<Wide, Exceeded> {
        let (Self { useful, needed }, idle) = (self, Wide::ONE - self.useful);
        budget.pay(2 + attempts.max(1).ilog2() as usize, Wide::WORK / 2)?;
        let mut likelihood = idle.power(attempts);
        if needed.end() == 2 {
            return Ok(likelihood);
        }
        let counts = if likelihood.rounded() < 1e-250 {
            binomial(attempts, *useful, needed, budget)?
        } else {
            budget.pay(needed.end() as usize, 4 * Wide::WORK)?;
            let each = (0..needed.end().min(attempts + 1)).map(|count| {
                let next = likelihood * ratio(attempts, count, *useful / idle);
                std::mem::replace(&mut likelihood, next)
            });
            Series { first: 0, chances: each.collect() }
        };
        budget.pay(needed.chances.len(), Wide::WORK)?;
        let (mut counts, mut too_few, mut chance) =
            (counts.each().peekable(), Wide::ZERO, Wide::ZERO);
        for (needed, share) in needed.each() {
            while let Some((_, likelihood)) = counts.next_if(|&(count, _)| count < needed) {
                too_few = too_few + likelihood;
            }
            chance = chance + share * too_few;
        }
        Ok(chance)
    }
}
