//! How many of some attempts are useful.

use super::real::Real;
use super::series::Series;
use crate::base::budget::{Budget, Exceeded};

/// From the binomial chance of `count` to that of one more.
pub(super) fn ratio<R: Real>(attempts: u64, count: u64, odds: R) -> R {
    odds * R::from((attempts - count) as f64) / R::from((count + 1) as f64)
}

/// The number of useful attempts, outwards from its mode, so that no factorial is needed. If it is
/// sure to be short of `needed`, or past it, any one such number will do.
pub(super) fn binomial<R: Real>(
    attempts: u64,
    useful: R,
    needed: &Series<R>,
    budget: &mut Budget,
) -> Result<Series<R>, Exceeded> {
    let (one, mean) = (R::from(1.0), attempts as f64 * useful.rounded());
    let reach = 15.0 * mean.sqrt() + 100.0;
    let mode = (((attempts + 1) as f64 * useful.rounded()) as u64).min(attempts);
    budget.pay(20, R::WORK)?;
    if (one - useful).rounded() <= 0.0
        || mean + reach < needed.first as f64
        || mean - reach > needed.end() as f64
    {
        return Ok(Series::single(mode, one));
    }
    budget.pay(2 * reach as usize, 6 * R::WORK)?;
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
