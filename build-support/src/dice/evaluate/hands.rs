//! A pool as independent rolls. A rolled count or a `let` in it gives several such hands.

use std::rc::Rc;

use num_bigint::BigUint;

use super::bounds::Bounds;
use super::die::require_count;
use super::readings::{Demand, Reading, contenders};
use super::{Chance, Evaluator, Variable};
use crate::base::budget::{Budget, additions, products, quotients};
use crate::base::ratio::Ratio;
use crate::diagnostic::Refusal;
use crate::dice::notation::{Expr, Kind, Let, Member, Selection, count_too_large};
use crate::distribution::Dist;

/// Copying or ranking a hand, for each group in it and for two more, in units of work.
const GROUP_WORK: u64 = 100;
const GROUP_BYTES: u64 = 16;

type Hands = Result<Vec<Hand>, Refusal>;

#[derive(Clone)]
pub(super) struct Hand {
    pub chance: Ratio,
    /// Each kind of roll, with how many there are.
    groups: Vec<(u32, Rc<Variable>)>,
    /// What named pools add that is kept for certain, and so is not among the groups.
    pub middle: Bounds,
}

impl Hand {
    fn of(groups: Vec<(u32, Rc<Variable>)>) -> Self {
        Self { chance: Ratio::one(), groups, middle: Bounds::between(0, 0) }
    }

    pub fn size(&self) -> u64 {
        self.groups.iter().map(|group| u64::from(group.0)).sum()
    }

    pub fn work(&self) -> u64 {
        GROUP_WORK * (self.groups.len() as u64 + 2)
    }

    /// Its groups, with like ones merged. A hand that has no weight needs none solved.
    pub fn weighed_groups(&self, budget: &mut Budget) -> Result<Vec<(u32, &Dist)>, Refusal> {
        static UNWEIGHED: Dist = Dist::EMPTY;
        if self.chance.is_zero() {
            return Ok(vec![(1, &UNWEIGHED)]);
        }
        let mut groups: Vec<(u32, &Dist)> = Vec::new();
        for (count, roll) in &self.groups {
            budget.spend(additions(roll.dist.len() + groups.len() as u64, roll.dist.bits()))?;
            match groups.iter_mut().find(|group| *group.1 == roll.dist) {
                Some(group) => group.0 = group.0.checked_add(*count).ok_or_else(count_too_large)?,
                None => groups.push((*count, &roll.dist)),
            }
        }
        Ok(groups)
    }

    /// The kth lowest roll is at least the kth lowest of their lows, and likewise for their highs.
    pub fn bounds(&self, Reading { ranks, successes }: &Reading) -> Bounds {
        let ends = |end: fn(Bounds) -> i64| {
            let mut ends: Vec<(i64, u64)> = self
                .groups
                .iter()
                .map(|(count, roll)| (end(roll.bounds), (*count).into()))
                .collect();
            ends.sort_unstable();
            ends.into_iter()
        };
        let (mut lows, mut highs) = (ends(|bounds| bounds.low), ends(|bounds| bounds.high));
        let each = self.groups.iter().map(|(count, roll)| roll.bounds.among(*count));
        let (any, mut sum) = (each.reduce(Bounds::either), Bounds::between(0, 0));
        let (mut low, mut high, mut rank) = (lows.next(), highs.next(), 0);
        while let (Some(any), Some((least, lows_left)), Some((most, highs_left))) = (any, low, high)
        {
            let run = lows_left.min(highs_left);
            let kept = ranks.end.min(rank + run).saturating_sub(ranks.start.max(rank));
            let one = any.narrowed(least, most);
            sum = sum.plus(
                successes.map_or(one, |successes| one.scored(successes)).repeated(kept as u32),
            );
            low = if run < lows_left { Some((least, lows_left - run)) } else { lows.next() };
            high = if run < highs_left { Some((most, highs_left - run)) } else { highs.next() };
            rank += run;
        }
        sum
    }
}

