//! Ways of choosing from a pool that have a second reading.

use super::Node;
use crate::dice::notation::cursor::Cursor;
use crate::dice::notation::{
    Doubt, Edit, Explosion, Expr, Kind, Member, Operator, Selection, Sign, Span, ambiguity,
    sole_name,
};

pub(super) fn ranked_sums(
    cursor: &Cursor<'_>,
    call: Span,
    pool: &Expr,
    rank: u32,
) -> Option<Doubt> {
    let typed = pool.is_pool().then(|| cursor.text(pool.span))?;
    let is_bracketed = typed.starts_with(['[', '{']);
    let as_sums = if is_bracketed {
        vec![pool.span.prefixed("sum")]
    } else {
        pool.span.wrapped("sum(", ")").into()
    };
    let higher = pool.pool_size().filter(|&size| size > 1)?.checked_sub(rank.into())?;
    let members = if is_bracketed { typed } else { format!("[{typed}]") };
    let as_rolls = [call.becomes(format!("{members}dl{}dh{higher}", rank - 1))];
    Some(
        pool.span
            .refusal(
                "this may rank separate totals of the whole pool, or the rolls in it",
                "sum the pool, or drop from both of its ends",
            )
            .offer(as_sums, "to rank totals")
            .offer(as_rolls, "to rank its rolls"),
    )
}

/// A `max` or `min` of one number, which has several dice in it to choose among.
pub(super) fn idle_extreme(
    cursor: &Cursor<'_>,
    node: Node<'_>,
    name: &str,
    members: &[Member],
) -> Option<Doubt> {
    let [Member { count: 1, roll }] = members else { return None };
    let result = roll.result();
    // `max(@n#(d6+d8))` chooses among totals, though at one level there is only one.
    if cursor.text(Span { end: roll.span.start, ..node.expr.span }).contains('#') {
        return None;
    }
    let as_pool = |expr: &Expr| match ambiguity::as_member(cursor, expr) {
        _ if expr.is_pool() => Some(cursor.text(expr.span)),
        dice => dice.filter(|dice| dice.contains('#')),
    };
    let around = |inner: &Expr| {
        let pool = as_pool(inner)?;
        let before = cursor.text(Span { end: inner.span.start, ..roll.span });
        let after = cursor.text(Span { start: inner.span.end, ..roll.span });
        Some(format!("{before}{name}({pool}){after}"))
    };
    let chosen = match &result.kind {
        Kind::Sum(terms) if terms.len() > 1 => {
            let (mut rolls, mut rest) = (Vec::new(), String::new());
            for (sign, term) in terms {
                let name = matches!(term.kind, Kind::Name(_)).then(|| cursor.text(term.span));
                match (sign, name.or_else(|| ambiguity::as_member(cursor, term))) {
                    (Sign::Plus, Some(roll)) => rolls.push(roll),
                    (Sign::Plus, None) => rest += &format!("+{}", cursor.text(term.span)),
                    (Sign::Minus, _) => rest += &format!("-{}", cursor.text(term.span)),
                }
            }
            let lets = cursor.text(Span { end: result.span.start, ..roll.span });
            let lets = lets.trim_start_matches('(');
            let each =
                (rolls.len() > 1).then(|| format!("{lets}{name}({}){rest}", rolls.join(",")));
            let mut added = terms.iter().filter(|(sign, _)| *sign == Sign::Plus);
            each.or_else(|| added.find_map(|(_, term)| around(term)))
        }
        Kind::Fold(first, rest)
            if rest.iter().all(|(operator, _)| *operator == Operator::Times) =>
        {
            around(first).or_else(|| rest.iter().find_map(|(_, factor)| around(factor)))
        }
        Kind::Fold(first, _) => around(first),
        _ => None,
    }?;
    let doubt = node.expr.span.refusal(
        format!("this `{name}` does nothing, since it sees only one number"),
        format!("leave it out, or give it a pool, as in `{name}(3#d6)+1`"),
    );
    Some(
        doubt
            .offer([node.becomes(cursor.text(roll.span))], "for the total")
            .offer([node.becomes(chosen)], "to choose among dice"),
    )
}

