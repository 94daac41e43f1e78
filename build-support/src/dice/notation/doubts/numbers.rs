//! Plain numbers that may be meant as something else: a fraction, a chance, a range or thousands.

use super::Node;
use crate::dice::notation::cursor::Cursor;
use crate::dice::notation::thousands::{self, Grouped};
use crate::dice::notation::{Doubt, Edit, End, Expr, Kind, Operator, Sign, Span};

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
        Kind::Extreme(end, members) => {
            let values = members.iter().map(|member| constant(&member.roll));
            let values = values.collect::<Option<Vec<_>>>()?.into_iter();
            if *end == End::Highest { values.max() } else { values.min() }
        }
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
) -> Option<Doubt> {
    let [_, (Sign::Minus, _)] = terms else { return None };
    let ((a, b), span) = (two_numbers(cursor, node)?, node.expr.span);
    (a != b && !cursor.has_parameter(span)).then(|| {
        span.refusal("this may be a subtraction or a range", "write the number itself")
            .offer([span.becomes((a - b).to_string())], "for that number")
            .offer([span.becomes(format!("d[{}..{}]", a.min(b), a.max(b)))], "for a range")
    })
}

/// The first division of constants in a product that drops a remainder.
pub(super) fn division(
    cursor: &Cursor<'_>,
    node: Node<'_>,
    first: &Expr,
    rest: &[(Operator, Expr)],
) -> Option<Doubt> {
    let (mut a, mut dividend, mut later) = (constant(first)?, first.span, rest);
    let (b, divisor) = loop {
        let (operator, operand) = later.first()?;
        let b = constant(operand)?;
        let result = apply(a, *operator, b)?;
        later = &later[1..];
        if *operator == Operator::Slash && a % b != 0 {
            break (b, operand.span);
        }
        (a, dividend) = (result, dividend.to(operand.span));
    };
    let (fraction, is_whole_roll) = (dividend.to(divisor), two_numbers(cursor, node).is_some());
    let is_chance = later.is_empty() && a < b && (is_whole_roll || node.is_condition_argument());
    let is_scaled =
        later.iter().any(|(operator, _)| *operator == Operator::Times) || is_in_a_product(node);
    let by_level = cursor.has_parameter(fraction);
    // Half a level is meant to round, and so is `15/2` when nothing else can use its fraction.
    let may_round = match (by_level, is_whole_roll) {
        (true, true) => cursor.text(dividend) != "1",
        (true, false) => !is_chance && !is_scaled,
        (false, _) => is_whole_roll && !is_chance,
    };
    if may_round {
        return None;
    }
    let text = |span, value: i64| {
        if cursor.has_parameter(span) { cursor.text(span) } else { value.to_string() }
    };
    let (above, below) = (text(dividend, a), text(divisor, b));
    let span = if later.is_empty() { node.expr.span } else { fraction };
    let mut cause = format!("this is a division, which drops its remainder and gives {}", a / b);
    let other = if is_chance && is_whole_roll {
        cause += &format!(". A drop rate, `{a} in {b}`, belongs in `[pity]` or `[loot]`");
        (vec![span.becomes(format!("if({above} in {below}, 1, 0)"))], "for a chance")
    } else if is_chance {
        (vec![span.becomes(format!("{above} in {below}"))], "for a chance")
    } else if let Some(edit) = divided_last(cursor, node, (above, below), later) {
        (vec![edit], "to divide last")
    } else {
        (fraction.wrapped("ceil(", ")").into(), "to round up")
    };
    let doubt =
        span.refusal(cause, "round with `floor`, or multiply before you divide, as in `2d6*3/2`");
    let doubt = match by_level {
        true => doubt.offer(fraction.wrapped("floor(", ")"), "to round down first"),
        false => doubt.offer([span.becomes((a / b).to_string())], "for that number"),
    };
    Some(doubt.offer(other.0, other.1))
}

/// Whether it is multiplied, alone or as part of a sum or a bound.
fn is_in_a_product(mut node: Node<'_>) -> bool {
    for outer in node.ancestors() {
        match &outer.expr.kind {
            Kind::Fold(first, rest) if !rest[0].0.is_test() => {
                if !node.is(first) || rest.iter().any(|(operator, _)| *operator == Operator::Times)
                {
                    return true;
                }
            }
            Kind::Sum(_) | Kind::Extreme(..) | Kind::Abs(_) => {}
            _ => break,
        }
        node = outer;
    }
    false
}

/// What is around `a/b`, with that division at its end. `later` follows it in `node`.
fn divided_last(
    cursor: &Cursor<'_>,
    node: Node<'_>,
    (a, b): (String, String),
    later: &[(Operator, Expr)],
) -> Option<Edit> {
    let typed = |operator, operand: &Expr| (operator, cursor.text(operand.span));
    let (mut factors, mut divisor, mut product) = (Vec::new(), b.clone(), node);
    if later.is_empty() {
        product = node.parent()?;
        match &product.expr.kind {
            Kind::Fold(first, rest) if !rest[0].0.is_test() => {
                let rest = rest.iter().map(|(operator, operand)| (*operator, operand));
                for (operator, operand) in [(Operator::Times, &**first)].into_iter().chain(rest) {
                    factors.push(match operator {
                        Operator::Times if node.is(operand) => (operator, a.clone()),
                        Operator::Slash if node.is(operand) => {
                            let is_product = a.contains(['*', '/']);
                            divisor = if is_product { format!("({a})") } else { a.clone() };
                            (Operator::Times, b.clone())
                        }
                        _ => typed(operator, operand),
                    });
                }
            }
            // `d6*(1+1/2)` is `d6*(2+1)/2`.
            Kind::Sum(terms) if is_in_a_product(product) => {
                let scaled = terms.iter().map(|(sign, term)| {
                    let sign = if *sign == Sign::Plus { '+' } else { '-' };
                    match &*cursor.text(term.span) {
                        _ if node.is(term) => format!("{sign}{a}"),
                        "1" => format!("{sign}{b}"),
                        term => format!("{sign}{term}*{b}"),
                    }
                });
                let sum = format!("({})", scaled.collect::<String>().trim_start_matches('+'));
                return divided_last(cursor, product, (sum, b), &[]);
            }
            Kind::Sum(terms) if terms.len() > 1 && node.is(&terms.last()?.1) => {
                let before = cursor.text(Span { end: node.expr.span.start, ..terms[0].1.span });
                let is_bare = cursor.at(node.expr.span.start).peek().is_ascii_digit();
                return is_bare.then(|| product.becomes(format!("({before}{a})/{b}")));
            }
            // `(1/2)d6` is half of a d6.
            Kind::Dice(term) => {
                let count = if a == "1" { "" } else { &a };
                factors.push((
                    Operator::Times,
                    format!("{count}{}", cursor.text(term.spans.die.to(term.spans.all))),
                ));
            }
            _ => return None,
        }
    } else {
        factors.push((Operator::Times, a));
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
pub(super) fn thousands(cursor: &Cursor<'_>, root: &Expr) -> Option<Doubt> {
    let mut numbers = thousands::find(cursor, cursor.whole());
    numbers.retain(|number| !cursor.has_parameter(number.span));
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
    let cause = "these commas may separate numbers or mark thousands";
    Some(
        span.refusal(cause, "write thousands with no comma, and put a space between numbers")
            .offer(apart, "for separate numbers")
            .offer(numbers.iter().flat_map(Grouped::without_commas), "for thousands"),
    )
}