impl Evaluator<'_> {
    /// `selection` says which rolls of a named pool are needed.
    pub(super) fn hands(&mut self, members: &[Member], selection: &Selection) -> Hands {
        let mut hands = vec![Hand::of(Vec::new())];
        for member in members {
            let one = self.hands_of(&member.roll, selection)?;
            hands = self.with_copies(&hands, &one, member.count)?;
        }
        Ok(hands)
    }

    pub(super) fn hands_of(&mut self, expr: &Expr, selection: &Selection) -> Hands {
        match &expr.kind {
            Kind::Pool(members) => self.hands(members, selection),
            Kind::PoolName(depth, _) => self.named_hand(*depth, selection),
            Kind::Repeat(count, members) => self.rolled_hands(count, members, selection),
            Kind::Let(binding) if expr.is_pool() => self.hands_by_case(binding, selection),
            _ => self.evaluate(expr).map(|roll| {
                self.arithmetic.budget.held_bytes += roll.dist.bytes();
                vec![Hand::of(vec![(1, roll.into())])]
            }),
        }
    }

    fn named_hand(&mut self, depth: usize, selection: &Selection) -> Hands {
        let frame = &self.frames[depth];
        let readings = frame.readings.len() as u64;
        self.arithmetic.budget.spend(readings * (2 * GROUP_WORK + readings))?;
        let (singly, middle) = contenders(selection, frame.size);
        let roll = |rank| (1, Variable::within(frame.value(&Reading::at(rank))).into());
        let mut hand = Hand::of(singly.into_iter().flatten().map(roll).collect());
        hand.middle = middle.map_or(hand.middle, |middle| frame.value(&middle));
        Ok(vec![hand])
    }

    fn hands_by_case(&mut self, binding: &Let, selection: &Selection) -> Hands {
        let mut hands = Vec::new();
        self.each_case(binding, Demand::Among(*selection), &mut |evaluator, chance| {
            let case = evaluator.hands_of(&binding.body, selection)?;
            evaluator.extend_hands(&mut hands, chance, &case)
        })?;
        Ok(hands)
    }

    fn rolled_hands(&mut self, count: &Expr, members: &[Member], selection: &Selection) -> Hands {
        let times = self.exactly(count, |evaluator| evaluator.evaluate(count))?;
        require_count(times.bounds, count.span)?;
        let one = self.hands(members, selection)?;
        self.each_count(&times, &one)
    }

    fn each_count(&mut self, times: &Variable, one: &[Hand]) -> Hands {
        let (mut hands, zero) = (Vec::new(), BigUint::ZERO);
        let unweighed =
            times.gaps().into_iter().flat_map(|gap| gap.low..=gap.high).map(|total| (total, &zero));
        for (total, weight) in
            times.dist.outcomes.iter().map(|(total, weight)| (*total, weight)).chain(unweighed)
        {
            let count = u32::try_from(total).map_err(|_| count_too_large())?;
            let copies = self.with_copies(&[Hand::of(Vec::new())], one, count)?;
            self.extend_hands(&mut hands, (weight, &times.dist.denominator), &copies)?;
        }
        Ok(hands)
    }

    fn extend_hands(
        &mut self,
        hands: &mut Vec<Hand>,
        chance: Chance<'_>,
        case: &[Hand],
    ) -> Result<(), Refusal> {
        let chance =
            Hand { chance: Ratio::new(chance.0.clone(), chance.1.clone()), ..Hand::of(Vec::new()) };
        for hand in case {
            hands.push(self.joined(&chance, hand, 1)?);
            self.arithmetic.budget.admit(hands.len() as u64, 0)?;
        }
        Ok(())
    }

    /// Adds to each of `hands` every multiset of `count` draws from `choices`, by the multinomial theorem.
    fn with_copies(&mut self, hands: &[Hand], choices: &[Hand], count: u32) -> Hands {
        self.arithmetic.budget.spend(hands.iter().map(Hand::work).sum())?;
        let mut partial: Vec<(u32, Hand)> =
            hands.iter().map(|hand| (count, hand.clone())).collect();
        let mut full = Vec::new();
        for (index, choice) in choices.iter().enumerate() {
            self.arithmetic.budget.spend(GROUP_WORK * partial.len() as u64)?;
            let is_last = index + 1 == choices.len();
            for (left, hand) in std::mem::take(&mut partial) {
                let mut ways = BigUint::ONE;
                for here in if is_last { left } else { 0 }..=left {
                    let mut more = self.joined(&hand, choice, here)?;
                    self.arithmetic.budget.spend(
                        products(1, ways.bits(), more.chance.denominator.bits())
                            + quotients(1, ways.bits(), 0),
                    )?;
                    more.chance.numerator *= &ways;
                    ways = ways * (left - here) / (u64::from(here) + 1);
                    if here == left {
                        full.push(more)
                    } else {
                        partial.push((left - here, more))
                    }
                    self.arithmetic.budget.admit((full.len() + partial.len()) as u64, 0)?;
                }
            }
        }
        Ok(full)
    }

    /// `hand` and `count` copies of `other`.
    fn joined(&mut self, hand: &Hand, other: &Hand, count: u32) -> Result<Hand, Refusal> {
        let Ratio { numerator, denominator } = &other.chance;
        let copies = Ratio::new(
            self.arithmetic.power(numerator, count)?,
            self.arithmetic.power(denominator, count)?,
        );
        let bits = [&hand.chance, &copies].map(|chance| chance.denominator.bits());
        self.arithmetic.budget.spend(hand.work() + other.work() + products(2, bits[0], bits[1]))?;
        let mut groups = hand.groups.clone();
        for (each, roll) in other.groups.iter().filter(|_| count > 0) {
            groups.push((each.checked_mul(count).ok_or_else(count_too_large)?, Rc::clone(roll)));
        }
        self.arithmetic.budget.held_bytes +=
            GROUP_BYTES * groups.len() as u64 + (bits[0] + bits[1]) / 4;
        Ok(Hand {
            chance: hand.chance.times(&copies),
            groups,
            middle: hand.middle.plus(other.middle.repeated(count)),
        })
    }
}
