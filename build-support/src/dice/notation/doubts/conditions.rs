//! Conditions that may be shorthand for others, and branches that may be in the wrong order.

use super::{Node, comparison, spelling};
use crate::dice::notation::branches::Fate;
use crate::dice::notation::cursor::Cursor;
use crate::dice::notation::{Comparison, Doubt, Edit, Expr, Kind, Operator, Sign, Span};

/// `@n=19-20`, which may be `@n>=19 and @n<=20`.
pub(super) fn range(cursor: &Cursor<'_>, node: Node<'_>) -> Option<Doubt> {
    let (roll, comparison, right) = comparison(node.expr)?;
    let Kind::Sum(terms) = &right.kind else { return None };
    let [(Sign::Plus, low), (Sign::Minus, high)] = &terms[..] else { return None };
    let is_bare = low.span.start == right.span.start;
    let (low, high) = (typed_number(cursor, low)?, typed_number(cursor, high)?);
    let (above, joint, below) = match comparison {
        Comparison::Equal => (">=", "and", "<="),
        Comparison::Unequal => ("<", "or", ">"),
        _ => return None,
    };
    let tests = |roll: &str| format!("{roll}{above}{low} {joint} {roll}{below}{high}");
    (is_bare && low < high).then(|| {
        right
            .span
            .refusal("this may be a subtraction or a range", "test each end of a range")
            .offer([right.span.becomes((low - high).to_string())], "for that number")
            .offer([with_tests(cursor, node, roll, tests)], "for a range")
    })
}

/// `@n=20 or 1`, which may be `@n=20 or @n=1`.
pub(super) fn alternatives(cursor: &Cursor<'_>, node: Node<'_>) -> Option<Doubt> {
    let Kind::Fold(first, rest) = &node.expr.kind else { return None };
    let (roll, ..) = comparison(first).filter(|_| rest[0].0 == Operator::Or)?;
    let others = || rest.iter().map(|(_, other)| (other, typed_number(cursor, other)));
    let (bare, _) = others().find(|(_, number)| number.is_some())?;
    let as_written = if others().any(|(_, number)| number == Some(1)) {
        "1".to_owned()
    } else {
        let tests = others().filter(|(_, number)| number.is_none()).map(|(other, _)| other);
        let tests = [&**first].into_iter().chain(tests).map(|test| cursor.text(test.span));
        tests.collect::<Vec<_>>().join(" or ")
    };
    let tests = |name: &str| {
        let others = others().map(|(other, number)| {
            let subject = number.map_or(String::new(), |_| format!("{name}="));
            format!(" or {subject}{}", cursor.text(other.span))
        });
        let opening = cursor.text(Span { end: roll.span.start, ..first.span });
        let test = cursor.text(Span { start: roll.span.end, ..first.span });
        format!("{opening}{name}{test}{}", others.collect::<String>())
    };
    Some(
        bare.span
            .refusal(
                "this may be a condition of its own, or another total to test for",
                "test each total, as in `let @n=d20; @n=20 or @n=1`",
            )
            .offer([node.becomes(as_written)], "for a condition of its own")
            .offer([with_tests(cursor, node, roll, tests)], "for either total"),
    )
}

fn typed_number(cursor: &Cursor<'_>, expr: &Expr) -> Option<i64> {
    let Kind::Number(number) = expr.kind else { return None };
    let is_typed = cursor.at(expr.span.start).digits() > 0 && !cursor.has_parameter(expr.span);
    is_typed.then_some(number)
}

/// Replaces `node` with tests of `roll`, which is given a name if it has dice in it.
fn with_tests(
    cursor: &Cursor<'_>,
    node: Node<'_>,
    roll: &Expr,
    tests: impl Fn(&str) -> String,
) -> Edit {
    let typed = cursor.text(roll.span);
    node.becomes(match roll.scalar_nodes {
        Some(_) => tests(&typed),
        None => format!("let @roll={typed}; {}", tests("@roll")),
    })
}

/// A branch that is never taken, since a wider condition or the same one comes before it.
///
/// `@n=20` before `@n+5>=25` is neither: that rule is right, and its target is merely high.
pub(super) fn hidden(cursor: &Cursor<'_>, condition: Node<'_>, fate: Fate) -> Option<Doubt> {
    let choice = condition.parent()?;
    let Kind::If(arms, otherwise) = &choice.expr.kind else { return None };
    let index = arms.iter().position(|(when, _)| condition.is(when))?;
    // An `if` that is the last value of another continues its list of branches.
    let (mut earlier, mut inner): (Vec<_>, _) = (arms[..index].iter().rev().collect(), choice);
    for outer in choice.ancestors() {
        match &outer.expr.kind {
            Kind::If(arms, otherwise) if inner.is(otherwise) => earlier.extend(arms.iter().rev()),
            _ => break,
        }
        inner = outer;
    }
    let typed = spelling(cursor, condition.expr.span);
    let hides = |(distance, (when, _)): &(u32, &(Expr, Expr))| {
        let is_repeat = when.scalar_nodes.is_some() && spelling(cursor, when.span) == typed;
        is_repeat || fate.narrower_than() >> distance & 1 == 1
    };
    let (_, (wider, _)) = (0..u64::BITS).zip(earlier).rfind(hides)?;
    let next = arms.get(index + 1).map_or(&**otherwise, |(when, _)| when);
    let arm = Span { end: next.span.start, ..condition.expr.span };
    let removed = match arms.len() {
        1 => choice.becomes(cursor.text(otherwise.span)),
        _ => arm.becomes(""),
    };
    let space = if cursor.before(arm.end) == ' ' { " " } else { "" };
    let moved = [wider.span.prefixed(cursor.text(arm) + space), removed.clone()];
    Some(
        condition.expr.span.refusal(
            "this branch is never taken, since an earlier condition holds whenever this one does",
            "leave it out, or test it first",
        )
        .offer([removed], "to leave it out")
        .offer(moved, "to test it first"),
    )
}
