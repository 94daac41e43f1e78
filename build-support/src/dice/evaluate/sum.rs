//! Sums and differences. Nested ones are flattened, so that each exploding die can be added by its
//! recurrence, in time linear in the outcomes.

use super::bounds::Bounds;
use super::{Evaluated, Evaluator, Variable};
use crate::dice::notation::{Condition, Count, Explosion, Expr, Kind, Sign, Term};
use crate::distribution::{GeometricSum, Power};

/// Up to this many exploding dice are added one by one. For more, squaring is cheaper.
const MAX_ADDED_SINGLY: u32 = 64;
/// What is worth remembering for Miller's recurrence. Anything less is convolved cheaply enough.
const MIN_LARGE_POOL: u32 = 32;
const MAX_SMALL_ROWS: u64 = 32;
const MAX_POWERS: usize = 8;

impl Evaluator<'_> {
    /// Adds `expr` to a sum so far.
    pub(super) fn add_to(
        &mut self,
        sum: Option<Box<Variable>>,
        sign: Sign,
        expr: &Expr,
    ) -> Evaluated {
        match &expr.kind {
            _ if self.is_hoisted(expr) => self.add_other(sum, sign, expr),
            Kind::Sum(terms) => self.add_all(sum, sign, terms),
            Kind::RollOver(count) => {
                self.add_exploding(sum, sign, GeometricSum::roll_over(*count), 1)
            }
            Kind::Dice(term) => self.add_term(sum, sign, term),
            _ => self.add_other(sum, sign, expr),
        }
    }

    fn add_other(&mut self, sum: Option<Box<Variable>>, sign: Sign, expr: &Expr) -> Evaluated {
        let roll = self.holding(sum.as_deref(), |evaluator| evaluator.evaluate(expr))?;
        self.add_roll(sum, sign, roll)
    }

    fn add_all(
        &mut self,
        mut sum: Option<Box<Variable>>,
        sign: Sign,
        terms: &[(Sign, Expr)],
    ) -> Evaluated {
        for (inner, term) in terms {
            let added =
                self.add_to(sum, if *inner == sign { Sign::Plus } else { Sign::Minus }, term);
            sum = Some(self.finish(added, term)?);
        }
        Ok(sum.unwrap_or_else(|| Variable::constant(0)))
    }

    fn add_term(&mut self, sum: Option<Box<Variable>>, sign: Sign, term: &Term) -> Evaluated {
        if let Some((count, on)) = singly_added(term) {
            let explosion = self.explosion(term, on)?;
            return self.add_exploding(sum, sign, explosion, count);
        }
        let roll = self.holding(sum.as_deref(), |evaluator| evaluator.term(term))?;
        self.add_roll(sum, sign, roll)
    }

    fn add_exploding(
        &mut self,
        sum: Option<Box<Variable>>,
        sign: Sign,
        explosion: GeometricSum,
        count: u32,
    ) -> Evaluated {
        let explosion = if sign == Sign::Minus { explosion.negated() } else { explosion };
        let Variable { mut dist, bounds, .. } = *sum.unwrap_or_else(|| Variable::constant(0));
        for _ in 0..count {
            dist = self.arithmetic.add_geometric(dist, &explosion)?;
        }
        Ok(Variable::new(dist, bounds.plus(Bounds::of_explosion(&explosion).repeated(count))))
    }

    pub(super) fn add_roll(
        &mut self,
        sum: Option<Box<Variable>>,
        sign: Sign,
        roll: Box<Variable>,
    ) -> Evaluated {
        let roll = if sign == Sign::Minus { roll.negated() } else { roll };
        let Some(sum) = sum else { return Ok(roll) };
        let powers = if self.arithmetic.precision.is_none() {
            powers_of_sum(&sum, &roll)
        } else {
            Vec::new()
        };
        let by_recurrence = if sum.powers.is_empty() || roll.powers.is_empty() || powers.is_empty()
        {
            None
        } else {
            self.arithmetic.add_powers(&sum.dist, &roll.dist, &powers)?
        };
        let dist = by_recurrence.map_or_else(|| self.arithmetic.add(&sum.dist, &roll.dist), Ok)?;
        let mut total = Variable::new(dist, sum.bounds.plus(roll.bounds));
        total.powers = powers;
        Ok(total)
    }

    pub(super) fn repeat_roll(&mut self, roll: &Variable, count: u32) -> Evaluated {
        let mut sum =
            Variable::new(self.arithmetic.repeat(&roll.dist, count)?, roll.bounds.repeated(count));
        if self.arithmetic.precision.is_none() && count >= MIN_LARGE_POOL && roll.dist.len() > 1 {
            sum.powers.push((count, roll.dist.clone()));
        }
        Ok(sum)
    }
}

/// Empty unless one side has a large pool, and the rest is known or small.
fn powers_of_sum(a: &Variable, b: &Variable) -> Vec<Power> {
    let is_known = |roll: &Variable| {
        !roll.powers.is_empty() || (1..=MAX_SMALL_ROWS).contains(&roll.dist.len())
    };
    let mut powers: Vec<Power> = Vec::new();
    if (1..MAX_POWERS).contains(&(a.powers.len() + b.powers.len())) && is_known(a) && is_known(b) {
        for roll in [a, b] {
            if roll.powers.is_empty() {
                powers.push((1, roll.dist.clone()));
            }
            for (count, die) in &roll.powers {
                // The limit on rows keeps the counts far from overflow.
                match powers.iter_mut().find(|power| power.1 == *die) {
                    Some(power) => power.0 += count,
                    None => powers.push((*count, die.clone())),
                }
            }
        }
    }
    powers
}

/// The count and the exploding faces of a term that is nothing but a few like exploding dice.
fn singly_added(term: &Term) -> Option<(u32, Condition)> {
    let (&Count::Fixed(count @ ..=MAX_ADDED_SINGLY), Some(explode), None, None) =
        (&term.count, term.explode, term.reroll, term.keep)
    else {
        return None;
    };
    let is_geometric = explode.style == Explosion::ExtraDice
        || (explode.style == Explosion::Compound && term.successes.is_none());
    is_geometric.then_some((count, explode.on))
}
