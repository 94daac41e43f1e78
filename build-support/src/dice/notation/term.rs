//! A dice term, such as `4d6ro1k3`, and the readings of one that are refused.

use super::cursor::Cursor;
use super::modifiers::{self, Action, Modifier};
use super::{
    Comparison, Condition, Count, End, Explode, Explosion, Expr, Faces, Kind, Member, Refusal,
    Reroll, Selection, Span, Term, faces, hints, selection,
};

/// Reads from the `d` or `x`. The term's count began at `start`. It also says whether the term can
/// add up several dice, which other rollers treat as a pool.
pub(super) fn read(
    cursor: &mut Cursor<'_>,
    start: usize,
    count: Count,
) -> Result<(Kind, bool), Refusal> {
    let (letter, is_x) = (cursor.position, cursor.peek() == 'x');
    cursor.position += 1;
    let mut term = if is_x {
        exploding_die(cursor, start)?
    } else {
        Term::plain(1, faces::read(cursor, start)?)
    };
    term.spans.die = cursor.since(letter);
    let modifiers = modifiers::read(cursor, true)?;
    term.spans.all = cursor.since(start);
    hints::check_foreign_modifier(cursor, Some(&term))?;
    modifiers::check_order(cursor, &modifiers)?;
    for modifier in &modifiers {
        check_not_equal(cursor, start, modifier)?;
        check_capped(cursor, &term, modifier)?;
        check_times(cursor, modifier)?;
        if is_x && !modifier.action.selects() {
            return modifier.span.refuse(
                "an `x` die already explodes, and takes only keep, drop and `cs`",
                "write the die with `d`, as in `d6ro1!!`",
            );
        }
        apply(cursor, &mut term, modifier)?;
    }
    let size = match count {
        Count::Fixed(count) => Some(count.into()),
        Count::Rolled(_) => None,
    };
    let selection = selection::read(&modifiers, size)?;
    let is_several =
        selection.adds_several(size) || (term.adds_dice() && selection.successes.is_none());
    Ok((selected(term, count, selection), is_several))
}

/// A term keeps from one end of a fixed count. Any other keep makes it a pool of single dice.
fn selected(mut term: Term, count: Count, selection: Selection) -> Kind {
    let keep = match count {
        _ if selection.keep.is_none() => Some(None),
        Count::Fixed(count) => {
            let ranks = selection.ranks(count.into());
            let kept = (ranks.end - ranks.start) as u32;
            match (ranks.start == 0, ranks.end == count.into()) {
                (true, true) => Some(None),
                (true, false) => Some(Some((End::Lowest, kept))),
                (false, true) => Some(Some((End::Highest, kept))),
                (false, false) => None,
            }
        }
        Count::Rolled(_) => None,
    };
    if let Some(keep) = keep {
        return Kind::Dice(Box::new(Term { count, keep, successes: selection.successes, ..term }));
    }
    let span = term.spans.all;
    (term.spans.keep, term.spans.successes) = (None, None);
    let roll = Expr::new(Kind::Dice(Box::new(term)), span);
    let member = match count {
        Count::Fixed(count) => Member { count, roll },
        Count::Rolled(count) => {
            let dice = Kind::Repeat(Box::new(count), vec![Member { count: 1, roll }]);
            Member { count: 1, roll: Expr::new(dice, span) }
        }
    };
    Kind::Select(vec![member], Box::new(selection))
}

fn exploding_die(cursor: &mut Cursor<'_>, start: usize) -> Result<Term, Refusal> {
    let is_spaced = cursor.peek() == ' ' && cursor.peek_token().is_ascii_digit();
    if cursor.peek_word() == "d" || cursor.peek_token() == '(' || is_spaced {
        let x = Span { start: cursor.position - 1, end: cursor.position + cursor.spaces() };
        let repeats = start < x.start && hints::has_dice_next(cursor);
        let help = "write `*` to multiply, or give an exploding die its sides, as in `3x10`";
        return Err(cursor
            .since(start)
            .refusal("this `x` may mean \"times\"", help)
            .offer(repeats.then(|| x.becomes("#")), "to roll it that many times")
            .offer([x.becomes("*")], "to multiply")
            .offer(is_spaced.then(|| x.becomes("x")), "for exploding dice"));
    }
    let sides = faces::sides(cursor, start)?;
    if sides == 1 {
        return refuse_endless_explosion(cursor.since(start));
    }
    Ok(Term::exploding(1, sides))
}

