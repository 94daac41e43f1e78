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
mod taps;

use bounds::Bounds;
use budget::{Budget, additions};
use chain::Chain;
use dist::{Dist, mass};

use crate::notation::{End, Expr, Kind, Member, Refusal, Sign};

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

    fn negated(self) -> Self {
        Self { dist: self.dist.negated(), bounds: self.bounds.negated() }
    }
}

impl Engine<'_> {
    pub fn evaluate(&mut self, expr: &Expr) -> Result<Roll, Refusal> {
        self.add_to(None, Sign::Plus, expr)
    }

    /// Evaluates `expr`, counting the memory of a result that waits for it.
    fn evaluate_beside(&mut self, waiting: &Dist, expr: &Expr) -> Result<Roll, Refusal> {
        self.budget.held_bytes += waiting.bytes();
        let roll = self.evaluate(expr);
        self.budget.held_bytes -= waiting.bytes();
        roll
    }

    fn open_precision(&self) -> u64 {
        self.precision.expect("only an open roll holds an unlimited explosion")
    }

    /// Adds `expr` to a sum so far. Nested sums are flattened, so that each exploding die can be
    /// added by its recurrence, in time linear in the rows.
    fn add_to(&mut self, sum: Option<Roll>, sign: Sign, expr: &Expr) -> Result<Roll, Refusal> {
        let added = self.add_unlocated(sum, sign, expr).and_then(|roll| {
            // Pays for the linear passes that each node makes over its result.
            self.budget.spend(additions(2 * roll.dist.len(), roll.dist.bits()))?;
            Ok(roll)
        });
        added.map_err(|refusal| refusal.at(expr.span))
    }

    fn add_unlocated(
        &mut self,
        mut sum: Option<Roll>,
        sign: Sign,
        expr: &Expr,
    ) -> Result<Roll, Refusal> {
        let held = sum.as_ref().map_or(0, |sum| sum.dist.bytes());
        self.budget.held_bytes += held;
        let part = self.part(expr);
        self.budget.held_bytes -= held;
        match part? {
            Part::Terms(terms) => {
                for (inner, term) in terms {
                    let sign = if *inner == sign { Sign::Plus } else { Sign::Minus };
                    sum = Some(self.add_to(sum, sign, term)?);
                }
                Ok(sum.unwrap_or_else(zero))
            }
            Part::Chains(chain, count) => {
                let chain = if sign == Sign::Minus { chain.negated() } else { chain };
                let Roll { mut dist, bounds } = sum.unwrap_or_else(zero);
                for _ in 0..count {
                    dist = self.add_chain(dist, &chain)?;
                }
                Ok(Roll::new(dist, bounds.plus(chain.bounds().repeated(count))))
            }
            Part::Roll(roll) => {
                let roll = if sign == Sign::Minus { roll.negated() } else { roll };
                match sum {
                    Some(sum) => self.add_rolls(&sum, &roll),
                    None => Ok(roll),
                }
            }
        }
    }

    fn part<'e>(&mut self, expr: &'e Expr) -> Result<Part<'e>, Refusal> {
        Ok(Part::Roll(match &expr.kind {
            Kind::Sum(terms) => return Ok(Part::Terms(terms)),
            Kind::RollOver(count) => return Ok(Part::Chains(Chain::roll_over(*count), 1)),
            Kind::Dice(term) => match self.plain_chains(term)? {
                Some((chain, count)) => return Ok(Part::Chains(chain, count)),
                None => self.term(term)?,
            },
            Kind::Number(number) => Roll::exact(Dist::constant(*number)),
            Kind::Fold(first, rest) => {
                let (mut roll, mut span) = (self.evaluate(first)?, first.span);
                for (operator, next) in rest {
                    let operand = self.evaluate_beside(&roll.dist, next)?;
                    roll = self.operate((&roll, span), *operator, (&operand, next.span))?;
                    span = span.to(next.span);
                }
                roll
            }
            Kind::Abs(inner) => {
                let roll = self.evaluate(inner)?;
                Roll::new(roll.dist.mapped(i64::abs), roll.bounds.abs())
            }
            Kind::Pool(members) => self.pool(members, None)?,
            Kind::Extreme(end, members) => self.pool(members, Some(*end))?,
            Kind::OrderStat(member, rank) => {
                let roll = self.evaluate(&member.roll)?;
                let dist = self.order_statistic(&roll.dist, member.count, *rank)?;
                Roll::new(dist, roll.bounds.among(member.count))
            }
            Kind::Binom(member) => {
                let condition = self.evaluate(&member.roll)?;
                operators::require_condition(condition.bounds, member.roll.span, "binom")?;
                self.repeat_roll(&condition, member.count)?
            }
            Kind::Ladder(rungs, last) => {
                let mut roll = self.evaluate(last)?;
                for faces in rungs.iter().rev() {
                    roll = self.rung(faces, &roll)?;
                }
                roll
            }
        }))
    }

    /// The members' sum, or the one at an `end`.
    fn pool(&mut self, members: &[Member], end: Option<End>) -> Result<Roll, Refusal> {
        let mut pool: Option<Roll> = None;
        for &Member { count, ref roll } in members {
            let roll = match &pool {
                Some(pool) => self.evaluate_beside(&pool.dist, roll)?,
                None => self.evaluate(roll)?,
            };
            let roll = match end {
                _ if count == 0 => continue,
                Some(end) => {
                    Roll::new(self.extreme_of(&roll.dist, count, end)?, roll.bounds.among(count))
                }
                None => self.repeat_roll(&roll, count)?,
            };
            pool = Some(match (pool, end) {
                (Some(pool), Some(end)) => self.extreme_roll(&pool, end, &roll)?,
                (Some(pool), None) => self.add_rolls(&pool, &roll)?,
                (None, _) => roll,
            });
        }
        Ok(pool.unwrap_or_else(zero))
    }

    fn add_rolls(&mut self, a: &Roll, b: &Roll) -> Result<Roll, Refusal> {
        Ok(Roll::new(self.add(&a.dist, &b.dist)?, a.bounds.plus(b.bounds)))
    }

    fn repeat_roll(&mut self, roll: &Roll, count: u32) -> Result<Roll, Refusal> {
        Ok(Roll::new(self.repeat(&roll.dist, count)?, roll.bounds.repeated(count)))
    }
}

/// An expression, in the form that is cheapest to add to a sum.
enum Part<'e> {
    Terms(&'e [(Sign, Expr)]),
    Chains(Chain, u32),
    Roll(Roll),
}

fn zero() -> Roll {
    Roll::exact(Dist::constant(0))
}
