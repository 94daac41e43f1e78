//! Dice terms that are rarely what was meant.

use super::Node;
use crate::dice::notation::cursor::Cursor;
use crate::dice::notation::{Edit, Expr, Kind, Member, Sign, Span, Term, Warning, ambiguity};

pub(super) fn warnings(cursor: &Cursor<'_>, node: Node<'_>, term: &Term) -> [Option<Warning>; 3] {
    [idle_keep(cursor, node, term), digit_dice(cursor, node, term), crit_mark(cursor, term)]
}

fn idle_keep(cursor: &Cursor<'_>, node: Node<'_>, term: &Term) -> Option<Warning> {
    let (keep, all) = (term.spans.keep.filter(|_| term.is_one_die())?, term.spans.all);
    let count = Span { end: term.spans.die.start, ..all };
    let is_this = |expr: &Expr| expr.span == all && matches!(expr.kind, Kind::Dice(_));
    let parent = node.parent().map(|parent| parent.expr).filter(|_| is_this(node.expr));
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
            let spaces = Span { end: keep.start, ..cursor.with_spaces_before(keep) };
            Some(vec![earlier.becomes(format!("[{members}")), spaces.becomes("]")])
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

fn digit_dice(cursor: &Cursor<'_>, node: Node<'_>, term: &Term) -> Option<Warning> {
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
        all.becomes(if node.parent().is_none() { sum.to_owned() } else { format!("({sum})") })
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