/// A keep or a count on copies of a die whose explosions, in a dice term, would be dice of their own.
pub(super) fn joined_explosions(
    cursor: &Cursor<'_>,
    node: Node<'_>,
    members: &[Member],
    selection: &Selection,
) -> Option<Doubt> {
    // `max` and a list of unlike dice both plainly rank whole rolls.
    if selection.needs_one {
        return None;
    }
    let mut stack: Vec<(&Expr, bool)> =
        members.iter().map(|member| (&member.roll, member.count > 1)).collect();
    let (mut whole, mut named): (Vec<Edit>, u64) = (Vec::new(), 0);
    while let Some((expr, is_copied)) = stack.pop() {
        match &expr.result().kind {
            Kind::Pool(inner) => {
                stack.extend(
                    inner.iter().map(|member| (&member.roll, is_copied || member.count > 1)),
                );
            }
            Kind::Repeat(_, inner) => stack.extend(inner.iter().map(|member| (&member.roll, true))),
            Kind::PoolName(depth, _) if named >> depth & 1 == 0 => {
                named |= 1 << depth;
                stack.extend(node.binding(*depth).map(|(_, binding)| (&binding.value, false)));
            }
            Kind::Dice(term) if is_copied && term.adds_dice() && term.successes.is_none() => {
                match (term.explode?.style, term.spans.explode?) {
                    _ if expr.span != term.spans.all => {}
                    (Explosion::ExtraDice, sign) => whole.push(sign.becomes("!!")),
                    _ => whole.push(expr.span.becomes(format!("({})", cursor.text(expr.span)))),
                }
            }
            _ => {}
        }
    }
    whole.sort_by_key(|(span, _)| span.start);
    let doubt = whole.first()?.0.refusal(
        "in a pool, an explosion's extra dice add into the die that rolled them, and are not kept or counted apart",
        "write `!!` to add them up, or count a dice term, as in `5d10!cs>=8`",
    );
    let apart = counted_apart(cursor, node, members).filter(|_| selection.keep.is_none());
    Some(doubt.offer(whole, "to add them into that die").offer(apart, "to count each extra die"))
}

/// `5d10!cs>=8` for `[5#d10!]cs>=8`, or for the same count of a name that has no other use.
fn counted_apart(cursor: &Cursor<'_>, node: Node<'_>, members: &[Member]) -> Option<Edit> {
    let typed = cursor.text(node.expr.span);
    let count = typed[typed.to_ascii_lowercase().rfind("cs")?..].trim_end_matches([')', ' ']);
    let as_terms = |members: &[Member]| {
        let term = |member: &Member| {
            let (times, die) = match &member.roll.kind {
                Kind::Repeat(times, inner) if member.count == 1 => {
                    let [Member { count: 1, roll }] = &inner[..] else { return None };
                    (cursor.text(times.span), roll)
                }
                _ => (member.count.to_string(), &member.roll),
            };
            let die = ambiguity::as_member(cursor, die).filter(|die| !die.contains('#'))?;
            Some(format!("{times}{die}{count}"))
        };
        let terms: Vec<String> = members.iter().map(term).collect::<Option<_>>()?;
        Some(if let [term] = &terms[..] {
            term.clone()
        } else {
            format!("sum({})", terms.join(", "))
        })
    };
    let Some(depth) = sole_name(members) else { return Some(node.becomes(as_terms(members)?)) };
    let (outer, binding) = node.binding(depth)?;
    let Kind::Pool(dice) = &binding.value.kind else { return None };
    let is_use = |expr: &&Expr| matches!(expr.kind, Kind::PoolName(named, _) if named == depth);
    if binding.body.descendants().filter(is_use).count() > 1 {
        return None;
    }
    let (body, span) = (binding.body.span, node.expr.span);
    let before = cursor.text(Span { end: span.start, ..body });
    let after = cursor.text(Span { start: span.end, ..body });
    let terms = as_terms(dice)?;
    Some(outer.becomes(if body == span { terms } else { format!("{before}({terms}){after}") }))
}
