//! The walk over the syntax tree, from each node to its distribution.

mod bounds;
mod cases;
mod denominator;
mod die;
mod hands;
mod norm;
mod operators;
mod readings;
mod scalar;
mod scope;
mod select;
mod sum;
mod trials;
mod variable;

use num_bigint::BigUint;
use readings::Demand;
use scope::Frame;
use variable::{Evaluated, Variable};

use crate::base::budget::{Budget, additions};
use crate::dice::notation::{Expr, Faces, Kind, Member, Observed, Operator, Selection, Sign};
use crate::distribution::{Arithmetic, End};

/// A numerator and a denominator.
type Chance<'c> = (&'c BigUint, &'c BigUint);

pub(crate) struct Evaluator<'a> {
    pub arithmetic: Arithmetic<'a>,
    pub observed: Observed,
    /// One for each `let` whose body this is in, outermost first.
    frames: Vec<Frame>,
    /// How many of those this part of the walk is repeated for.
    loops: usize,
}

impl<'a> Evaluator<'a> {
    pub fn new(budget: &'a mut Budget, precision: Option<u64>) -> Self {
        Self {
            arithmetic: Arithmetic { budget, precision },
            observed: Observed::default(),
            frames: Vec::new(),
            loops: 0,
        }
    }
}

impl Evaluator<'_> {
    pub fn evaluate(&mut self, expr: &Expr) -> Evaluated {
        if self.frames.is_empty() { self.compute(expr) } else { self.evaluate_in_scope(expr) }
    }

    /// Each arm is one call: this recurses, and unoptimised, a frame holds every arm's temporaries.
    fn compute(&mut self, expr: &Expr) -> Evaluated {
        let roll = match &expr.kind {
            Kind::Number(number) => Ok(Variable::constant(*number)),
            Kind::Sum(_) | Kind::RollOver(_) | Kind::Dice(_) => self.add_to(None, Sign::Plus, expr),
            Kind::Fold(first, rest) => self.fold(first, rest),
            Kind::Abs(inner) => self.evaluate(inner).map(|roll| roll.abs()),
            Kind::Pool(members) => self.pool(members, None),
            Kind::Extreme(end, members) => self.pool(members, Some(*end)),
            Kind::OrderStat(member, rank) => self.ranked(member, *rank),
            Kind::Binom(member) => self.trials(member, None),
            Kind::Ladder(rungs, last) => self.ladder(rungs, last),
            Kind::Repeat(count, members) => {
                self.repeated(count, |evaluator| evaluator.pool(members, None))
            }
            Kind::Select(members, selection) => self.select(members, selection, expr.span),
            Kind::If(arms, otherwise) => self.choose(arms, otherwise),
            Kind::Let(binding) => self.mix_cases(binding, Demand::SUM, &Self::evaluate),
            Kind::Name(depth) => Ok(self.name(*depth)),
            Kind::PoolName(depth, _) => Ok(self.read(*depth, &Selection::SUM)),
        };
        self.finish(roll, expr)
    }

    /// Pays for the linear passes that each node makes over its result, and points any refusal at it.
    fn finish(&mut self, roll: Evaluated, expr: &Expr) -> Evaluated {
        let paid = roll.and_then(|roll| {
            self.arithmetic.budget.spend(additions(2 * roll.dist.len(), roll.dist.bits()))?;
            Ok(roll)
        });
        paid.map_err(|refusal| refusal.at(expr.span))
    }

    /// Does `work`, counting the memory of a result that waits for it. Whatever else `work` holds is
    /// let go at its end.
    fn holding<T>(&mut self, waiting: Option<&Variable>, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.arithmetic.budget.held_bytes;
        self.arithmetic.budget.held_bytes += waiting.map_or(0, |roll| roll.dist.bytes());
        let result = work(self);
        self.arithmetic.budget.held_bytes = before;
        result
    }

    /// Does `work` on `expr` with no rounding if that is closed, even within an open roll.
    fn exactly<T>(&mut self, expr: &Expr, work: impl FnOnce(&mut Self) -> T) -> T {
        let precision = self.arithmetic.precision;
        self.arithmetic.precision = precision.filter(|_| expr.is_open);
        let result = work(self);
        self.arithmetic.precision = precision;
        result
    }

    fn fold(&mut self, first: &Expr, rest: &[(Operator, Expr)]) -> Evaluated {
        let (mut roll, mut span) = (self.operand(first, rest[0].0, &rest[0].1)?, first.span);
        for (operator, next) in rest {
            let operand =
                self.holding(Some(&roll), |evaluator| evaluator.operand(next, *operator, first))?;
            roll = self.operate((&roll, span), *operator, (&operand, next.span))?;
            span = span.to(next.span);
        }
        Ok(roll)
    }

    fn ranked(&mut self, member: &Member, rank: u32) -> Evaluated {
        let roll = self.evaluate(&member.roll)?;
        let dist = self.arithmetic.order_statistic(&roll.dist, member.count, rank)?;
        Ok(Variable::new(dist, roll.bounds.among(member.count)))
    }

    /// The sum of as many rolls as `count` gives.
    fn repeated(&mut self, count: &Expr, roll: impl FnOnce(&mut Self) -> Evaluated) -> Evaluated {
        let roll = roll(self)?;
        let times = self.holding(Some(&roll), |evaluator| evaluator.evaluate(count))?;
        self.rolled_count(&roll, &times, count.span)
    }

    fn ladder(&mut self, rungs: &[Faces], last: &Expr) -> Evaluated {
        let last = self.evaluate(last)?;
        rungs.iter().try_rfold(last, |next, faces| self.rung(faces, &next))
    }

    /// The members' sum, or the one at an `end`.
    fn pool(&mut self, members: &[Member], end: Option<End>) -> Evaluated {
        let mut pool = None;
        for member in members {
            let roll =
                self.holding(pool.as_deref(), |evaluator| evaluator.evaluate(&member.roll))?;
            if member.count > 0 {
                pool = Some(self.join_pool(pool, &roll, member.count, end)?);
            }
        }
        Ok(pool.unwrap_or_else(|| Variable::constant(0)))
    }

    fn join_pool(
        &mut self,
        pool: Option<Box<Variable>>,
        roll: &Variable,
        count: u32,
        end: Option<End>,
    ) -> Evaluated {
        let Some(end) = end else {
            let sum = self.repeat_roll(roll, count)?;
            return self.add_roll(pool, Sign::Plus, sum);
        };
        let best = Variable::new(
            self.arithmetic.extreme_of(&roll.dist, count, end)?,
            roll.bounds.among(count),
        );
        match pool {
            Some(pool) => self.extreme_roll(&pool, end, &best),
            None => Ok(best),
        }
    }
}
