//! The binary operators, and the operands that they refuse.

use num_integer::Integer;

use super::bounds::Bounds;
use super::{Evaluated, Evaluator, Variable};
use crate::diagnostic::{Refusal, Span};
use crate::dice::notation::Operator;
use crate::distribution::End;

impl Evaluator<'_> {
    pub(super) fn operate(
        &mut self,
        (a, a_span): (&Variable, Span),
        operator: Operator,
        (b, b_span): (&Variable, Span),
    ) -> Evaluated {
        let divide = match operator {
            Operator::Times => {
                let outcomes =
                    self.arithmetic.pairwise(&a.dist.outcomes, &b.dist.outcomes, |a, b| {
                        i128::from(a) * i128::from(b)
                    })?;
                return Ok(Variable::new(
                    self.arithmetic.over_both(outcomes, &a.dist, &b.dist)?,
                    a.bounds.times(b.bounds),
                ));
            }
            Operator::Compare(comparison) => {
                let dist = self.arithmetic.compare(&a.dist, comparison, &b.dist)?;
                return Ok(Variable::new(dist, a.bounds.compared(comparison, b.bounds)));
            }
            Operator::And | Operator::Or => {
                let (name, end) = if operator == Operator::And {
                    ("and", End::Lowest)
                } else {
                    ("or", End::Highest)
                };
                require_condition(a.bounds, a_span, name)?;
                require_condition(b.bounds, b_span, name)?;
                return self.extreme_roll(a, end, b);
            }
            _ => division(operator),
        };
        if b.bounds.low <= 0 && b.bounds.high >= 0 {
            return b_span.refuse(
                "this divisor can be zero, judging by its lowest and highest values",
                "keep it away from zero, as in `max(d2-1, 1)`",
            );
        }
        if operator == Operator::Slash && (a.bounds.low < 0 || b.bounds.low < 0) {
            let (span, role) =
                if a.bounds.low < 0 { (a_span, "dividend") } else { (b_span, "divisor") };
            let refusal = span.refusal(
                format!("this {role} can be negative, and rollers round that differently"),
                "write `div_floor(a, b)` to round down, `div_trunc(a, b)` to round towards zero, or `div_ceil(a, b)` to round up",
            );
            let call = |name: &str| {
                [
                    a_span.prefixed(format!("{name}(")),
                    a_span.gap_to(b_span).becomes(", "),
                    b_span.suffixed(")"),
                ]
            };
            return Err(refusal
                .offer(call("div_floor"), "to round down")
                .offer(call("div_trunc"), "to round towards zero")
                .offer(call("div_ceil"), "to round up"));
        }
        let outcomes = self
            .arithmetic
            .pairwise(&a.dist.outcomes, &b.dist.outcomes, |a, b| divide(a, b).into())?;
        Ok(Variable::new(
            self.arithmetic.over_both(outcomes, &a.dist, &b.dist)?,
            a.bounds.divided(b.bounds, divide),
        ))
    }

    pub(super) fn extreme_roll(&mut self, a: &Variable, end: End, b: &Variable) -> Evaluated {
        Ok(Variable::new(
            self.arithmetic.extreme(&a.dist, end, &b.dist)?,
            a.bounds.extreme(end, b.bounds),
        ))
    }
}

pub(super) fn require_condition(bounds: Bounds, span: Span, user: &str) -> Result<(), Refusal> {
    if bounds.low >= 0 && bounds.high <= 1 {
        return Ok(());
    }
    span.refuse(
        format!("`{user}` takes only conditions, which are 0 or 1"),
        "compare this with something, as in `d10>=8`",
    )
}

fn division(operator: Operator) -> fn(i64, i64) -> i64 {
    match operator {
        Operator::DivCeil => |a, b| Integer::div_ceil(&a, &b),
        Operator::DivTrunc => |a, b| a / b,
        _ => |a, b| Integer::div_floor(&a, &b),
    }
}

/// The operator on two numbers, or `None` where `operate` would refuse them.
pub(super) fn apply(a: i64, operator: Operator, b: i64) -> Option<i128> {
    let are_conditions = matches!((a, b), (0 | 1, 0 | 1));
    Some(match operator {
        Operator::Times => i128::from(a) * i128::from(b),
        Operator::Compare(comparison) => comparison.holds(a, b).into(),
        Operator::And if are_conditions => (a & b).into(),
        Operator::Or if are_conditions => (a | b).into(),
        Operator::And | Operator::Or => return None,
        _ if b == 0 || (operator == Operator::Slash && (a < 0 || b < 0)) => return None,
        _ => division(operator)(a, b).into(),
    })
}
