//! Rolls that spell the same dice twice, where one roll was probably meant.

use super::{Count, Expr, Kind, Operator, Span, Term};

/// Whether separate conditions spell the same dice, as if that read one roll twice, with no `let`.
pub(crate) fn rerolls_what_it_rereads(root: &Expr) -> bool {
    let mut tested: Vec<(Span, &Term)> = Vec::new();
    for expr in root.descendants() {
        let is_condition = match &expr.kind {
            Kind::Let(_) => return false,
            Kind::Fold(_, rest) => matches!(rest[0].0, Operator::Compare(_)),
            Kind::Dice(term) => term.successes.is_some(),
            _ => false,
        };
        let is_outermost = tested.last().is_none_or(|(outer, _)| outer.end < expr.span.end);
        if is_condition && is_outermost {
            tested.extend(expr.descendants().filter_map(|inner| match &inner.kind {
                Kind::Dice(term) => Some((expr.span, &**term)),
                _ => None,
            }));
        }
    }
    let dice = |term: &Term| match term.count {
        Count::Fixed(count) => {
            Some((count, term.faces.clone(), term.reroll, term.explode, term.clamp, term.keep))
        }
        Count::Rolled(_) => None,
    };
    let dice: Vec<_> =
        tested.iter().filter_map(|&(condition, term)| Some((condition, dice(term)?))).collect();
    dice.iter().any(|(one, a)| dice.iter().any(|(other, b)| one != other && a == b))
}
