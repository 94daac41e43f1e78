//! A chance, such as `25%` or `1 in 512`, as a whole condition of `binom` or `if`.
//!
//! It is spelled as in a config, except that `/` divides and a comma ends the argument.

use num_integer::Integer;

use super::cursor::Cursor;
use super::faces::MAX_WEIGHT;
use super::{Condition, Expr, Faces, Kind, Refusal, Span, Term, parameter};
use crate::base::chance;
use crate::base::ratio::Ratio;

/// Whether the argument at `index` of `function` must be a condition, and is a chance.
pub(super) fn is_next(cursor: &Cursor<'_>, function: &str, index: usize) -> bool {
    let follower = match function {
        "binom" if index == 1 => ",)",
        // The last argument is the value for otherwise.
        "if" if index % 2 == 0 => ",",
        _ => return false,
    };
    let mut rest = cursor.clone();
    skip(&mut rest) && follower.contains(rest.peek_token())
}

/// Reads what `is_next` found, as a die with the faces 0 and 1.
pub(super) fn read(cursor: &mut Cursor<'_>) -> Result<Expr, Refusal> {
    cursor.skip_spaces();
    let start = cursor.position;
    skip(cursor);
    let span = cursor.since(start);
    let typed = parameter::plain(&cursor.text(span));
    let Ok(Ratio { numerator, denominator }) = chance::exact(&typed) else {
        let help = match as_count(cursor, span) {
            Some(count) => format!("for a count with that average, write `{count}`"),
            None => "write it as in `if(17.5%, 1, 0)` or `binom(10, 1 in 2500)`, with no separator for thousands".to_owned(),
        };
        return span.refuse("this is not a chance from 0% to 100%", help);
    };
    let divisor = numerator.gcd(&denominator);
    let weights = [numerator, denominator].map(|part| u64::try_from(part / &divisor));
    let [Ok(holds), Ok(all @ ..=MAX_WEIGHT)] = weights else {
        return span
            .refuse("this chance is finer than the limit of 1 in 10^15", "use fewer digits");
    };
    let mut faces = vec![(Condition::equal(0), all - holds), (Condition::equal(1), holds)];
    faces.retain(|&(_, weight)| weight > 0);
    Ok(Expr::new(Kind::Dice(Box::new(Term::plain(1, Faces(faces)))), span))
}

/// `2+binom(1, 30%)` for `230%`: two for certain, and perhaps a third.
pub(super) fn as_count(cursor: &Cursor<'_>, percentage: Span) -> Option<String> {
    let typed = parameter::plain(&cursor.text(percentage));
    let number = typed.strip_suffix(['%', '％'])?.trim_end();
    let (whole, decimals) = number.split_at(number.find('.').unwrap_or(number.len()));
    let percent: u64 = whole.parse().ok().filter(|&percent| percent >= 100)?;
    Some(match (percent % 100, decimals) {
        (0, "") => (percent / 100).to_string(),
        (rest, _) => format!("{}+binom(1, {rest}{decimals}%)", percent / 100),
    })
}

/// Passes over a chance, and says whether there was one.
fn skip(cursor: &mut Cursor<'_>) -> bool {
    skip_decimal(cursor)
        && (cursor.eat_token("%")
            || cursor.eat_token("％")
            || (cursor.eat_token("in") && skip_decimal(cursor)))
}

fn skip_decimal(cursor: &mut Cursor<'_>) -> bool {
    cursor.skip_spaces();
    let whole = cursor.digits();
    cursor.position += whole;
    let fraction = if cursor.eat(".") { cursor.digits() } else { 0 };
    cursor.position += fraction;
    whole + fraction > 0
}
