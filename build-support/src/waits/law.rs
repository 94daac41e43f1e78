//! The distribution of a wait, in a form that can be read at any number of attempts, however large.

use super::real::{Real, Wide};
use super::series::Series;
use crate::odds::meter::{Exceeded, Meter};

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

/// A chance, and a bound on its error if digits cancelled.
pub(super) struct Reading {
    pub chance: f64,
    pub error: f64,
}

/// The relative error of one operation on a `Wide`, with room to spare.
const WIDE_ERROR: f64 = 1e-31;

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

    pub fn mean(&self, meter: &mut Meter) -> Result<f64, Exceeded> {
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
        if size * WIDE_ERROR < 1e-13 * mean { Ok(mean) } else { Ok(self.listed(meter)?.mean()) }
    }

    /// The chance of being done within so many attempts.
    pub fn within(&self, attempts: u64, meter: &mut Meter) -> Result<Reading, Exceeded> {
        match self {
            Self::One(wait) => Ok(Reading { chance: wait.within(attempts, meter)?, error: 0.0 }),
            Self::All(waits) => {
                let (chance, error) = all_within(waits, attempts, meter)?;
                Ok(Reading { chance: chance.rounded(), error })
            }
        }
    }

    /// The same wait, as one that is not a sum.
    pub fn into_one(self, meter: &mut Meter) -> Result<Thinned<f64>, Exceeded> {
        match self {
            Self::One(wait) => Ok(wait),
            Self::All(_) => Ok(Thinned { useful: 1.0, needed: self.listed(meter)? }),
        }
    }

    /// The chance of each length of a wait that is a sum.
    fn listed(&self, meter: &mut Meter) -> Result<Series<f64>, Exceeded> {
        let (mut lengths, mut done) = (Series { first: 1, chances: Vec::new() }, Wide::ZERO);
        let Self::All(waits) = self else { return Ok(lengths) };
        while (Wide::ONE - done).rounded() > 1e-12 {
            let attempts = lengths.end();
            let (within, _) = all_within(waits, attempts, meter)?;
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
    meter: &mut Meter,
) -> Result<(Wide, f64), Exceeded> {
    let (mut chance, mut size) = (Wide::ONE, 1.0);
    meter.spend(waits.len(), 5)?;
    for (times, wait) in waits {
        // Far past its end, a wait adds nothing, however many there are like it.
        let past = wait.useful.rounded() * attempts as f64 - 2.0 * wait.needed.end() as f64;
        if past < 100.0 || past < 2.0 * (100.0 + libm::log(times.rounded().abs())) {
            let term = *times * wait.beyond(attempts, meter)?;
            (chance, size) = (chance - term, size + term.rounded().abs());
        }
    }
    let error = size * WIDE_ERROR * (attempts as f64 + 16.0);
    Ok((if chance.rounded() > error { chance } else { Wide::ZERO }, error))
}

impl Thinned<f64> {
    fn within(&self, attempts: u64, meter: &mut Meter) -> Result<f64, Exceeded> {
        let Self { useful, needed } = self;
        let (mut counts, mut enough, mut chance) = (needed.each().peekable(), 0.0, 0.0);
        for (count, likelihood) in binomial(attempts, *useful, needed, meter)?.each() {
            while let Some((_, chance)) = counts.next_if(|&(needed, _)| needed <= count) {
                enough += chance;
            }
            chance += likelihood * enough;
        }
        Ok(chance)
    }
}

impl Thinned<Wide> {
    /// The chance of not being done within so many attempts. Even a tiny one keeps its digits.
    fn beyond(&self, attempts: u64, meter: &mut Meter) -> Result<Wide, Exceeded> {
        let (Self { useful, needed }, idle) = (self, Wide::ONE - self.useful);
        meter.spend(2 + attempts.max(1).ilog2() as usize, Wide::WORK / 2)?;
        let mut likelihood = idle.power(attempts);
        if needed.end() == 2 {
            return Ok(likelihood);
        }
        let counts = if likelihood.rounded() < 1e-250 {
            binomial(attempts, *useful, needed, meter)?
        } else {
            meter.spend(needed.end() as usize, 4 * Wide::WORK)?;
            let each = (0..needed.end().min(attempts + 1)).map(|count| {
                let next = likelihood * ratio(attempts, count, *useful / idle);
                std::mem::replace(&mut likelihood, next)
            });
            Series { first: 0, chances: each.collect() }
        };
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

/// From the binomial chance of `count` to that of one more.
fn ratio<R: Real>(attempts: u64, count: u64, odds: R) -> R {
    odds * R::from((attempts - count) as f64) / R::from((count + 1) as f64)
}

/// The number of useful attempts, outwards from its mode, so that no factorial is needed. If it is
/// sure to be short of `needed`, or past it, any one such number will do.
fn binomial<R: Real>(
    attempts: u64,
    useful: R,
    needed: &Series<R>,
    meter: &mut Meter,
) -> Result<Series<R>, Exceeded> {
    let (one, mean) = (R::from(1.0), attempts as f64 * useful.rounded());
    let reach = 15.0 * mean.sqrt() + 100.0;
    let mode = (((attempts + 1) as f64 * useful.rounded()) as u64).min(attempts);
    meter.spend(needed.chances.len().min(mode as usize + reach as usize), R::WORK)?;
    if (one - useful).rounded() <= 0.0
        || mean + reach < needed.first as f64
        || mean - reach > needed.end() as f64
    {
        return Ok(Series::single(mode, one));
    }
    meter.spend(2 * reach as usize, 6 * R::WORK)?;
    let (odds, counts) = (useful / (one - useful), |chance: &R| chance.rounded() > R::NEGLIGIBLE);
    let fewer = (0..mode).rev().scan(one, |chance, count| {
        *chance = *chance / ratio(attempts, count, odds);
        Some(*chance).filter(counts)
    });
    let mut chances: Vec<R> = fewer.collect();
    let first = mode - chances.len() as u64;
    chances.reverse();
    chances.push(one);
    chances.extend((mode..attempts).scan(one, |chance, count| {
        *chance = *chance * ratio(attempts, count, odds);
        Some(*chance).filter(counts)
    }));
    let scale = one / chances.iter().copied().sum();
    chances.iter_mut().for_each(|chance| *chance = *chance * scale);
    Ok(Series { first, chances })
}
