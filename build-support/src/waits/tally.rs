//! What attempts give of some wanted things, up to the moment that any of them has reached its count.

use std::collections::{BTreeMap, HashMap};
use std::marker::PhantomData;

use super::real::Real;
use super::series::Series;
use crate::base::budget::{Budget, Exceeded, admit};
use crate::odds::count::Counted;
use crate::odds::expectation::Algebra;

/// Finding or making one of a tally's series, in units of work.
const SERIES_WORK: u64 = 100;

/// A generating function, cut off at the counts. Its parts need not add up to 1.
#[derive(Clone)]
pub(super) struct Tally<R> {
    /// Nothing wanted.
    pub none: R,
    /// Something has reached its count.
    pub reached: R,
    /// All that is between: the sum of `series`.
    pub between: R,
    /// The key is the counts of the other items. The value is the distribution of the item with the largest goal.
    series: BTreeMap<u64, Series<R>>,
}

impl<R> Tally<R> {
    /// The numbers that would fill its memory.
    pub fn size(&self) -> u64 {
        self.series.values().map(|series| 8 + series.chances.len() as u64).sum()
    }
}

/// Where each wanted thing is in a tally.
#[derive(Clone, Copy)]
enum Axis {
    /// Along each series.
    Series,
    /// In the bits of a series' key from this one up, with its count.
    Key(u32, u64),
}

/// The arithmetic of tallies of the same things.
pub(super) struct Tallies<'w, R> {
    /// The thing that each wanted outcome counts as.
    things: &'w HashMap<usize, usize>,
    /// For each thing, unless it is left out.
    axes: Vec<Option<Axis>>,
    largest: u64,
    /// Adding `bias` to a key sets one of the `carries` if a count is reached.
    bias: u64,
    carries: u64,
    budget: &'w mut Budget,
    real: PhantomData<R>,
}

impl<'w, R: Real> Tallies<'w, R> {
    /// `counts` has each thing's, or 0 to leave it out.
    pub fn new(
        things: &'w HashMap<usize, usize>,
        counts: &[u64],
        budget: &'w mut Budget,
    ) -> Result<Self, Exceeded> {
        budget.pay(counts.len(), 4)?;
        let longest = (0..counts.len()).max_by_key(|&thing| counts[thing]).unwrap_or(0);
        let (mut shift, mut bias, mut carries, mut axes) = (0, 0, 0, Vec::new());
        for (thing, &count) in counts.iter().enumerate() {
            axes.push((count > 0).then_some(if thing == longest {
                Axis::Series
            } else {
                Axis::Key(shift, count)
            }));
            if count > 1 && thing != longest {
                let carry = count.next_power_of_two();
                if shift + carry.ilog2() >= 63 {
                    return Err(Exceeded::Memory);
                }
                (bias, carries) = (bias | (carry - count) << shift, carries | carry << shift);
                shift += carry.ilog2() + 1;
            }
        }
        Ok(Self {
            things,
            axes,
            largest: counts[longest],
            bias,
            carries,
            budget,
            real: PhantomData,
        })
    }

    /// The chance that an attempt gives anything wanted, and the number of such attempts until a count
    /// is reached. The chance must not be 0.
    pub fn passage(&mut self, once: &Tally<R>) -> Result<(R, Series<R>), Exceeded> {
        let (useful, mut step) = (once.reached + once.between, self.nothing(0.0));
        self.add_scaled(&mut step, once, R::from(1.0) / useful)?;
        step.none = R::ZERO;
        let (mut so_far, mut needed) = (step.clone(), Series { first: 1, chances: Vec::new() });
        loop {
            needed.chances.push(std::mem::replace(&mut so_far.reached, R::ZERO));
            if so_far.between.rounded() < R::NEGLIGIBLE {
                return Ok((useful / (useful + once.none), needed.trimmed()));
            }
            so_far = self.product(&so_far, &step)?;
        }
    }

    fn add_scaled(
        &mut self,
        sum: &mut Tally<R>,
        tally: &Tally<R>,
        scale: R,
    ) -> Result<(), Exceeded> {
        self.budget.pay(1, 4 + R::WORK)?;
        sum.none = sum.none + tally.none * scale;
        sum.reached = sum.reached + tally.reached * scale;
        self.add_between(sum, tally, scale)
    }