fn check_not_equal(cursor: &Cursor<'_>, start: usize, modifier: &Modifier) -> Result<(), Refusal> {
    if modifier.spelling != "!" || modifier.comparison != Some(Comparison::Equal) {
        return Ok(());
    }
    let dice = Span { start, end: modifier.span.start };
    Err(not_equal(cursor, dice, modifier.span))
}

/// Refuses `!=`, which starts `operator`, straight after `dice`.
pub(super) fn not_equal(cursor: &Cursor<'_>, dice: Span, operator: Span) -> Refusal {
    let sign =
        Span { end: operator.start + 2 + cursor.at(operator.start + 2).spaces(), ..operator };
    let explodes = cursor.with_spaces_before(sign).becomes("x=");
    operator
        .refusal(
            "`!=` may mean \"not equal\" or \"explode on\"",
            "put the dice in parentheses to compare them, or explode with `x=`",
        )
        .offer(dice.wrapped("(", ")"), "for not equal")
        .offer([explodes], "to explode on that face")
}

/// Refuses `!1=8`, which in some rollers explodes on an 8 at most once.
fn check_capped(cursor: &Cursor<'_>, term: &Term, modifier: &Modifier) -> Result<(), Refusal> {
    let mut rest = cursor.at(modifier.span.end);
    let is_capped = modifier.action == Action::Explode(Explosion::ExtraDice)
        && (modifier.comparison, modifier.number) == (None, Some(1));
    let Some(comparison) = rest.comparison().filter(|_| is_capped) else { return Ok(()) };
    let is_top = comparison == Comparison::Equal && rest.signed_number()? == Some(term.faces.top());
    let replaced = if is_top { rest.since(modifier.span.start) } else { modifier.span };
    Err(modifier
        .span
        .refusal("an explosion takes no limit", "explode at most once with `!o`")
        .offer([replaced.becomes("!o")], "to explode at most once"))
}

fn check_times(cursor: &Cursor<'_>, modifier: &Modifier) -> Result<(), Refusal> {
    let is_last = modifier.span.end == cursor.position;
    let operand_follows = is_last && matches!(cursor.peek_token(), '0'..='9' | '(');
    if modifier.spelling != "x"
        || modifier.comparison.is_some()
        || !(modifier.number.is_some() || operand_follows)
    {
        return Ok(());
    }
    let x = Span { end: modifier.span.start + 1, ..modifier.span };
    let help = "write `*` to multiply, or explode with a condition, as in `2d6!>=5`";
    Err(modifier
        .span
        .refusal("this `x` may mean \"times\" or \"explode\"", help)
        .offer(is_last.then(|| x.becomes("*")), "to multiply")
        .offer(modifier.number.map(|_| x.becomes("!>=")), "to explode"))
}

