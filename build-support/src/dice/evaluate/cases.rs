//! `let` and `if`, which split a roll into cases.
//!
//! An open roll has totals too rare to have a weight. Each stretch of them is a case too, with no
//! weight and only bounds for its value, so that the guards and the moments still cover it.

use num_bigint::BigUint;

use super::bounds::Bounds;
use super::hands::Hand;
use super::operators::require_condition;
use super::readings::{Demand, demands, statistics};
use super::{Chance, Evaluated, Evaluator, Variable};
use crate::base::budget::products;
use crate::base::ratio::Ratio;
use crate::diagnostic::Refusal;
use crate::dice::notation::{Expr, Let, Selection};
use crate::distribution::{Joint, Mixture};

/// Setting up one case, in units of work, and each value of a pool in it.
const CASE_WORK: u64 = 60;
const VALUE_WORK: u64 = 25;

pub(super) type Visit<'v, 'a> =
    dyn FnMut(&mut Evaluator<'a>, Chance<'_>) -> Result<(), Refusal> + 'v;

/// The cases so far.
pub(super) struct Cases {
    mixture: Mixture,
    hull: Option<Bounds>,
    count: u64,
}

impl Cases {
    /// Boxed, to keep the frames of the walk small.
    pub fn new() -> Box<Self> {
        Box::new(Self { mixture: Mixture::new(), hull: None, count: 0 })
    }
}

impl<'a> Evaluator<'a> {
    pub(super) fn add_case(
        &mut self,
        cases: &mut Cases,
        chance: Chance<'_>,
        roll: &Variable,
    ) -> Result<(), Refusal> {
        cases.hull = Some(cases.hull.map_or(roll.bounds, |hull| hull.hull(roll.bounds)));
        cases.count += 1;
        self.arithmetic.mix(&mut cases.mixture, chance, &roll.dist)
    }

    pub(super) fn join_cases(&mut self, cases: Cases) -> Evaluated {
        let bounds = cases.hull.expect("every roll has a case").of_cases(cases.count);
        Ok(Variable::new(self.arithmetic.mixed(cases.mixture)?, bounds))
    }

    pub(super) fn choose(&mut self, arms: &[(Expr, Expr)], otherwise: &Expr) -> Evaluated {
        let (mut cases, mut reach) = (Cases::new(), Ratio::one());
        let mut last = otherwise;
        for (index, (condition, value)) in arms.iter().enumerate() {
            let holds = self.evaluate(condition)?;
            require_condition(holds.bounds, condition.span, "if")?;
            self.observed.of(condition).is_taken |= holds.bounds.high == 1;
            if holds.bounds.low == 1 {
                self.pass_over(&arms[index + 1..], otherwise);
                last = value;
                break;
            } else if holds.bounds.high == 1 {
                let value = self.evaluate(value)?;
                self.add_branch(&mut cases, &mut reach, &holds, &value)?;
            }
        }
        let last = self.evaluate(last)?;
        if cases.count == 0 {
            return Ok(last);
        }
        self.add_case(&mut cases, (&reach.numerator, &reach.denominator), &last)?;
        self.join_cases(*cases)
    }

    /// Adds `value` for when the condition holds, and leaves in `reach` the chance that it does not.
    fn add_branch(
        &mut self,
        cases: &mut Cases,
        reach: &mut Ratio,
        condition: &Variable,
        value: &Variable,
    ) -> Result<(), Refusal> {
        let dist = &condition.dist;
        self.arithmetic.budget.spend(products(4, reach.denominator.bits(), dist.bits()))?;
        let [fails, holds] = [0, 1].map(|total| {
            let outcome = dist.outcomes.iter().find(|outcome| outcome.0 == total);
            outcome.map_or(BigUint::ZERO, |outcome| &outcome.1 * &reach.numerator)
        });
        *reach = Ratio::new(fails, &reach.denominator * &dist.denominator);
        self.add_case(cases, (&holds, &reach.denominator), value)
    }

    /// What `result` makes of the body, over all the cases.
    pub(super) fn mix_cases(
        &mut self,
        binding: &Let,
        of_body: Demand,
        result: &dyn Fn(&mut Self, &Expr) -> Evaluated,
    ) -> Evaluated {
        let (mut cases, held) = (Cases::new(), self.arithmetic.budget.held_bytes);
        self.each_case(binding, of_body, &mut |evaluator, chance| {
            let roll = result(evaluator, &binding.body)?;
            evaluator.add_case(&mut cases, chance, &roll)
        })?;
        self.join_cases(*cases).inspect(|_| self.arithmetic.budget.held_bytes = held)
    }

