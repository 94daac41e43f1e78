//! Plain numbers that were meant as something else: a fraction, a chance, a range or thousands.

use super::Node;
use crate::dice::notation::cursor::Cursor;
use crate::dice::notation::thousands::{self, Grouped};
use crate::dice::notation::{Edit, Expr, Kind, Operator, Sign, Span, Warning};

/// The value of arithmetic on plain numbers.
fn constant(expr: &Expr) -> Option<i64> {
    expr.scalar_nodes.filter(|_| expr.names == 0)?;
    match &expr.kind {
        Kind::Number(number) => Some(*number),
        Kind::Sum(terms) => terms.iter().try_fold(0_i64, |sum, (sign, term)| match sign {
            Sign::Plus => sum.checked_add(constant(term)?),
            Sign::Minus => sum.checked_sub(constant(term)?),
        }),
        Kind::Fold(first, rest) => rest
            .iter()
            .try_fold(constant(first)?, |a, (operator, b)| apply(a, *operator, constant(b)?)),
        _ => None,
    }
}

fn apply(a: i64, operator: Operator, b: i64) -> Option<i64> {
    match operator {
        Operator::Times => a.checked_mul(b),
        Operator::Slash if a >= 0 && b > 0 => Some(a / b),
        _ => None,
    }
}

/// The two numbers, if they and their operator are the whole roll.
fn two_numbers(cursor: &Cursor<'_>, node: Node<'_>) -> Option<(i64, i64)> {
    let number = |expr: &Expr| match expr.kind {
        Kind::Number(number) if cursor.at(expr.span.start).peek().is_ascii_digit() => Some(number),
        _ => None,
    };
    let [a, b] = node.expr.kind.children()[..] else { return None };
    let is_whole = node.parent().is_none() && a.span.start == node.expr.span.start;
    number(a).zip(number(b)).filter(|_| is_whole)
}

pub(super) fn subtraction(
    cursor: &Cursor<'_>,
    node: Node<'_>,
    terms: &[(Sign, Expr)],
) -> Option<Warning> {
    let [_, (Sign::Minus, _)] = terms else { return None };
    let ((a, b), span) = (two_numbers(cursor, node)?, node.expr.span);
    let cause = format!("this is a subtraction, which always gives {}", a - b);
    let range = (a != b).then(|| span.becomes(format!("d[{}..{}]", a.min(b), a.max(b))));
    Some(
        span.refusal(cause, "write the number itself")
            .offer([span.becomes((a - b).to_string())], "for that number")
            .offer(range, "for a range"),
    )
}

/// The first division of constants in a product that drops a remainder, or that is the whole roll.
pub(super) fn division(
    cursor: &Cursor<'_>,
    node: Node<'_>,
    first: &Expr,
    rest: &[(Operator, Expr)],
) -> Option<Warning> {
    let is_whole_roll = two_numbers(cursor, node).is_some();
    let (mut a, mut later) = (constant(first)?, rest);
    let (b, divisor) = loop {
        let (operator, operand) = later.first()?;
        let b = constant(operand)?;
        let result = apply(a, *operator, b)?;
        later = &later[1..];
        if *operator == Operator::Slash && (a % b != 0 || is_whole_roll) {
            break (b, operand);
        }
        a = result;
    };
    let span = if later.is_empty() { node.expr.span } else { first.span.to(divisor.span) };
    let mut cause = format!("this is a division, which always gives {}", a / b);
    if is_whole_roll && a <= b {
        cause += &format!(". A drop rate, `{a} in {b}`, belongs in `[pity]` or `[loot]`");
    }
    let is_chance = later.is_empty() && a <= b && node.is_condition_argument();
    Some(
        span.refusal(
            cause,
            "write the number itself, or multiply before you divide, as in `2d6*3/2`",
        )
        .offer([span.becomes((a / b).to_string())], "for that number")
        .offer(is_chance.then(|| span.becomes(format!("{a} in {b}"))), "for a chance")
        .offer(divided_last(cursor, node, (a, b), later), "to divide last"),
    )
}

