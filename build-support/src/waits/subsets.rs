//! The wait for one of each of many things, from attempts that forget.
//!
//! The chain then has a state for each subset, and far more steps. But the zeta transform makes it
//! diagonal, so its first step is all that is needed, and the rest is inclusion and exclusion. The terms
//! cancel, so they are whole numbers, whose sums are exact.

use super::gain::Gain;
use super::law::Thinned;
use super::series::Series;
use crate::base::budget::Exceeded;
use crate::odds::chain::{Program, Roller};

/// A chain with fewer states is as quick to walk.
const MIN_STATES: usize = 256;
const MAX_THINGS: usize = 20;
/// Past these, some things are so much rarer than others that walking skips more.
const MAX_LENGTH: f64 = 2e6;
const MAX_TERMS: f64 = 3e8;
/// A chance of 1, for a factor and for a sum. A sum may stray a little past 0 or 1.
const FACTOR_ONE: f64 = (1_u128 << 64) as f64;
const SUM_ONE: u64 = 1 << 62;

/// The wait and the number of its chain's states, unless it is of another kind, or better walked.
pub(super) fn collect<G: Gain>(
    program: &Program,
    roller: &mut Roller<'_, G>,
) -> Result<Option<(Thinned, usize)>, Exceeded> {
    let Some(sizes) = program.set().filter(|sizes| sizes.iter().sum::<usize>() <= MAX_THINGS)
    else {
        return Ok(None);
    };
    let states: usize = sizes.iter().map(|size| size + 1).product();
    if states < MIN_STATES {
        return Ok(None);
    }
    // A state's index has a digit for each class, which is how many of its things are held.
    let mut chances = vec![0.0; states];
    for (state, weight) in &*roller.attempt(0)? {
        let Some(held) = program.held(roller.states.get(*state)) else { return Ok(None) };
        let index = held.zip(&sizes).fold(0, |index, (held, size)| index * (size + 1) + held);
        chances[index] += weight.total();
    }
    let useful: f64 = chances[1..].iter().sum();
    // A wait that may be certain, or endless, is told by the shape of its chain.
    if chances[1..states - 1].iter().all(|&chance| chance == 0.0) {
        return Ok(None);
    }
    roller.budget.pay(1 << sizes.iter().sum::<usize>(), 60)?;
    let mut within = of_each_subset(&sizes, &chances, useful);
    zeta_transform(&mut within);
    within.pop();

    let length = |factor: u64| 44.0 / (1.0 - factor as f64 / FACTOR_ONE) + 1.0;
    let (longest, terms) = (within.iter().map(|&factor| length(factor)))
        .fold((0.0, 0.0), |(most, sum), length| (length.max(most), sum + length));
    if longest > MAX_LENGTH || terms > MAX_TERMS {
        return Ok(None);
    }
    roller.budget.pay(terms as usize, 2)?;
    let waiting = still_waiting(&within, longest as usize);
    let done = waiting.windows(2).map(|pair| (pair[0] - pair[1]).max(0) as f64 / SUM_ONE as f64);
    let needed = Series { first: 1, chances: done.collect() };
    Ok(Some((Thinned { useful: useful.min(1.0), needed }, states)))
}

/// The chance that a useful attempt gives just that subset, out of 2^64. They add up to exactly that.
fn of_each_subset(sizes: &[usize], chances: &[f64], useful: f64) -> Vec<u64> {
    let (mut indexes, mut stride) = (vec![0], 1);
    for &size in sizes.iter().rev() {
        for _ in 0..size {
            indexes.extend_from_within(..);
            let half = indexes.len() / 2;
            indexes[half..].iter_mut().for_each(|index| *index += stride);
        }
        stride *= size + 1;
    }
    let mut alike = vec![0.0; chances.len()];
    indexes.iter().for_each(|&index| alike[index] += 1.0);
    let share = |&index: &usize| (chances[index] / alike[index] / useful * FACTOR_ONE).round();
    let mut shares: Vec<u64> = indexes.iter().map(|index| share(index) as u64).collect();
    shares[0] = 0;
    let excess = shares.iter().fold(0, |sum, &share| share.wrapping_add(sum));
    let largest = shares.iter_mut().max().expect("there are subsets");
    *largest = largest.saturating_add_signed((excess as i64).wrapping_neg());
    shares
}

/// Gives each subset the sum of its own subsets.
fn zeta_transform(shares: &mut [u64]) {
    for bit in 0..shares.len().ilog2() {
        for pair in shares.chunks_mut(2 << bit) {
            let (without, with) = pair.split_at_mut(1 << bit);
            with.iter_mut().zip(without).for_each(|(sum, part)| *sum = sum.saturating_add(*part));
        }
    }
}

/// The share of players who lack something after each number of useful attempts. `within` has the
/// chance that one gives nothing outside a subset, for all but the whole set.
fn still_waiting(within: &[u64], length: usize) -> Vec<i64> {
    let mut waiting = vec![0_i64; length + 1];
    for (subset, &factor) in within.iter().enumerate() {
        let sign = if (within.len() - subset).count_ones() % 2 == 1 { 1 } else { -1 };
        let next = |&power: &u64| Some(((u128::from(power) * u128::from(factor)) >> 64) as u64);
        let powers = std::iter::successors(Some(SUM_ONE), next).take_while(|&power| power > 0);
        for (sum, power) in waiting.iter_mut().zip(powers) {
            *sum = sum.wrapping_add(sign * power as i64);
        }
    }
    waiting
}
