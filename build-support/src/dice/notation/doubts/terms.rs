//! Dice terms that have a second reading.

use super::Node;
use crate::dice::notation::cursor::Cursor;
use crate::dice::notation::{Doubt, Edit, Kind, Sign, Span, Term, ambiguity, parameter};

pub(super) fn doubts(cursor: &Cursor<'_>, node: Node<'_>, term: &Term) -> [Option<Doubt>; 3] {
    [idle_keep(cursor, node, term), digit_dice(cursor, node, term), crit_mark(cursor, term)]
}

/// A keep on one die, which may be meant for the dice before it too, or lack a count.
fn idle_keep(cursor: &Cursor<'_>, node: Node<'_>, term: &Term) -> Option<Doubt> {
    let (keep, all) = (term.spans.keep.filter(|_| term.is_one_die())?, term.spans.all);
    let (count, removed) = (term.spans.count(), cursor.with_spaces_before(keep));
    if cursor.has_parameter(count) {
        return None;
    }
    let kept = parameter::plain(&cursor.text(keep));
    let kept: u64 = kept.trim_start_matches(char::is_alphabetic).parse().unwrap_or(1);
    let parent = node.parent().map(|parent| parent.expr).filter(|_| node.expr.span == all);
    let before = cursor.with_spaces_before(all).start;
    let mut added = Vec::new();
    if let Some(Kind::Sum(terms)) = parent.map(|parent| &parent.kind) {
        let backwards = terms.iter().rev().skip_while(|(_, term)| !node.is(term));
        let terms = backwards.take_while(|(sign, _)| *sign == Sign::Plus).skip(1);
        added
            .extend(terms.map_while(|(_, term)| Some((term, ambiguity::as_member(cursor, term)?))));
    }
    let (dice, choice) = if cursor.before(before) == '#' {
        let sign = cursor.with_spaces_before(Span { start: before - 1, end: count.end });
        (parent?.pool_size().unwrap_or(u64::MAX), vec![sign.becomes("")])
    } else if let Some((first, _)) = added.last() {
        let members: String = added.iter().rev().map(|(_, member)| format!("{member},")).collect();
        let opened = first.span.to(count).becomes(format!("[{members}"));
        let dice: u64 = added.iter().map(|(term, _)| ambiguity::most_dice(term)).sum();
        (dice + 1, vec![opened, Span { end: keep.start, ..removed }.becomes("]")])
    } else if count.is_empty() {
        (kept + 1, vec![count.becomes((kept + 1).to_string())])
    } else {
        return None;
    };
    (dice > kept).then(|| {
        keep.refusal(
            "this keep does nothing, since it sees only one die",
            "leave it out, or give it a pool, as in `[d6,d10]k1`",
        )
        .offer([removed.becomes("")], "to keep every die")
        .offer(choice, "to choose among dice")
    })
}

fn digit_dice(cursor: &Cursor<'_>, node: Node<'_>, term: &Term) -> Option<Doubt> {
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

fn crit_mark(cursor: &Cursor<'_>, term: &Term) -> Option<Doubt> {
    let (successes, all) = (term.spans.successes?, term.spans.all);
    let after = cursor.at(cursor.label_after(all).end);
    let is_one = match term.keep {
        Some((_, kept)) => {
            kept == 1 && !term.spans.keep.is_some_and(|keep| cursor.has_parameter(keep))
        }
        None => term.is_one_die(),
    } && !cursor.has_parameter(term.spans.count());
    (is_one && !term.adds_dice() && "+-*/".contains(after.peek_token())).then(|| {
        let cause = "this `cs` counts the die as 1 or 0, where some rollers only mark a crit";
        successes
            .refusal(cause, "leave it out, or put the term in parentheses")
            .offer(all.wrapped("(", ")"), "to count")
            .offer([cursor.with_spaces_before(successes).becomes("")], "for the die's own value")
    })
}
