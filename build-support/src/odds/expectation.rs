//! Carries a generating function through a list: rows multiply, and a pick adds.
//!
//! With numbers it gives the chance of no item. A chain runs its distinct picks on sets of things.

use std::collections::hash_map::{Entry, HashMap};

use super::count::Counted;
use super::luck::{hit_and_miss, picks};
use super::race::{Moment, moments};
use crate::base::budget::Exceeded;
use crate::kinds::drops::{DropGroup, Gives, Row};

/// What is worked out of a roll.
pub(crate) trait Algebra {
    type Value: Clone;

    /// No item, with so much chance.
    fn nothing(&self, chance: f64) -> Self::Value;
    /// Whether `item` can make a difference. The answer never changes.
    fn counts(&self, item: usize) -> bool;
    fn item(&mut self, item: usize, count: Counted<'_>) -> Result<Self::Value, Exceeded>;
    /// Both, independently.
    fn product(&mut self, a: &Self::Value, b: &Self::Value) -> Result<Self::Value, Exceeded>;
    fn add(
        &mut self,
        sum: &mut Self::Value,
        value: &Self::Value,
        chance: f64,
    ) -> Result<(), Exceeded>;
    /// Pays for work on plain numbers.
    fn spend(&mut self, count: usize, each: u64) -> Result<(), Exceeded>;
}

/// At one moment of a race, by how many clocks have rung: `[with none ringing, with one ringing now]`.
type Rings<T> = Vec<[T; 2]>;
type Race = Vec<(Moment, Rings<f64>)>;

/// Gives the value of a list that is rolled, unless that makes no difference.
type Solved<'f, T> = &'f dyn Fn(usize) -> Option<T>;

pub(crate) struct Expectation<'g> {
    group: &'g DropGroup,
    luck: i32,
    /// By list and number of picks, the race among the items that do not count.
    bystanders: HashMap<(usize, usize), Race>,
}

impl<'g> Expectation<'g> {
    pub fn new(group: &'g DropGroup, luck: i32) -> Self {
        Self { group, luck, bystanders: HashMap::new() }
    }

    /// That of the list at `index`, given those of the lists that it rolls.
    pub fn of<A: Algebra>(
        &mut self,
        (index, level): (usize, u32),
        lists: Solved<'_, A::Value>,
        algebra: &mut A,
    ) -> Result<A::Value, Exceeded> {
        let (list, mut whole) = (&self.group.lists[index], algebra.nothing(1.0));
        algebra.spend(list.own.len() + list.weighted.len(), 20)?;
        for row in &list.own {
            let Some(dropped) = self.row(row, level, lists, algebra)? else { continue };
            algebra.spend(1, 1000)?;
            let (hit, miss) = hit_and_miss(row, self.luck);
            let mut either = algebra.nothing(miss);
            algebra.add(&mut either, &dropped, hit)?;
            whole = algebra.product(&whole, &either)?;
        }
        let picks = picks(&list.weighted, self.luck);
        let (mut picked, mut idle) =
            (algebra.nothing(0.0), if picks.is_empty() { 1.0 } else { 0.0 });
        for (row, chance) in picks {
            match self.row(row, level, lists, algebra)? {
                Some(value) => algebra.add(&mut picked, &value, chance)?,
                None => idle += chance,
            }
        }
        algebra.add(&mut picked, &algebra.nothing(1.0), idle)?;
        algebra.product(&whole, &picked)
    }

    /// That of a row when it drops, unless that makes no difference.
    pub fn row<A: Algebra>(
        &mut self,
        row: &Row,
        level: u32,
        lists: Solved<'_, A::Value>,
        algebra: &mut A,
    ) -> Result<Option<A::Value>, Exceeded> {
        let count = Counted::of(row.count, self.group);
        match row.gives {
            Gives::Item(item) if algebra.counts(item) => algebra.item(item, count).map(Some),
            Gives::Item(_) | Gives::Nothing => Ok(None),
            Gives::List(inner) => {
                lists(inner).map(|once| repeated(&once, count, algebra)).transpose()
            }
            Gives::Distinct(inner) => self.distinct(self.group.at(inner, level).0, count, algebra),
        }
    }