fn apply(cursor: &Cursor<'_>, term: &mut Term, modifier: &Modifier) -> Result<(), Refusal> {
    let span = modifier.span;
    match modifier.action {
        Action::BareReroll => {
            let r = Span { end: span.start + 1, ..span };
            let face =
                if modifier.number.is_none() && modifier.comparison.is_none() { "1" } else { "" };
            return Err(span
                .refusal(
                    "a bare `r` rerolls once in some rollers and until clear in others",
                    "write `ro` to reroll once, or `rr` to reroll until clear",
                )
                .offer([r.becomes(format!("ro{face}"))], "to reroll once")
                .offer([r.becomes(format!("rr{face}"))], "to reroll until clear"));
        }
        Action::Reroll { until_clear } => {
            let on = modifier.condition()?;
            if every_face_meets(&term.faces, on, span)? && until_clear {
                return span.refuse(
                    "every face rerolls, without end",
                    "narrow the condition, or reroll once with `ro`",
                );
            }
            term.reroll = Some(Reroll { on, until_clear });
        }
        Action::Explode(style) => {
            let on = explosion_condition(cursor, term, modifier)?;
            if every_face_meets(&term.faces, on, span)? && style != Explosion::Once {
                return refuse_endless_explosion(span);
            }
            term.explode = Some(Explode { on, style });
            term.spans.explode = Some(Span { end: span.start + modifier.spelling.len(), ..span });
        }
        Action::Clamp(end) => term.clamp = Some(clamp(term, end, modifier)?),
        Action::Keep(_) | Action::Drop(_) if term.adds_dice() => {
            let compound = term.spans.explode.map(|sign| sign.becomes("!!"));
            return Err(span
                .refusal(
                    "rollers differ on whether keep and drop see an explosion's extra dice",
                    "compound each die with `!!`, as in `2d6!!kh1`",
                )
                .offer(compound, "to compound each die first"));
        }
        Action::Keep(_) => term.spans.keep = Some(span),
        Action::Drop(_) => {}
        Action::Successes | Action::Failures => {
            term.spans.successes = Some(term.spans.successes.unwrap_or(span).to(span));
        }
    }
    Ok(())
}

fn explosion_condition(
    cursor: &Cursor<'_>,
    term: &Term,
    modifier: &Modifier,
) -> Result<Condition, Refusal> {
    let is_last = modifier.span.end == cursor.position;
    let is_spaced = is_last && modifier.number.is_none() && cursor.peek() == ' ';
    if is_spaced && (modifier.comparison.is_some() || "<>=≤≥".contains(cursor.peek_token())) {
        let letters = Span { end: modifier.span.start + modifier.spelling.len(), ..modifier.span };
        let mut rest = cursor.at(letters.end);
        rest.skip_spaces();
        rest.comparison();
        rest.skip_spaces();
        let sign = rest.since(letters.end);
        let help = "put the dice in parentheses to compare their total, or leave out the spaces";
        return Err(modifier
            .span
            .refusal("with a space, this may compare the total or say which faces explode", help)
            .offer(term.spans.all.to(letters).wrapped("(", ")"), "to compare")
            .offer([sign.becomes(cursor.text(sign))], "to explode on those faces"));
    }
    match (modifier.comparison, modifier.number) {
        (None, None) => Ok(Condition::equal(term.faces.top())),
        _ => modifier.condition(),
    }
}

fn clamp(term: &Term, end: End, modifier: &Modifier) -> Result<Condition, Refusal> {
    let Modifier { span, spelling, .. } = *modifier;
    let Some(number) = modifier.number else {
        return span.refuse(
            format!("`{spelling}` needs a number"),
            format!("write it as in `4d6{spelling}3`"),
        );
    };
    if term.explode.is_some() {
        return span.refuse(
            format!("rollers differ on whether `{spelling}` comes before or after an explosion"),
            "bound each exploded die in a pool, as in `4#max(x6, 2)`",
        );
    }
    let mut range = term.clamp.unwrap_or(Condition::ANY);
    *if end == End::Lowest { &mut range.low } else { &mut range.high } =
        faces::in_range(number, span)?;
    if range.low > range.high {
        return span.refuse(
            "this die's floor is above its ceiling",
            "`min` is the least that a die counts for, and `max` the most",
        );
    }
    Ok(range)
}

/// Refuses a condition that no face meets.
fn every_face_meets(faces: &Faces, condition: Condition, span: Span) -> Result<bool, Refusal> {
    match faces.weight_meeting(condition) {
        0 => span.refuse(
            "no face of the die meets this condition",
            "name faces that the die has. To compare the total, put the dice in parentheses",
        ),
        meeting => Ok(meeting == faces.weight()),
    }
}

fn refuse_endless_explosion<T>(span: Span) -> Result<T, Refusal> {
    span.refuse(
        "every face explodes, without end",
        "leave a face that does not explode, or explode once with `!o`",
    )
}