    /// Calls `visit` with the name bound to each of its cases in turn.
    pub(super) fn each_case(
        &mut self,
        binding: &Let,
        of_body: Demand,
        visit: &mut Visit<'_, 'a>,
    ) -> Result<(), Refusal> {
        let value = &binding.value;
        if value.is_pool() {
            return self.each_case_of_pool(binding, of_body, visit);
        }
        let roll = self.exactly(value, |evaluator| evaluator.evaluate(value))?;
        self.arithmetic.budget.held_bytes += roll.dist.bytes();
        let visited = self.in_frame(|evaluator| evaluator.each_total(&roll, visit));
        self.arithmetic.budget.held_bytes -= roll.dist.bytes();
        visited
    }

    fn each_total(&mut self, roll: &Variable, visit: &mut Visit<'_, 'a>) -> Result<(), Refusal> {
        self.arithmetic.budget.spend(2 * CASE_WORK * roll.dist.len())?;
        // The gaps go first, since they are the likeliest to be refused.
        for gap in roll.gaps().into_iter().rev() {
            self.bind([gap]);
            visit(self, (&BigUint::ZERO, &BigUint::ONE))?;
        }
        for (total, weight) in &roll.dist.outcomes {
            self.bind([Bounds::between(*total, *total)]);
            visit(self, (weight, &roll.dist.denominator))?;
        }
        Ok(())
    }

    fn bind(&mut self, values: impl IntoIterator<Item = Bounds>) {
        let frame = self.frames.last_mut().expect("a `let` has made a frame");
        frame.values.clear();
        frame.values.extend(values);
    }

    fn each_case_of_pool(
        &mut self,
        Let { depth, value, body }: &Let,
        of_body: Demand,
        visit: &mut Visit<'_, 'a>,
    ) -> Result<(), Refusal> {
        let hands = self.exactly(value, |evaluator| evaluator.hands_of(value, &Selection::SUM))?;
        let demands = demands(body, of_body, *depth, self.arithmetic.budget)?;
        self.in_frame(|evaluator| {
            hands.iter().try_for_each(|hand| {
                let joint =
                    evaluator.exactly(value, |evaluator| evaluator.track(hand, &demands))?;
                evaluator.arithmetic.budget.held_bytes += joint.dist.bytes();
                evaluator.each_state(hand, &joint, visit)?;
                evaluator.arithmetic.budget.held_bytes -= joint.dist.bytes();
                Ok(())
            })
        })
    }

    /// Solves what the body asks of a hand, and binds each reading to all that it can be.
    fn track(&mut self, hand: &Hand, demands: &[Demand]) -> Result<Box<Joint>, Refusal> {
        let readings = Demand::readings(demands, hand.size(), self.arithmetic.budget)?;
        self.arithmetic.budget.spend(hand.work() * readings.len() as u64)?;
        let groups = hand.weighed_groups(self.arithmetic.budget)?;
        let joint = self.arithmetic.joint(&groups, &statistics(&readings))?;
        self.bind(readings.iter().map(|reading| hand.bounds(reading).named()));
        let frame = self.frames.last_mut().expect("a `let` has made a frame");
        (frame.readings, frame.size) = (readings, hand.size());
        Ok(Box::new(joint))
    }

    fn each_state(
        &mut self,
        hand: &Hand,
        joint: &Joint,
        visit: &mut Visit<'_, 'a>,
    ) -> Result<(), Refusal> {
        let (Ratio { numerator, denominator }, dist) = (&hand.chance, &joint.dist);
        let values = self.frames.last().map_or(0, |frame| frame.values.len() as u64);
        let each = CASE_WORK + VALUE_WORK * values + products(1, denominator.bits(), dist.bits());
        self.arithmetic.budget.spend(each.saturating_mul(dist.len() + 1))?;
        if !dist.is_complete() {
            visit(self, (&BigUint::ZERO, &BigUint::ONE))?;
        }
        let denominator = denominator * &dist.denominator;
        for (packed, weight) in &dist.outcomes {
            self.bind(joint.unpack(*packed).map(|value| Bounds::between(value, value)));
            visit(self, (&(numerator * weight), &denominator))?;
        }
        Ok(())
    }
}
