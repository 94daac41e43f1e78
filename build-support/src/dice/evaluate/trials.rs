//! `binom`, and its comparison with a number, which needs only the counts on one side of that.

use super::operators::require_condition;
use super::{Evaluated, Evaluator, Variable};
use crate::dice::notation::{Expr, Kind, Member, Operator};

impl Evaluator<'_> {
    /// One side of `operator`, whose other side is `other`.
    pub(super) fn operand(&mut self, expr: &Expr, operator: Operator, other: &Expr) -> Evaluated {
        match (&expr.kind, operator, &other.kind) {
            (Kind::Binom(member), Operator::Compare(_), &Kind::Number(target)) => {
                let roll = self.trials(member, Some(target));
                self.finish(roll, expr)
            }
            _ => self.evaluate(expr),
        }
    }

    /// With a `target`, the result need only be right about how the count compares with it.
    pub(super) fn trials(&mut self, member: &Member, target: Option<i64>) -> Evaluated {
        let condition = self.evaluate(&member.roll)?;
        require_condition(condition.bounds, member.roll.span, "binom")?;
        self.count_successes(&condition, member.count, target)
    }

    fn count_successes(&mut self, trial: &Variable, count: u32, target: Option<i64>) -> Evaluated {
        if let Some(target) = target {
            if let Some(dist) = self.arithmetic.successes_around(&trial.dist, count, target)? {
                return Ok(Variable::exact(dist));
            }
        }
        self.repeat_roll(trial, count)
    }
}