/// The product or sum around `a/b`, with that division at its end. `later` follows it in `node`.
fn divided_last(
    cursor: &Cursor<'_>,
    node: Node<'_>,
    (a, b): (i64, i64),
    later: &[(Operator, Expr)],
) -> Option<Edit> {
    let typed = |operator, operand: &Expr| (operator, cursor.text(operand.span));
    let numerator = |number: i64| (Operator::Times, number.to_string());
    let (mut factors, mut divisor, mut product) = (Vec::new(), b, node);
    if later.is_empty() {
        product = node.parent()?;
        match &product.expr.kind {
            Kind::Fold(first, rest) if !rest[0].0.is_test() => {
                let rest = rest.iter().map(|(operator, operand)| (*operator, operand));
                for (operator, operand) in [(Operator::Times, &**first)].into_iter().chain(rest) {
                    factors.push(match operator {
                        Operator::Times if node.is(operand) => numerator(a),
                        Operator::Slash if node.is(operand) => {
                            divisor = a;
                            numerator(b)
                        }
                        _ => typed(operator, operand),
                    });
                }
            }
            Kind::Sum(terms) if terms.len() > 1 && node.is(&terms.last()?.1) => {
                let before = cursor.text(Span { end: node.expr.span.start, ..terms[0].1.span });
                let is_bare = cursor.at(node.expr.span.start).peek().is_ascii_digit();
                return is_bare.then(|| product.becomes(format!("({before}{a})/{b}")));
            }
            _ => return None,
        }
    } else {
        factors.push(numerator(a));
        factors.extend(later.iter().map(|(operator, operand)| typed(*operator, operand)));
    }
    let mut text = String::new();
    for (operator, factor) in factors.into_iter().filter(|(_, factor)| factor != "1") {
        text += match operator {
            Operator::Times if text.is_empty() => "",
            Operator::Times => "*",
            Operator::Slash if !text.is_empty() => "/",
            _ => return None,
        };
        text += &factor;
    }
    (!text.is_empty()).then(|| product.becomes(format!("{text}/{divisor}")))
}

/// Commas that part numbers, where one is padded with zeros, or `max` or `min` has no use for both.
pub(super) fn thousands(cursor: &Cursor<'_>, root: &Expr) -> Option<Warning> {
    let mut numbers = thousands::find(cursor, cursor.whole());
    if numbers.is_empty() {
        return None;
    }
    let mut needless = Vec::new();
    for expr in root.descendants() {
        if let Kind::Extreme(_, members) = &expr.kind {
            let is_number = |index: usize| matches!(members[index].roll.kind, Kind::Number(_));
            if !(0..members.len()).all(is_number) {
                let pairs =
                    (1..members.len()).filter(|&next| is_number(next - 1) && is_number(next));
                needless.extend(pairs.map(|next| members[next - 1].roll.span.end));
            }
        }
    }
    numbers
        .retain(|number| number.has_padding(cursor) || needless.contains(&number.groups[0].start));
    let span = numbers.first()?.span;
    let apart = numbers.iter().flat_map(|number| &number.groups).map(|&group| {
        let digits = cursor.text(Span { start: group.start + 1, ..group });
        group.becomes(format!(", {}", digits.parse::<u16>().unwrap_or_default()))
    });
    // Naming the number keeps a parameter before a comma from warning alike at every level.
    let cause = if numbers[0].has_padding(cursor) {
        "a comma separates numbers, and does not mark thousands".to_owned()
    } else {
        format!("a comma separates numbers, so {} is not one number", cursor.text(span))
    };
    Some(
        span.refusal(cause, "write thousands with no comma, and put a space between numbers")
            .offer(apart, "for separate numbers")
            .offer(numbers.iter().flat_map(Grouped::without_commas), "for thousands"),
    )
}
