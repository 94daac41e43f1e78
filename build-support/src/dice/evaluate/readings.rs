//! What the body of a `let` asks of a named pool. Only that is tracked.

use std::ops::Range;

use crate::base::budget::Budget;
use crate::diagnostic::Refusal;
use crate::dice::notation::{Expr, Keep, Kind, Selection, Successes, sole_name};
use crate::distribution::Statistic;

/// Looking at one node, or at one reading, in units of work.
const SCAN_WORK: u64 = 60;

/// The sum, or the count of successes, of the rolls at some ranks, from 0 for the lowest.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Reading {
    pub ranks: Range<u64>,
    pub successes: Option<Successes>,
}

impl Reading {
    pub fn of(selection: &Selection, size: u64) -> Self {
        Self { ranks: selection.ranks(size), successes: selection.successes }
    }

    pub fn at(rank: u64) -> Self {
        Self { ranks: rank..rank + 1, successes: None }
    }

    pub fn statistic(&self) -> Statistic<'static> {
        let successes = self.successes;
        let score = move |value| successes.map_or(value, |successes| successes.score(value));
        Statistic { ranks: self.ranks.clone(), score: Box::new(score) }
    }
}

pub(super) fn statistics(readings: &[Reading]) -> Vec<Statistic<'static>> {
    readings.iter().map(Reading::statistic).collect()
}

/// For a pool that is part of a larger one: the ranks whose fate turns on the other rolls, and the
/// middle, which is kept whatever they are. With no keep, every roll is wanted by itself.
pub(super) fn contenders(selection: &Selection, size: u64) -> ([Range<u64>; 2], Option<Reading>) {
    let kept = selection.ranks(size);
    match selection.keep {
        Some(Keep::Drop { .. }) if !kept.is_empty() => {
            ([0..kept.start, kept.end..size], Some(Reading::of(selection, size)))
        }
        Some(Keep::Best(..)) => ([kept, 0..0], None),
        _ => ([0..size, 0..0], None),
    }
}

#[derive(Clone, Copy)]
pub(super) enum Demand {
    /// A selection from the pool alone, or one that looks at no other roll.
    Alone(Selection),
    /// A selection from a larger pool.
    Among(Selection),
}

impl Demand {
    pub const SUM: Self = Self::Alone(Selection::SUM);

    /// Each just once.
    pub fn readings(
        demands: &[Self],
        size: u64,
        budget: &mut Budget,
    ) -> Result<Vec<Reading>, Refusal> {
        let mut readings = Vec::new();
        for demand in demands {
            let (singly, together) = match demand {
                Self::Alone(selection) => ([0..0, 0..0], Some(Reading::of(selection, size))),
                Self::Among(selection) => contenders(selection, size),
            };
            for reading in singly.into_iter().flatten().map(Reading::at).chain(together) {
                // A pool with many readings is also slow to look them up in.
                budget.spend(SCAN_WORK * (readings.len() as u64 + 1))?;
                if !readings.contains(&reading) {
                    readings.push(reading);
                }
            }
        }
        Ok(readings)
    }
}

/// `of_body` is what is asked of the body itself, if that is a pool.
pub(super) fn demands(
    body: &Expr,
    of_body: Demand,
    depth: usize,
    budget: &mut Budget,
) -> Result<Vec<Demand>, Refusal> {
    let (mut demands, mut stack) = (Vec::new(), vec![(body, of_body)]);
    while let Some((expr, demand)) = stack.pop() {
        budget.spend(SCAN_WORK)?;
        if expr.names >> depth & 1 == 0 {
            continue;
        }
        // What is asked of a pool is asked of the pools within it.
        let mut inherited = demand;
        match &expr.kind {
            Kind::PoolName(..) => demands.push(demand),
            Kind::Pool(_) | Kind::Repeat(..) | Kind::Let(_) => {}
            Kind::Select(members, selection) => {
                let is_alone = selection.keep.is_none() || sole_name(members).is_some();
                inherited =
                    if is_alone { Demand::Alone(**selection) } else { Demand::Among(**selection) };
            }
            _ => inherited = Demand::SUM,
        }
        stack.extend(expr.kind.children().into_iter().enumerate().map(|(index, child)| {
            let demand = match &expr.kind {
                _ if !child.is_pool() => Demand::SUM,
                Kind::Repeat(..) if index == 0 => Demand::SUM,
                Kind::Let(_) if index == 0 => Demand::Among(Selection::SUM),
                _ => inherited,
            };
            (child, demand)
        }));
    }
    Ok(demands)
}
