//! Forms that rollers read in more than one way, which turn on whether something is a pool.

use super::cursor::Cursor;
use super::modifiers::{Action, Modifier};
use super::{
    Comparison, Count, Doubt, Edit, End, Expr, Keep, Kind, Member, Refusal, Selection, Sign, Span,
    parameter, size, term,
};

/// How an operand ends, where that decides what may follow it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    /// A dice term that gives one die, or a count.
    Dice,
    /// A dice term that can add up several dice.
    SeveralDice,
    /// A keep on a pool that can leave several.
    SeveralKept,
    /// In square brackets.
    Brackets,
    Braces,
    /// With `#`.
    Repetition,
    NamedPool,
}

/// Judges a comparison straight after `operand`. The cursor is after its `operator`.
pub(super) fn compared(
    cursor: &Cursor<'_>,
    (ending, operand): (Ending, Span),
    (comparison, operator): (Comparison, Span),
) -> Result<Option<Doubt>, Refusal> {
    let (dice, sign) = (cursor.text(operand), cursor.text(operator));
    if ending == Ending::Dice {
        return if sign == "!=" {
            Err(term::not_equal(cursor, operand, operator))
        } else {
            Ok(None)
        };
    }
    let mut right = cursor.clone();
    right.skip_spaces();
    let target_start = right.position;
    let target =
        right.signed_number().ok().flatten().filter(|_| !"+-*/#dx".contains(right.peek_token()));
    let typed = cursor.text(right.since(target_start));
    let (span, as_total) = match target {
        Some(_) => (right.since(operand.start), format!("({dice}){sign}{typed}")),
        None => (operand.to(operator), format!("({dice}){sign}")),
    };
    let pool = match ending {
        Ending::Repetition => format!("[{dice}]"),
        Ending::NamedPool => format!("{dice} "),
        _ => dice,
    };
    let condition = target.and_then(|target| match comparison {
        Comparison::Below => Some(format!("<={}", target - 1)),
        Comparison::AtMost => Some(format!("<={typed}")),
        Comparison::Equal => Some(format!("={typed}")),
        Comparison::AtLeast => Some(format!(">={typed}")),
        Comparison::Above => Some(format!(">={}", target + 1)),
        Comparison::Unequal => None,
    });
    let (as_total, as_count) =
        ([span.becomes(as_total)], condition.map(|on| span.becomes(format!("{pool}cs{on}"))));
    let help = "count successes with `cs`, or put the dice in parentheses to compare their total";
    if matches!(ending, Ending::Brackets | Ending::Repetition) {
        let doubt = span.refusal("this may compare each of the pool's rolls or their total", help);
        return Ok(Some(
            doubt.offer(as_total, "to compare the total").offer(as_count, "to count successes"),
        ));
    }
    let refusal = span.refusal("this may compare each die or their total", help);
    Err(refusal.offer(as_count, "to count successes").offer(as_total, "to compare the total"))
}

/// Refuses `max` or `min`, which is all of `call`, of one term or keep that adds up several dice.
pub(super) fn extreme_of_total(
    cursor: &Cursor<'_>,
    end: End,
    call: Span,
    member: &Expr,
) -> Refusal {
    let keep = if end == End::Highest { "kh1" } else { "kl1" };
    let (dice, is_bare) = (member.result(), !matches!(member.kind, Kind::Let(_)));
    let text = cursor.text(dice.span);
    let has_keep = !matches!(&dice.kind, Kind::Dice(term) if term.keep.is_none());
    let whole = if is_bare { call } else { dice.span };
    dice.span
        .refusal(
            "this may mean one of the dice or their total",
            format!("keep one die, as in `3d6{keep}`, or put the dice in parentheses"),
        )
        .offer((!has_keep).then(|| whole.becomes(format!("{text}{keep}"))), "for one die")
        .offer([whole.becomes(if is_bare { text } else { format!("({text})") })], "for the total")
}

/// The only member of a pool, if it has just one.
pub(super) fn single_member(members: &[Member]) -> Option<&Expr> {
    match members {
        [Member { count: 1, roll }] => match &roll.result().kind {
            Kind::Pool(inner) => single_member(inner),
            _ => (!roll.is_pool()).then(|| roll.result()),
        },
        _ => None,
    }
}

pub(super) fn has_several_dice(roll: &Expr) -> bool {
    let dice = roll.descendants().map(|expr| match &expr.kind {
        Kind::Dice(term) if term.is_one_die() && !term.adds_dice() => 1,
        Kind::Dice(_) | Kind::RollOver(_) | Kind::Repeat(..) | Kind::PoolName(..) => 2,
        Kind::Pool(members) | Kind::Select(members, _) => {
            members.iter().filter(|member| member.count > 1).count()
        }
        _ => 0,
    });
    dice.sum::<usize>() > 1
}

