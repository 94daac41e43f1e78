//! Common denominators of an open roll's true chances.
//!
//! When explosions only add, a low total is settled within a known number of faces, so its chance is
//! a multiple of 1/D for a known D. An estimate within 1/D then gives the exact fraction.

use num_bigint::BigUint;

use super::Evaluator;
use super::bounds::{Bounds, INFINITY};
use super::die::{extra_value_of, split};
use crate::diagnostic::Refusal;
use crate::dice::notation::{Condition, Count, Expr, Faces, Kind, Member, Operator, Sign, Term};
use crate::distribution::GeometricSum;

type Denominator = Result<BigUint, Refusal>;

fn no_fractions<T>() -> Result<T, Refusal> {
    Err(Refusal::new(
        "it covers rolls without unlimited explosions, and sums of exploding dice, alone or compared with constants, outside `let`, `if` and modified pools",
        "",
    ))
}

impl Evaluator<'_> {
    /// A common denominator of the chances of the totals up to `ceiling`.
    pub fn common_denominator(&mut self, expr: &Expr, ceiling: i64) -> Denominator {
        self.denominator_of(expr, ceiling).map_err(|refusal| refusal.at(expr.span))
    }

    /// Each arm is one call, as in `compute`.
    fn denominator_of(&mut self, expr: &Expr, ceiling: i64) -> Denominator {
        if !expr.is_open {
            return self.exactly(expr, |evaluator| {
                evaluator.evaluate(expr).map(|roll| roll.dist.denominator)
            });
        }
        let (ceiling, headroom) = self.headroom(expr, ceiling)?;
        match &expr.kind {
            Kind::RollOver(count) => self.roll_over_denominator(*count, headroom),
            Kind::Dice(term) => self.term_denominator(term, headroom),
            Kind::Sum(terms) => self.sum_denominator(terms, headroom),
            Kind::Pool(members) => self.pool_denominator(members, None, headroom),
            Kind::Extreme(_, members) => self.pool_denominator(members, Some(ceiling), headroom),
            Kind::OrderStat(member, _) | Kind::Binom(member) => {
                self.member_denominator(member, ceiling.max(1))
            }
            Kind::Abs(inner) => self.common_denominator(inner, ceiling),
            Kind::Ladder(rungs, last) => self.ladder_denominator(rungs, last, ceiling),
            Kind::Fold(first, rest) => self.fold_denominator(first, rest, ceiling),
            _ => no_fractions(),
        }
    }

    /// The highest total that matters, and how far that is above the lowest.
    fn headroom(&mut self, expr: &Expr, ceiling: i64) -> Result<(i64, i64), Refusal> {
        let bounds = self.bounds_of(expr)?;
        let ceiling = ceiling.min(bounds.high);
        if bounds.low == -INFINITY || ceiling == INFINITY {
            return no_fractions();
        }
        Ok((ceiling, (ceiling - bounds.low).max(0)))
    }

    fn roll_over_denominator(&mut self, count: u32, headroom: i64) -> Denominator {
        self.explosion_denominator(&GeometricSum::roll_over(count), 1, headroom)
    }

    fn sum_denominator(&mut self, terms: &[(Sign, Expr)], headroom: i64) -> Denominator {
        let mut denominator = BigUint::ONE;
        for (sign, term) in terms {
            let low = self.bounds_of(term)?.low;
            denominator *= self.common_denominator(
                term,
                if *sign == Sign::Plus { low + headroom } else { INFINITY },
            )?;
        }
        Ok(denominator)
    }

    /// Each member goes up to `ceiling` or, in a sum, by `headroom`.
    fn pool_denominator(
        &mut self,
        members: &[Member],
        ceiling: Option<i64>,
        headroom: i64,
    ) -> Denominator {
        let mut denominator = BigUint::ONE;
        for member in members {
            let ceiling = match ceiling {
                Some(ceiling) => ceiling,
                None => self.bounds_of(&member.roll)?.low + headroom,
            };
            denominator *= self.member_denominator(member, ceiling)?;
        }
        Ok(denominator)
    }

    fn ladder_denominator(&mut self, rungs: &[Faces], last: &Expr, ceiling: i64) -> Denominator {
        let climbed: i64 = rungs.iter().map(Faces::top).sum();
        let last = self.common_denominator(last, ceiling - climbed)?;
        Ok(rungs.iter().fold(last, |denominator, faces| denominator * faces.weight()))
    }

    fn fold_denominator(
        &mut self,
        first: &Expr,
        rest: &[(Operator, Expr)],
        ceiling: i64,
    ) -> Denominator {
        let ceiling = self.operands_ceiling(first, rest, ceiling)?;
        let mut denominator = self.common_denominator(first, ceiling)?;
        for (_, operand) in rest {
            denominator *= self.common_denominator(operand, ceiling)?;
        }
        Ok(denominator)
    }

    fn operands_ceiling(
        &mut self,
        first: &Expr,
        rest: &[(Operator, Expr)],
        ceiling: i64,
    ) -> Result<i64, Refusal> {
        let mut operands = vec![self.bounds_of(first)?];
        for (_, next) in rest {
            operands.push(self.bounds_of(next)?);
        }
        let is_rising_product = rest.iter().all(|(operator, _)| *operator == Operator::Times)
            && operands.iter().all(|bounds| bounds.low > 0);
        Ok(match rest[0].0 {
            // Once one side is past the other's highest total, the answer is settled.
            Operator::Compare(_) => operands[0].high.min(operands[1].high),
            _ if is_rising_product => ceiling,
            _ => INFINITY,
        })
    }

    fn term_denominator(&mut self, term: &Term, headroom: i64) -> Denominator {
        let (&Count::Fixed(count), Some(explode)) = (&term.count, term.explode) else {
            return no_fractions();
        };
        let faces = self.faces(&term.faces)?;
        let explosion = split(faces, explode.on, |face| extra_value_of(term, face));
        let (together, headroom) = match term.successes {
            Some(successes) if !term.adds_dice() => {
                let lowest = self.die(term)?.bounds.low;
                let conditions = successes.failure.into_iter().chain([successes.success]);
                let edge = |Condition { low, high }| if high == INFINITY { low } else { high };
                (1, conditions.map(edge).fold(lowest, i64::max) - lowest)
            }
            _ if term.keep.is_some() => (1, headroom),
            _ => (count.max(1), headroom),
        };
        let mut denominator = self.explosion_denominator(&explosion, together, headroom)?;
        // The first roll may differ from the explosion's, and may be rolled twice or until clear.
        let again = if term.reroll.is_some() { term.faces.weight() } else { 1 };
        let first_roll = &explosion.denominator * term.clear_weight() * again;
        denominator *= self.arithmetic.power(&first_roll, together)?;
        self.arithmetic.power(&denominator, count / together)
    }

    /// For `count` explosions whose sum is at most `headroom` above its lowest.
    fn explosion_denominator(
        &mut self,
        explosion: &GeometricSum,
        count: u32,
        headroom: i64,
    ) -> Denominator {
        let least_step = explosion.again[0].0;
        if least_step <= 0 {
            return no_fractions();
        }
        let faces = (headroom / least_step).saturating_add(count.into());
        self.arithmetic.power(&explosion.denominator, u32::try_from(faces).unwrap_or(u32::MAX))
    }

    fn member_denominator(&mut self, member: &Member, ceiling: i64) -> Denominator {
        let each = self.common_denominator(&member.roll, ceiling)?;
        self.arithmetic.power(&each, member.count)
    }

    fn bounds_of(&mut self, expr: &Expr) -> Result<Bounds, Refusal> {
        Ok(self.evaluate(expr)?.bounds)
    }
}