    pub fn distinct<A: Algebra>(
        &mut self,
        index: usize,
        count: Counted<'_>,
        algebra: &mut A,
    ) -> Result<Option<A::Value>, Exceeded> {
        let picks = picks(&self.group.lists[index].weighted, self.luck);
        algebra.spend(picks.len(), 20)?;
        let (mut runners, mut others) = (Vec::new(), Vec::new());
        for &(row, rate) in &picks {
            match self.row(row, 0, &|_| None, algebra)? {
                Some(value) => runners.push((value, rate)),
                None => others.push(rate),
            }
        }
        let most = picks.len().min(count.max() as usize);
        if runners.is_empty() || most == 0 {
            return Ok(None);
        }
        let race = match self.bystanders.entry((index, most)) {
            Entry::Occupied(race) => race.into_mut(),
            Entry::Vacant(race) => {
                let moments = moments(picks.iter().map(|&(_, rate)| rate), most);
                algebra.spend(moments.len() * (others.len() + 8), 40 + 4 * most as u64)?;
                race.insert(
                    moments
                        .into_iter()
                        .map(|moment| (moment, rings(&others, moment, most)))
                        .collect(),
                )
            }
        };
        // The picks stop when none is left.
        let mut stops = vec![0.0; most + 1];
        count.each().for_each(|(count, chance)| stops[most.min(count as usize)] += chance);
        let mut sum = algebra.nothing(stops[0]);
        for (moment, start) in race {
            let mut rings: Rings<A::Value> =
                start.iter().map(|pair| pair.map(|chance| algebra.nothing(chance))).collect();
            for (value, rate) in &runners {
                algebra.spend(1, 40)?;
                let clock = moment.clock(*rate);
                for rung in (0..most).rev() {
                    // What this clock adds to: itself ringing now, or having rung before.
                    let mut with = [algebra.nothing(0.0), algebra.nothing(0.0)];
                    algebra.add(&mut with[1], &rings[rung][0], clock.ringing)?;
                    for (part, with) in with.iter_mut().enumerate() {
                        if rung > 0 {
                            algebra.add(with, &rings[rung - 1][part], clock.rung)?;
                        }
                        *with = algebra.product(with, value)?;
                        algebra.add(with, &rings[rung][part], clock.silent)?;
                    }
                    rings[rung] = with;
                }
            }
            for ([_, last], &stop) in rings.iter().zip(&stops[1..]) {
                algebra.add(&mut sum, last, stop)?;
            }
        }
        Ok(Some(sum))
    }
}

/// Among clocks that give nothing, for fewer than `most` rings.
fn rings(rates: &[f64], moment: Moment, most: usize) -> Rings<f64> {
    let mut rings = vec![[0.0; 2]; most];
    rings[0][0] = 1.0;
    for clock in rates.iter().map(|&rate| moment.clock(rate)) {
        for rung in (0..most).rev() {
            let ([quiet, last], fewer) =
                (rings[rung], if rung > 0 { rings[rung - 1] } else { [0.0; 2] });
            rings[rung] = [
                quiet * clock.silent + fewer[0] * clock.rung,
                last * clock.silent + fewer[1] * clock.rung + quiet * clock.ringing,
            ];
        }
    }
    rings
}

/// The mean of `once` to the power of `count`.
fn repeated<A: Algebra>(
    once: &A::Value,
    count: Counted<'_>,
    algebra: &mut A,
) -> Result<A::Value, Exceeded> {
    let mut mean = algebra.nothing(0.0);
    match count {
        Counted::Range(1, 1) => return Ok(once.clone()),
        Counted::Range(low, high) => {
            // By doubling: the sum of the first powers, and the power after them.
            let width = high - low + 1;
            let (mut sum, mut next) = (algebra.nothing(1.0), once.clone());
            for bit in (0..width.ilog2()).rev() {
                let upper = algebra.product(&sum, &next)?;
                algebra.add(&mut sum, &upper, 1.0)?;
                next = algebra.product(&next, &next)?;
                if width >> bit & 1 == 1 {
                    algebra.add(&mut sum, &next, 1.0)?;
                    next = algebra.product(&next, once)?;
                }
            }
            let least = power(once, low, algebra)?;
            let all = algebra.product(&least, &sum)?;
            algebra.add(&mut mean, &all, 1.0 / f64::from(width))?;
        }
        Counted::Dice(_) => {
            let (mut done, mut so_far) = (0, algebra.nothing(1.0));
            for (count, chance) in count.each() {
                let more = power(once, count - done, algebra)?;
                (done, so_far) = (count, algebra.product(&so_far, &more)?);
                algebra.add(&mut mean, &so_far, chance)?;
            }
        }
    }
    Ok(mean)
}

fn power<A: Algebra>(
    base: &A::Value,
    exponent: u32,
    algebra: &mut A,
) -> Result<A::Value, Exceeded> {
    let Some(top) = exponent.checked_ilog2() else { return Ok(algebra.nothing(1.0)) };
    let mut power = base.clone();
    for bit in (0..top).rev() {
        power = algebra.product(&power, &power)?;
        if exponent >> bit & 1 == 1 {
            power = algebra.product(&power, base)?;
        }
    }
    Ok(power)
}
