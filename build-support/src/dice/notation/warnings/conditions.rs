//! Conditions that come out the same every time, and the branches that they cut off.

use super::Node;
use crate::dice::notation::cursor::Cursor;
use crate::dice::notation::{Comparison, Edit, Expr, Kind, Operator, Sign, Span, Warning};

/// Judges a condition that always `holds`, or never does, wherever it is reached.
pub(super) fn constant(cursor: &Cursor<'_>, node: Node<'_>, holds: bool) -> Option<Warning> {
    let is_test = matches!(&node.expr.kind, Kind::Fold(_, rest) if rest[0].0.is_test());
    if !is_test && !node.is_condition_argument() {
        return None;
    }
    let range = as_range(cursor, node);
    if range.is_none() && is_deliberate(node, holds) {
        return None;
    }
    let (span, verdict) = (node.expr.span, if holds { "always holds" } else { "never holds" });
    let help = "check its numbers, or leave it out";
    let warning = match Arm::of(node) {
        Some(arm) => {
            let when = if arm.index > 0 { " once those before it have failed" } else { "" };
            let lost = if holds { "what follows its branch" } else { "its branch" };
            span.refusal(
                format!("this condition {verdict}{when}, so {lost} is never reached"),
                help,
            )
            .offer([arm.settled(cursor, holds)], "for the same roll")
            .offer(
                arm.moved_first(cursor).filter(|_| !holds).into_iter().flatten(),
                "to test it first",
            )
        }
        None => span
            .refusal(format!("this condition {verdict}"), help)
            .offer([span.becomes(u8::from(holds).to_string())], "for the same roll"),
    };
    Some(
        warning
            .of_condition()
            .offer(range, "for a range")
            .offer(as_alternatives(cursor, node), "for either number"),
    )
}

/// Whether a correct roll might spell out such a condition.
fn is_deliberate(node: Node<'_>, holds: bool) -> bool {
    match (&node.expr.kind, node.parent().map(|parent| &parent.expr.kind)) {
        // A switch, such as `1` or `0%`.
        (Kind::Number(_), _) => true,
        (Kind::Dice(term), _) if term.spans.all.is_empty() => true,
        // One of a rule's thresholds, which this bonus puts out of reach: `(@n+7>=18)+(@n+7>=28)`.
        (Kind::Fold(_, rest), Some(Kind::Sum(_))) => {
            node.expr.names != 0 && matches!(rest[0].0, Operator::Compare(_))
        }
        // One end of a band, which an earlier branch has settled: `@n>=7 and @n<=9`.
        (_, Some(Kind::Fold(_, rest))) => {
            holds && rest[0].0 == Operator::And && node.expr.names != 0
        }
        // The last row of a full table, since `if` needs a value for otherwise.
        _ => Arm::of(node).is_some_and(|arm| {
            let is_last = arm.index > 0 && arm.index + 1 == arm.arms.len();
            holds && is_last && matches!(arm.otherwise.kind, Kind::Number(0))
        }),
    }
}

/// One condition of an `if`, with its branch.
struct Arm<'t> {
    choice: Node<'t>,
    arms: &'t [(Expr, Expr)],
    otherwise: &'t Expr,
    index: usize,
}

impl<'t> Arm<'t> {
    fn of(condition: Node<'t>) -> Option<Self> {
        let choice = condition.parent()?;
        let Kind::If(arms, otherwise) = &choice.expr.kind else { return None };
        let index = arms.iter().position(|(when, _)| condition.is(when))?;
        Some(Self { choice, arms, otherwise, index })
    }

    /// From its condition up to the next argument.
    fn span(&self) -> Span {
        let next = self.arms.get(self.index + 1).map_or(self.otherwise, |(when, _)| when);
        Span { start: self.arms[self.index].0.span.start, end: next.span.start }
    }

    /// Takes out what is never reached.
    fn settled(&self, cursor: &Cursor<'_>, holds: bool) -> Edit {
        let (when, then) = &self.arms[self.index];
        match holds {
            true if self.index == 0 => self.choice.becomes(cursor.text(then.span)),
            true => when.span.to(self.otherwise.span).becomes(cursor.text(then.span)),
            false if self.arms.len() == 1 => self.choice.becomes(cursor.text(self.otherwise.span)),
            false => self.span().becomes(""),
        }
    }

    fn moved_first(&self, cursor: &Cursor<'_>) -> Option<[Edit; 2]> {
        let (first, span) = (self.arms[0].0.span, self.span());
        let space = if cursor.before(span.end) == ' ' { " " } else { "" };
        (self.index > 0).then(|| [first.prefixed(cursor.text(span) + space), span.becomes("")])
    }
}

/// The two sides of an `=`.
fn equality(expr: &Expr) -> Option<(&Expr, &Expr)> {
    let Kind::Fold(left, rest) = &expr.kind else { return None };
    let [(Operator::Compare(Comparison::Equal), right)] = &rest[..] else { return None };
    Some((left, right))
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

/// `@n>=19 and @n<=20` for `@n=19-20`.
fn as_range(cursor: &Cursor<'_>, node: Node<'_>) -> Option<Edit> {
    let (roll, right) = equality(node.expr)?;
    let Kind::Sum(terms) = &right.kind else { return None };
    let [(Sign::Plus, low), (Sign::Minus, high)] = &terms[..] else { return None };
    let (Kind::Number(low), Kind::Number(high)) = (&low.kind, &high.kind) else { return None };
    let tests = |roll: &str| format!("{roll}>={low} and {roll}<={high}");
    (low < high).then(|| with_tests(cursor, node, roll, tests))
}

/// `@n=20 or @n=1` for `@n=20 or 1`.
fn as_alternatives(cursor: &Cursor<'_>, node: Node<'_>) -> Option<Edit> {
    let Kind::Fold(first, rest) = &node.expr.kind else { return None };
    let (roll, value) = equality(first).filter(|_| rest[0].0 == Operator::Or)?;
    let is_bare = |expr: &Expr| matches!(expr.kind, Kind::Number(_));
    let tests = |roll: &str| {
        let others = rest.iter().map(|(_, other)| {
            let subject = if is_bare(other) { format!("{roll}=") } else { String::new() };
            format!(" or {subject}{}", cursor.text(other.span))
        });
        format!("{roll}={}{}", cursor.text(value.span), others.collect::<String>())
    };
    rest.iter().any(|(_, other)| is_bare(other)).then(|| with_tests(cursor, node, roll, tests))
}
