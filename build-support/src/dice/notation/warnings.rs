//! Rolls that are accepted, but are rarely what was meant.

use super::cursor::Cursor;
use super::{
    Count, Edit, Expr, Kind, Member, Operator, Sign, Span, Term, Warning, ambiguity, parse,
};

/// In the order of the text. A roll that is refused has none.
pub(crate) fn warnings(roll: &str) -> Vec<Warning> {
    let (Ok((root, mut warnings)), Ok(cursor)) = (parse(roll), Cursor::new(roll)) else {
        return Vec::new();
    };
    warnings.extend(two_numbers(&cursor, &root));
    for expr in root.descendants() {
        match &expr.kind {
            Kind::Dice(term) => warnings.extend(
                [
                    idle_keep(&cursor, &root, term),
                    digit_dice(&cursor, &root, term),
                    crit_mark(&cursor, term),
                ]
                .into_iter()
                .flatten(),
            ),
            Kind::OrderStat(member, rank) => {
                warnings.extend(ranked_sums(&cursor, expr.span, &member.roll, *rank))
            }
            _ => {}
        }
    }
    warnings.sort_by_key(Warning::start);
    warnings
}

fn two_numbers(cursor: &Cursor<'_>, root: &Expr) -> Option<Warning> {
    let number = |expr: &Expr| match expr.kind {
        Kind::Number(number) if cursor.at(expr.span.start).peek().is_ascii_digit() => Some(number),
        _ => None,
    };
    let (span, operands) = (root.span, root.kind.children());
    let [a, b] = operands[..] else { return None };
    let (a, b) = (number(a).filter(|_| a.span.start == span.start)?, number(b)?);
    match &root.kind {
        Kind::Fold(_, rest) if rest[0].0 == Operator::Slash && b > 0 => {
            let rate = if a <= b {
                format!(". A drop rate, `{a} in {b}`, belongs in `[pity]` or `[loot]`")
            } else {
                String::new()
            };
            let warning = span.refusal(
                format!("this is a division, which always gives {}{rate}", a / b),
                "write the number itself",
            );
            Some(warning.offer([span.becomes((a / b).to_string())], "for that number"))
        }
        Kind::Sum(terms) if terms[1].0 == Sign::Minus => Some(
            span.refusal(
                format!("this is a subtraction, which always gives {}", a - b),
                "write the number itself",
            )
            .offer([span.becomes((a - b).to_string())], "for that number")
            .offer([span.becomes(format!("d[{}..{}]", a.min(b), a.max(b)))], "for a range"),
        ),
        _ => None,
    }
}

fn idle_keep(cursor: &Cursor<'_>, root: &Expr, term: &Term) -> Option<Warning> {
    let (keep, all) = (term.spans.keep.filter(|_| term.is_one_die())?, term.spans.all);
    let count = Span { end: term.spans.die.start, ..all };
    let is_this = |expr: &Expr| expr.span == all && matches!(expr.kind, Kind::Dice(_));
    let parent = root.descendants().find(|expr| expr.kind.children().into_iter().any(is_this));
    let as_pool = parent.and_then(|parent| match &parent.kind {
        Kind::Pool(members)
            if cursor.text(Span { end: all.start, ..parent.span }).ends_with('#') =>
        {
            let [Member { count: rolls, .. }] = members[..] else { return None };
            let typed = format!("{rolls}{}", cursor.text(term.spans.die.to(all)));
            Some(vec![parent.span.becomes(if parent.span.end > all.end {
                format!("({typed})")
            } else {
                typed
            })])
        }
        Kind::Sum(terms) => {
            let this =
                terms.iter().position(|(sign, term)| *sign == Sign::Plus && is_this(term))?;
            let mut dice: Vec<(Span, String)> = terms[..this]
                .iter()
                .rev()
                .map_while(|(sign, term)| {
                    Some((
                        term.span,
                        ambiguity::as_member(cursor, term).filter(|_| *sign == Sign::Plus)?,
                    ))
                })
                .collect();
            dice.reverse();
            let earlier = dice.first()?.0.to(count);
            let members: String = dice.into_iter().map(|(_, member)| member + ",").collect();
            Some(vec![earlier.becomes(format!("[{members}")), keep.prefixed("]")])
        }
        _ => None,
    });
    let kept: u64 = cursor.text(keep).trim_start_matches(char::is_alphabetic).parse().unwrap_or(1);
    Some(
        keep.refusal(
            "this keep does nothing, since it sees only one die",
            "leave it out, or give it a pool, as in `[d6,d10]k1`",
        )
        .offer([cursor.with_spaces_before(keep).becomes("")], "for the same roll")
        .offer(
            as_pool.unwrap_or_else(|| vec![count.becomes((kept + 1).to_string())]),
            "to choose among dice",
        ),
    )
}

fn digit_dice(cursor: &Cursor<'_>, root: &Expr, term: &Term) -> Option<Warning> {
    let (die, all) = (term.spans.die, term.spans.all);
    let (sides, sum, leading) = match &*cursor.text(die).to_ascii_lowercase() {
        "d66" => (66, "d6*10+d6", 1..=6),
        "d666" => (666, "d6*100+d6*10+d6", 11..=66),
        _ => return None,
    };
    let digits: Edit = if !term.is_one_die() || die.end < all.end {
        let tens = leading.filter(|tens| (1..=6).contains(&(tens % 10)));
        let ranges: Vec<String> = tens.map(|tens| format!("{tens}1..{tens}6")).collect();
        die.becomes(format!("d[{}]", ranges.join(",")))
    } else {
        all.becomes(if root.span == all { sum.to_owned() } else { format!("({sum})") })
    };
    Some(
        die.refusal(
            format!("this is one die of {sides} sides, where rulebooks roll a d6 for each digit"),
            "list the faces that you mean",
        )
        .offer([die.becomes(format!("d[1..{sides}]"))], format!("for {sides} sides"))
        .offer([digits], "for digits"),
    )
}

fn crit_mark(cursor: &Cursor<'_>, term: &Term) -> Option<Warning> {
    let (successes, all) = (term.spans.successes?, term.spans.all);
    let mut after = cursor.at(all.end);
    after.skip_label();
    let is_one = term.is_one_die() || matches!(term.keep, Some((_, 1)));
    (is_one && !term.adds_dice() && "+-*/".contains(after.peek_token())).then(|| {
        let cause = "this `cs` counts the die as 1 or 0, where some rollers only mark a crit";
        successes
            .refusal(cause, "leave it out, or put the term in parentheses")
            .offer(all.wrapped("(", ")"), "to count")
            .offer([cursor.with_spaces_before(successes).becomes("")], "for the die's own value")
    })
}

fn ranked_sums(cursor: &Cursor<'_>, call: Span, pool: &Expr, rank: u32) -> Option<Warning> {
    let typed = pool.is_pool().then(|| cursor.text(pool.span))?;
    let is_bracketed = typed.starts_with(['[', '{']);
    let as_sums = if is_bracketed {
        vec![pool.span.prefixed("sum")]
    } else {
        pool.span.wrapped("sum(", ")").into()
    };
    let as_rolls = pool.pool_size().and_then(|size| size.checked_sub(rank.into())).map(|higher| {
        let pool = if is_bracketed { typed } else { format!("[{typed}]") };
        call.becomes(format!("{pool}dl{}dh{higher}", rank - 1))
    });
    Some(
        pool.span
            .refusal(
                "this ranks separate totals of the whole pool, not the rolls in it",
                "sum the pool, or drop from both of its ends",
            )
            .offer(as_sums, "to rank totals")
            .offer(as_rolls, "to rank its rolls"),
    )
}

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
