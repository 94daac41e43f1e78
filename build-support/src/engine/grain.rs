//! Common denominators of an open roll's true chances.
//!
//! When explosions only add, a low total is settled within a known number of faces, so its chance is
//! a multiple of a known grain. An estimate finer than the grain then gives the exact fraction.

use num_bigint::BigUint;

use super::Engine;
use super::bounds::{Bounds, ENDLESS};
use super::chain::Chain;
use super::die::{extra_value_of, split};
use crate::notation::{Condition, Count, Expr, Kind, Member, Operator, Refusal, Sign, Term};

type Grain = Result<BigUint, Refusal>;

fn no_grain<T>() -> Result<T, Refusal> {
    Err(Refusal::new(
        "exact fractions are not available for this part of the roll",
        "leave out `--exact`. It covers rolls without unlimited explosions, sums of exploding dice, and conditions that compare those with constants",
    ))
}

impl Engine<'_> {
    /// A number that makes whole the chance of each total up to `ceiling`.
    pub fn grain(&mut self, expr: &Expr, ceiling: i64) -> Grain {
        self.grain_unlocated(expr, ceiling).map_err(|refusal| refusal.at(expr.span))
    }

    fn grain_unlocated(&mut self, expr: &Expr, ceiling: i64) -> Grain {
        if !expr.is_open() {
            let precision = self.precision.take();
            let exact = self.evaluate(expr);
            self.precision = precision;
            return Ok(exact?.dist.whole);
        }
        let bounds = self.bounds_of(expr)?;
        let ceiling = ceiling.min(bounds.high);
        if bounds.low == -ENDLESS || ceiling == ENDLESS {
            return no_grain();
        }
        // How far above its own lowest total a part of a sum can go.
        let headroom = (ceiling - bounds.low).max(0);
        let mut grain = BigUint::ONE;
        match &expr.kind {
            Kind::Number(_) => {}
            Kind::RollOver(count) => {
                grain = self.chain_grain(&Chain::roll_over(*count), 1, headroom)?
            }
            Kind::Dice(term) => grain = self.term_grain(term, headroom)?,
            Kind::Sum(terms) => {
                for (sign, term) in terms {
                    let low = self.bounds_of(term)?.low;
                    grain *= self
                        .grain(term, if *sign == Sign::Plus { low + headroom } else { ENDLESS })?;
                }
            }
            Kind::Pool(members) => {
                for member in members {
                    let low = self.bounds_of(&member.roll)?.low;
                    grain *= self.member_grain(member, low + headroom)?;
                }
            }
            Kind::Extreme(_, members) => {
                for member in members {
                    grain *= self.member_grain(member, ceiling)?;
                }
            }
            Kind::OrderStat(member, _) | Kind::Binom(member) => {
                grain = self.member_grain(member, ceiling.max(1))?;
            }
            Kind::Abs(inner) => grain = self.grain(inner, ceiling)?,
            Kind::Ladder(rungs, last) => {
                let climbed: i64 = rungs.iter().map(|faces| faces.top()).sum();
                grain = self.grain(last, ceiling - climbed)?;
                for faces in rungs {
                    grain *= faces.count();
                }
            }
            Kind::Fold(first, rest) => grain = self.fold_grain(first, rest, ceiling)?,
        }
        Ok(grain)
    }

    fn fold_grain(&mut self, first: &Expr, rest: &[(Operator, Expr)], ceiling: i64) -> Grain {
        let mut operands = vec![(first, self.bounds_of(first)?)];
        for (_, next) in rest {
            operands.push((next, self.bounds_of(next)?));
        }
        let is_rising_product = rest.iter().all(|(operator, _)| *operator == Operator::Times)
            && operands.iter().all(|(_, bounds)| bounds.low > 0);
        let ceiling = match rest[0].0 {
            // Once one side is past the other's highest total, the answer is settled.
            Operator::Compare(_) => operands[0].1.high.min(operands[1].1.high),
            _ if is_rising_product => ceiling,
            _ => ENDLESS,
        };
        let mut grain = BigUint::ONE;
        for (operand, _) in operands {
            grain *= self.grain(operand, ceiling)?;
        }
        Ok(grain)
    }

    fn term_grain(&mut self, term: &Term, headroom: i64) -> Grain {
        let (&Count::Fixed(count), Some(explode)) = (&term.count, term.explode) else {
            return no_grain();
        };
        let faces = self.faces(&term.faces)?;
        let chain = split(faces, explode.on, |face| extra_value_of(term, face));
        let (together, headroom) = match term.successes {
            Some(successes) if !term.adds_dice() => {
                let lowest = self.die(term)?.bounds.low;
                let conditions = successes.failure.into_iter().chain([successes.success]);
                let edge = |Condition { low, high }| if high == ENDLESS { low } else { high };
                (1, conditions.map(edge).fold(lowest, i64::max) - lowest)
            }
            _ if term.keep.is_some() => (1, headroom),
            _ => (count.max(1), headroom),
        };
        let mut grain = self.chain_grain(&chain, together, headroom)?;
        // The first roll may differ from the chain's, and may be rolled twice or until clear.
        let clear = term
            .reroll
            .map_or(1, |reroll| term.faces.count() - term.faces.count_meeting(reroll.on));
        let first_roll = &chain.whole
            * clear.max(1)
            * if term.reroll.is_some() { term.faces.count() } else { 1 };
        grain *= self.power(&first_roll, together)?;
        self.power(&grain, count / together)
    }

    /// For `count` chains whose sum is at most `headroom` above its lowest.
    fn chain_grain(&mut self, chain: &Chain, count: u32, headroom: i64) -> Grain {
        let least_step = chain.again[0].0;
        if least_step <= 0 {
            return no_grain();
        }
        let faces = (headroom / least_step).saturating_add(count.into());
        self.power(&chain.whole, u32::try_from(faces).unwrap_or(u32::MAX))
    }

    fn member_grain(&mut self, member: &Member, ceiling: i64) -> Grain {
        let each = self.grain(&member.roll, ceiling)?;
        self.power(&each, member.count)
    }

    fn bounds_of(&mut self, expr: &Expr) -> Result<Bounds, Refusal> {
        Ok(self.evaluate(expr)?.bounds)
    }
}
