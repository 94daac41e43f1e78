//! Sums and differences. Nested ones are flattened, so that each exploding die can be added by its
//! recurrence, in time linear in the rows.

use super::chain::Chain;
use super::{Engine, Roll};
use crate::notation::{Expr, Kind, Refusal, Sign, Term};

type Added = Result<Roll, Refusal>;

impl Engine<'_> {
    /// Adds `expr` to a sum so far.
    pub(super) fn add_to(&mut self, sum: Option<Roll>, sign: Sign, expr: &Expr) -> Added {
        match &expr.kind {
            Kind::Sum(terms) => self.add_all(sum, sign, terms),
            Kind::RollOver(count) => self.add_chains(sum, sign, Chain::roll_over(*count), 1),
            Kind::Dice(term) => self.add_term(sum, sign, term),
            _ => self
                .beside(sum.as_ref(), |engine| engine.evaluate(expr))
                .and_then(|roll| self.add_roll(sum, sign, roll)),
        }
    }

    fn add_all(&mut self, mut sum: Option<Roll>, sign: Sign, terms: &[(Sign, Expr)]) -> Added {
        for (inner, term) in terms {
            let added =
                self.add_to(sum, if *inner == sign { Sign::Plus } else { Sign::Minus }, term);
            sum = Some(self.finish(added, term)?);
        }
        Ok(sum.unwrap_or_else(Roll::zero))
    }

    fn add_term(&mut self, sum: Option<Roll>, sign: Sign, term: &Term) -> Added {
        if let Some((chain, count)) = self.plain_chains(term)? {
            return self.add_chains(sum, sign, chain, count);
        }
        let roll = self.beside(sum.as_ref(), |engine| engine.term(term))?;
        self.add_roll(sum, sign, roll)
    }

    fn add_chains(&mut self, sum: Option<Roll>, sign: Sign, chain: Chain, count: u32) -> Added {
        let chain = if sign == Sign::Minus { chain.negated() } else { chain };
        let Roll { mut dist, bounds } = sum.unwrap_or_else(Roll::zero);
        for _ in 0..count {
            dist = self.add_chain(dist, &chain)?;
        }
        Ok(Roll::new(dist, bounds.plus(chain.bounds().repeated(count))))
    }

    pub(super) fn add_roll(&mut self, sum: Option<Roll>, sign: Sign, roll: Roll) -> Added {
        let roll = if sign == Sign::Minus { roll.negated() } else { roll };
        let Some(sum) = sum else { return Ok(roll) };
        Ok(Roll::new(self.add(&sum.dist, &roll.dist)?, sum.bounds.plus(roll.bounds)))
    }
}