/// Refuses modifiers on a pool whose only member holds several dice.
pub(super) fn check_single_member(
    cursor: &Cursor<'_>,
    pool: Span,
    member: &Expr,
    modifiers: &[Modifier],
) -> Result<(), Refusal> {
    if !has_several_dice(member) {
        return Ok(());
    }
    let typed = cursor.text(member.span);
    let each = match &member.kind {
        Kind::Dice(_) => Some(typed.clone()),
        Kind::Sum(terms) => {
            let members = terms
                .iter()
                .map(|(sign, term)| as_member(cursor, term).filter(|_| *sign == Sign::Plus));
            members.collect::<Option<Vec<_>>>().map(|members| format!("[{}]", members.join(",")))
        }
        _ => None,
    };
    let help = "list the dice one by one, as in `[4#d6,3#d8]k4`, or leave the modifier out";
    Err(cursor
        .since(pool.start)
        .refusal("this may mean each die or the pool's one total", help)
        .offer(each.map(|each| pool.becomes(each)), "for each die")
        .offer(as_total(cursor, pool, format!("({typed})"), modifiers), "for the total"))
}

/// A keep, first among `modifiers`, that leaves all the rolls of `pool` but not all of its dice.
pub(super) fn keeps_all(
    cursor: &Cursor<'_>,
    pool: Span,
    members: &[Member],
    modifiers: &[Modifier],
    selection: Selection,
) -> Option<Doubt> {
    let Some(Keep::Best(_, kept)) = selection.keep else { return None };
    size(members).filter(|&size| size <= kept.into())?;
    let keep = modifiers.first()?.span;
    // In a roll by level, it may keep them all at just this level.
    let typed = cursor.text(pool);
    let mut counts = typed.split('#').rev().skip(1).map(|count| count.trim_end_matches([' ', ')']));
    if cursor.has_parameter(keep) || counts.any(|count| count.ends_with(parameter::is_marked)) {
        return None;
    }
    let removed = cursor.with_spaces_before(keep);
    let same = match cursor.at(pool.start).peek() {
        _ if selection.successes.is_some() => vec![keep.becomes("")],
        '@' => vec![pool.prefixed("sum("), removed.becomes(")")],
        _ => vec![pool.prefixed("sum"), removed.becomes("")],
    };
    let dice = members.iter().fold(0_u64, |dice, Member { count, roll }| {
        dice.saturating_add(u64::from(*count) * most_dice(roll))
    });
    let each_die = members.iter().filter_map(|Member { roll, .. }| {
        Some(roll.span.becomes(as_member(cursor, roll).filter(|dice| dice.contains('#'))?))
    });
    let each_die: Vec<Edit> = each_die.collect();
    (dice > kept.into() && !each_die.is_empty()).then(|| {
        keep.refusal(
            "this keep does nothing, since the pool holds no more rolls than it keeps",
            "leave it out, or list the dice one by one, as in `[2#d6,d8]kh2`",
        )
        .offer(same, "to add them all")
        .offer(each_die, "to choose among dice")
    })
}

/// The count of a dice term, at most. Anything else is one roll.
pub(super) fn most_dice(roll: &Expr) -> u64 {
    let Kind::Dice(term) = &roll.kind else { return 1 };
    if let Count::Fixed(count) = term.count { count.into() } else { u32::MAX.into() }
}

/// `8x2d6`, which is eight exploding d2 less the lowest six. The cursor is after the count.
pub(super) fn times_dice(cursor: &Cursor<'_>, start: usize) -> Option<Doubt> {
    let (mut rest, x) = (cursor.clone(), Span { start: cursor.position, end: cursor.position + 1 });
    if !(start < x.start && rest.eat("x") && rest.number().ok()?.is_some() && rest.eat("d")) {
        return None;
    }
    let d = rest.since(rest.position - 1);
    // A die of one side is no reading, so `4x6d1` drops a die.
    let is_die = rest.eat("%") || rest.eat("f") || rest.number().ok()?? > 1;
    is_die.then(|| {
        rest.since(start)
            .refusal(
                "this `x` may mean \"times\", or exploding dice of which some are dropped",
                "write `#` to repeat a roll, `*` to multiply it, or `dl` to drop dice",
            )
            .offer([x.becomes("#")], "to roll it that many times")
            .offer([x.becomes("*")], "to multiply")
            .offer([d.becomes("dl")], "to drop exploding dice")
    })
}

/// `3#d8` for `3d8`.
pub(super) fn as_member(cursor: &Cursor<'_>, expr: &Expr) -> Option<String> {
    let Kind::Dice(term) = &expr.kind else { return None };
    let die = cursor.text(term.spans.die.to(term.spans.all));
    match &*cursor.text(term.spans.count()) {
        _ if term.keep.is_some() || term.successes.is_some() || term.spans.all.is_empty() => None,
        "" | "1" => Some(die),
        count => Some(format!("{count}#{die}")),
    }
}

/// What modifiers on `pool`, which end at the cursor, come to if it is the one `number`.
pub(super) fn as_total(
    cursor: &Cursor<'_>,
    pool: Span,
    number: String,
    modifiers: &[Modifier],
) -> Option<Edit> {
    let text = match modifiers {
        [Modifier { action: Action::Keep(_), .. }] => number,
        [Modifier { action: Action::Successes, span, .. }] => {
            format!("({number}{})", cursor.text(Span { start: span.start + 2, ..*span }))
        }
        _ => return None,
    };
    Some(cursor.since(pool.start).becomes(text))
}
