//! Syntax tree to distribution. `docs/engine.md` explains the method.

mod bounds;
pub(crate) mod budget;
mod chain;
mod convolve;
mod die;
pub(crate) mod dist;
mod grain;
mod keep;
mod operators;
mod order;
mod repeat;
mod sum;
mod taps;

use bounds::Bounds;
use budget::{Budget, additions};
use dist::{Dist, mass};

use crate::notation::{End, Expr, Faces, Kind, Member, Operator, Refusal, Sign};

pub(crate) struct Engine<'a> {
    pub budget: &'a mut Budget,
    /// The bits to which an open roll's weights are rounded down. A closed roll has none.
    pub precision: Option<u64>,
}

pub(crate) struct Roll {
    pub dist: Dist,
    pub bounds: Bounds,
}

impl Roll {
    /// Tightens `bounds` when the distribution misses nothing.
    fn new(dist: Dist, bounds: Bounds) -> Self {
        if bounds.is_bounded() && mass(&dist.rows) == dist.whole {
            Self::exact(dist)
        } else {
            Self { dist, bounds }
        }
    }

    fn exact(dist: Dist) -> Self {
        let bounds = Bounds::of(&dist.rows);
        Self { dist, bounds }
    }

    fn zero() -> Self {
        Self::exact(Dist::constant(0))
    }

    fn abs(self) -> Self {
        Self::new(self.dist.mapped(i64::abs), self.bounds.abs())
    }

    fn negated(self) -> Self {
        Self { dist: self.dist.negated(), bounds: self.bounds.negated() }
    }
}

impl Engine<'_> {
    /// Each arm is one call: this recurses, and unoptimised, a frame holds every arm's temporaries.
    pub fn evaluate(&mut self, expr: &Expr) -> Result<Roll, Refusal> {
        let roll = match &expr.kind {
            Kind::Number(number) => Ok(Roll::exact(Dist::constant(*number))),
            Kind::Sum(_) | Kind::RollOver(_) | Kind::Dice(_) => self.add_to(None, Sign::Plus, expr),
            Kind::Fold(first, rest) => self.fold(first, rest),
            Kind::Abs(inner) => self.evaluate(inner).map(Roll::abs),
            Kind::Pool(members) => self.pool(members, None),
            Kind::Extreme(end, members) => self.pool(members, Some(*end)),
            Kind::OrderStat(member, rank) => self.ranked(member, *rank),
            Kind::Binom(member) => self.trials(member),
            Kind::Ladder(rungs, last) => self.ladder(rungs, last),
        };
        self.finish(roll, expr)
    }

    /// Pays for the linear passes that each node makes over its result, and places any refusal.
    fn finish(&mut self, roll: Result<Roll, Refusal>, expr: &Expr) -> Result<Roll, Refusal> {
        let paid = roll.and_then(|roll| {
            self.budget.spend(additions(2 * roll.dist.len(), roll.dist.bits()))?;
            Ok(roll)
        });
        paid.map_err(|refusal| refusal.at(expr.span))
    }

    /// Does `work`, counting the memory of a result that waits for it.
    fn beside<T>(&mut self, waiting: Option<&Roll>, work: impl FnOnce(&mut Self) -> T) -> T {
        let bytes = waiting.map_or(0, |roll| roll.dist.bytes());
        self.budget.held_bytes += bytes;
        let result = work(self);
        self.budget.held_bytes -= bytes;
        result
    }

    fn open_precision(&self) -> u64 {
        self.precision.expect("only an open roll holds an unlimited explosion")
    }

    fn fold(&mut self, first: &Expr, rest: &[(Operator, Expr)]) -> Result<Roll, Refusal> {
        let (mut roll, mut span) = (self.evaluate(first)?, first.span);
        for (operator, next) in rest {
            let operand = self.beside(Some(&roll), |engine| engine.evaluate(next))?;
            roll = self.operate((&roll, span), *operator, (&operand, next.span))?;
            span = span.to(next.span);
        }
        Ok(roll)
    }

    fn ranked(&mut self, member: &Member, rank: u32) -> Result<Roll, Refusal> {
        let roll = self.evaluate(&member.roll)?;
        let dist = self.order_statistic(&roll.dist, member.count, rank)?;
        Ok(Roll::new(dist, roll.bounds.among(member.count)))
    }

    fn trials(&mut self, member: &Member) -> Result<Roll, Refusal> {
        let condition = self.evaluate(&member.roll)?;
        operators::require_condition(condition.bounds, member.roll.span, "binom")?;
        self.repeat_roll(&condition, member.count)
    }

    fn ladder(&mut self, rungs: &[Faces], last: &Expr) -> Result<Roll, Refusal> {
        let last = self.evaluate(last)?;
        rungs.iter().try_rfold(last, |next, faces| self.rung(faces, &next))
    }

    /// The members' sum, or the one at an `end`.
    fn pool(&mut self, members: &[Member], end: Option<End>) -> Result<Roll, Refusal> {
        let mut pool = None;
        for member in members {
            let roll = self.beside(pool.as_ref(), |engine| engine.evaluate(&member.roll))?;
            if member.count > 0 {
                pool = Some(self.join_pool(pool, &roll, member.count, end)?);
            }
        }
        Ok(pool.unwrap_or_else(Roll::zero))
    }

    fn join_pool(
        &mut self,
        pool: Option<Roll>,
        roll: &Roll,
        count: u32,
        end: Option<End>,
    ) -> Result<Roll, Refusal> {
        let Some(end) = end else {
            let sum = self.repeat_roll(roll, count)?;
            return self.add_roll(pool, Sign::Plus, sum);
        };
        let best = Roll::new(self.extreme_of(&roll.dist, count, end)?, roll.bounds.among(count));
        match pool {
            Some(pool) => self.extreme_roll(&pool, end, &best),
            None => Ok(best),
        }
    }

    fn repeat_roll(&mut self, roll: &Roll, count: u32) -> Result<Roll, Refusal> {
        Ok(Roll::new(self.repeat(&roll.dist, count)?, roll.bounds.repeated(count)))
    }
}