    fn add_between(
        &mut self,
        sum: &mut Tally<R>,
        tally: &Tally<R>,
        scale: R,
    ) -> Result<(), Exceeded> {
        if scale != R::ZERO {
            for (&key, series) in &tally.series {
                self.budget.pay(1, SERIES_WORK)?;
                sum.series.entry(key).or_insert(Series::EMPTY).add(series, scale, self.budget)?;
            }
            if !tally.series.is_empty() {
                sum.between = sum.between + tally.between * scale;
            }
        }
        Ok(())
    }
}

impl<R: Real> Algebra for Tallies<'_, R> {
    type Value = Tally<R>;

    fn nothing(&self, chance: f64) -> Tally<R> {
        Tally { none: chance.into(), reached: R::ZERO, between: R::ZERO, series: BTreeMap::new() }
    }

    fn counts(&self, item: usize) -> bool {
        self.things.contains_key(&item)
    }

    fn item(&mut self, item: usize, count: Counted<'_>) -> Result<Tally<R>, Exceeded> {
        self.budget.pay(3 + count.rows(), 10)?;
        let axis = self.axes[self.things[&item]];
        let goal = match axis {
            None => return Ok(self.nothing(1.0)),
            Some(Axis::Series) => self.largest,
            Some(Axis::Key(_, goal)) => goal,
        };
        admit::<R>(goal.min(u64::from(count.max()) + 1).saturating_sub(count.min().into()))?;
        let mut tally = self.nothing(count.none());
        for (count, chance) in
            count.each().map(|(count, chance)| (u64::from(count), R::from(chance)))
        {
            let (key, at) = match axis {
                _ if count >= goal => break,
                _ if count == 0 => continue,
                Some(Axis::Key(shift, _)) => (count << shift, 0),
                _ => (0, count),
            };
            self.budget.pay(1, if key == 0 { 20 } else { SERIES_WORK })?;
            tally.series.entry(key).or_insert(Series::EMPTY).span(at, at + 1)?[0] = chance;
            tally.between = tally.between + chance;
        }
        // The parts must add up to 1 in all their digits, as they do when this thing is left out.
        let (reached, short) = (count.at_least(goal), tally.none + tally.between);
        tally.reached = reached.into();
        let mut whole = self.nothing(0.0);
        self.add_scaled(&mut whole, &tally, R::from(1.0) / (short + tally.reached))?;
        Ok(whole)
    }

    fn product(&mut self, a: &Tally<R>, b: &Tally<R>) -> Result<Tally<R>, Exceeded> {
        self.budget.pay(1, 4)?;
        if b.none == R::from(1.0)
            && b.reached == R::ZERO
            && b.series.is_empty()
            && a.series.is_empty()
        {
            return Ok(a.clone());
        }
        self.budget.pay(2, R::WORK)?;
        let reached =
            a.reached * (b.none + b.between + b.reached) + (a.none + a.between) * b.reached;
        let mut both = Tally { none: a.none * b.none, reached, ..self.nothing(0.0) };
        self.add_between(&mut both, a, b.none)?;
        self.add_between(&mut both, b, a.none)?;
        self.budget.pay(a.series.len() * b.series.len(), SERIES_WORK)?;
        for ((a_key, ours), (b_key, theirs)) in
            a.series.iter().flat_map(|ours| b.series.iter().map(move |theirs| (ours, theirs)))
        {
            let (key, mut sum) = (a_key + b_key, ours.convolved(theirs, self.budget)?);
            let is_reached = (key + self.bias) & self.carries != 0;
            both.reached = both.reached + sum.cut(if is_reached { 0 } else { self.largest });
            if !sum.chances.is_empty() {
                both.between = both.between + sum.total();
                both.series.entry(key).or_insert(Series::EMPTY).add(
                    &sum,
                    R::from(1.0),
                    self.budget,
                )?;
            }
        }
        admit::<R>(both.size())?;
        Ok(both)
    }

    fn add(&mut self, sum: &mut Tally<R>, tally: &Tally<R>, chance: f64) -> Result<(), Exceeded> {
        self.add_scaled(sum, tally, chance.into())
    }

    fn spend(&mut self, count: usize, each: u64) -> Result<(), Exceeded> {
        self.budget.pay(count, each)
    }
}
