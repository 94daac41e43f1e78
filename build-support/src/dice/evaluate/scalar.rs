//! Plain arithmetic on names whose values are known, which is most of the body of a `let`.

use super::readings::Reading;
use super::{Evaluator, operators};
use crate::diagnostic::Refusal;
use crate::dice::notation::{Expr, Kind, Member, Operator, Selection, Sign, sole_name};
use crate::distribution::End;
use crate::distribution::polynomial::checked_total;

/// One node, in units of work.
const NODE_WORK: u64 = 10;

fn checked(total: i128) -> Option<i64> {
    checked_total(total).ok()
}

impl Evaluator<'_> {
    /// `None` leaves it to the full walk, which also words any refusal.
    pub(super) fn scalar(&mut self, expr: &Expr) -> Result<Option<i64>, Refusal> {
        let Some(nodes) = expr.scalar_nodes else { return Ok(None) };
        self.arithmetic.budget.spend(NODE_WORK * nodes)?;
        Ok(self.number(expr))
    }

    fn number(&mut self, expr: &Expr) -> Option<i64> {
        match &expr.kind {
            Kind::Number(number) => Some(*number),
            Kind::Name(depth) => self.frames[*depth].values[0].known(),
            Kind::PoolName(depth, _) => self.known_reading(*depth, &Selection::SUM),
            Kind::Select(members, selection) => self.known_reading(sole_name(members)?, selection),
            Kind::Sum(terms) => self.known_sum(terms),
            Kind::Fold(first, rest) => self.known_fold(first, rest),
            Kind::Abs(inner) => self.number(inner).map(i64::abs),
            Kind::Pool(members) => self.known_pool(members, None),
            Kind::Extreme(end, members) => self.known_pool(members, Some(*end)),
            Kind::If(arms, otherwise) => self.known_branch(arms, otherwise),
            _ => None,
        }
    }

    fn known_reading(&self, depth: usize, selection: &Selection) -> Option<i64> {
        let frame = &self.frames[depth];
        let is_refused = selection.needs_one && frame.size == 0;
        frame.value(&Reading::of(selection, frame.size)).known().filter(|_| !is_refused)
    }

    fn known_sum(&mut self, terms: &[(Sign, Expr)]) -> Option<i64> {
        let mut sum = 0;
        for (sign, term) in terms {
            let term = i128::from(self.number(term)?);
            sum += if *sign == Sign::Plus { term } else { -term };
        }
        checked(sum)
    }

    fn known_fold(&mut self, first: &Expr, rest: &[(Operator, Expr)]) -> Option<i64> {
        let mut result = self.number(first)?;
        for (operator, next) in rest {
            result = checked(operators::apply(result, *operator, self.number(next)?)?)?;
        }
        Some(result)
    }

    fn known_pool(&mut self, members: &[Member], end: Option<End>) -> Option<i64> {
        let mut result: Option<i128> = None;
        for Member { count, roll } in members {
            let number = i128::from(self.number(roll)?);
            result = match end {
                _ if *count == 0 => result,
                None => Some(result.unwrap_or(0) + number * i128::from(*count)),
                Some(End::Highest) => Some(result.unwrap_or(number).max(number)),
                Some(End::Lowest) => Some(result.unwrap_or(number).min(number)),
            };
        }
        checked(result.unwrap_or(0))
    }

    fn known_branch(&mut self, arms: &[(Expr, Expr)], otherwise: &Expr) -> Option<i64> {
        for (index, (condition, value)) in arms.iter().enumerate() {
            match self.number(condition)? {
                0 => {}
                1 => {
                    self.observed.of(condition).is_taken = true;
                    self.pass_over(&arms[index + 1..], otherwise);
                    return self.number(value);
                }
                _ => return None,
            }
        }
        self.number(otherwise)
    }

    /// Notes what the conditions after a branch that is certain would have come to. It is not
    /// charged, so that it never gets a roll refused for its work.
    pub(super) fn pass_over(&mut self, later: &[(Expr, Expr)], otherwise: &Expr) {
        let nested =
            std::iter::successors(Some((later, otherwise)), |(_, last)| match &last.kind {
                Kind::If(arms, otherwise) => Some((&arms[..], &**otherwise)),
                _ => None,
            });
        for (distance, (condition, _)) in (0..u64::BITS).zip(nested.flat_map(|(arms, _)| arms)) {
            let fate = *self.observed.of(condition);
            if fate.is_taken || fate.narrower_than() != 0 {
                continue;
            }
            match self.can_hold(condition) {
                Some(true) => self.observed.of(condition).holds_under |= 1 << distance,
                Some(false) => self.observed.of(condition).fails_under |= 1 << distance,
                None => {}
            }
        }
    }

    /// As far as the names tell, with no dice rolled.
    fn can_hold(&mut self, condition: &Expr) -> Option<bool> {
        match &condition.kind {
            Kind::Fold(_, rest) if rest[0].0 == Operator::And => {
                let parts = condition.kind.children().into_iter();
                parts.filter_map(|part| self.can_hold(part)).reduce(|a, b| a && b)
            }
            _ => {
                condition.scalar_nodes.and_then(|_| self.number(condition)).map(|holds| holds != 0)
            }
        }
    }
}
