//! A row's `level` and `moves`, and its lists of values by level.

use std::ops::RangeInclusive;

use crate::base::literal::Literal;
use crate::config::document::{Value, literal};
use crate::diagnostic::{Fault, Located, quoted};
use crate::kinds::drops::{Move, WrittenList};

const LEVELS: &str = "write a range such as \"10..19\", or \"80+\" for that level and above";
const MOVES: &str = "write \"+1\" to go up, \"-2\" to go down, or \"to 0\" to go to that level";

/// The levels, and whether they are one bare number.
pub(super) fn levels(written: &Literal) -> Result<(RangeInclusive<u32>, bool), Fault> {
    let (Literal::Text(text) | Literal::Number(text)) = written else {
        return Err(written.is_not("a level", LEVELS));
    };
    let text = text.trim();
    let ends = ["..=", "..", "…", "-", "–", "—"].into_iter().find_map(|sign| text.split_once(sign));
    let (first, last) = match (text.strip_suffix('+'), ends) {
        (Some(first), _) | (_, Some((first, ""))) => (first, None),
        (_, Some((first, last))) => (first, Some(last)),
        _ => (text, Some(text)),
    };
    let number = |end| whole(end).unwrap_or_else(|| Err(written.is_not("a level", LEVELS)));
    let (first, is_bare, last) =
        (number(first)?, last == Some(text), last.map_or(Ok(u32::MAX), number)?);
    if first > last {
        let cause = format!("the levels {} run backwards", quoted(text));
        return Err(Fault::new(cause, format!("write \"{last}..{first}\"")));
    }
    Ok((first..=last, is_bare))
}

pub(super) fn moves(written: &Literal) -> Result<Move, Fault> {
    let not_a_move = || written.is_not("a move", MOVES);
    let (Literal::Text(text) | Literal::Number(text)) = written else { return Err(not_a_move()) };
    let text = text.trim().to_ascii_lowercase().replace(['−', '–'], "-");
    let (sign, digits) = text.split_at(text.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
    let number = whole(digits).ok_or_else(not_a_move)??;
    match (sign.trim(), matches!(written, Literal::Text(_))) {
        ("+", true) => Ok(Move::Up(number)),
        ("-", true) => Ok(Move::Down(number)),
        ("to", _) => Ok(Move::To(number)),
        ("-", false) => {
            Err(written.is_not("a move", &format!("write it in quotes: \"-{number}\"")))
        }
        ("" | "+", _) => Err(Fault::new(
            format!("`moves = {text}` may go up by {number}, or go to level {number}"),
            format!("write \"+{number}\" or \"to {number}\", in quotes"),
        )),
        _ => Err(not_a_move()),
    }
}

/// `None` unless it is all digits.
fn whole(text: &str) -> Option<Result<u32, Fault>> {
    let text = text.trim();
    (!text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())).then(|| {
        let cause = || format!("{} is past the highest level, 4,294,967,295", quoted(text));
        text.parse().map_err(|_| Fault::new(cause(), "lower it"))
    })
}

/// If the value of `key` is a list, checks that it fits the row's `levels`.
pub(super) fn check_values(
    key: &str,
    value: &Value<'_>,
    levels: Option<&RangeInclusive<u32>>,
    keeps_level: bool,
) -> Result<(), Fault> {
    let Some(values) = value.get_ref().as_array() else { return Ok(()) };
    let room = levels.map_or(u64::MAX, |levels| u64::from(levels.end() - levels.start()) + 1);
    let (problem, help) = match &values[..] {
        [] => ("is an empty list".to_owned(), "give it a value, or remove it".to_owned()),
        values if levels.is_none() && !keeps_level => {
            let one = match values {
                [low, high] if key == "count" => {
                    let range = format!("\"{}..{}\"", literal(low).value, literal(high).value);
                    format!("for a range, write {}", quoted(&range))
                }
                _ => "write one value".to_owned(),
            };
            (
                "is a list, but this row has no `level`".to_owned(),
                format!(
                    "{one}. For a value at each level, say where they start, as in `level = \"1+\"`"
                ),
            )
        }
        values if values.len() as u64 > room => (
            format!(
                "has {} values, but this row has only {room} level{}",
                values.len(),
                if room == 1 { "" } else { "s" }
            ),
            "give it one value for each level, or widen `level`".to_owned(),
        ),
        _ => return Ok(()),
    };
    Err(Fault::new(format!("`{key}` {problem}"), help))
}

/// Each bare number that may mean more levels, and the first gap between rows.
pub(super) fn doubts(list: &WrittenList) -> Vec<Located<Fault>> {
    if !list.has_bands() {
        return Vec::new();
    }
    let mut firsts: Vec<u32> = list.rows.iter().map(|row| row.span().0).collect();
    firsts.sort_unstable();
    let is_followed =
        |level: u32| level.checked_add(1).is_none_or(|next| firsts.binary_search(&next).is_ok());
    let bare = list.rows.iter().filter(|row| row.has_bare_level && !list.keeps_level);
    let bare = bare.filter(|row| !is_followed(row.span().0)).map(|row| {
        let level = row.span().0;
        let value = Fault::new(
            format!("`level = {level}` is that level alone, so this row never drops above it"),
            format!("write \"{level}+\" for that level and above, or \"{level}..{level}\" for that one alone"),
        );
        Located { offset: row.offset, value }
    });
    // Bands with no rows never touch, so one that is neither the first nor the last is a gap.
    let gap = list.bands.windows(3).find(|bands| bands[1].rows.is_empty()).map(|bands| {
        let value = Fault::new(
            "this list has no rows, though it has some below and above, so it gives nothing there",
            "widen a row's `level`. If nothing is meant to drop, add a row with that `level`, a `weight` and no `item`",
        );
        let value = bands[1].locate(value);
        Located { offset: list.rows[bands[2].rows[0]].offset, value }
    });
    bare.chain(gap).collect()
}
