//! Reads the faces of a die, from after its `d` or `x`. The term began at `start`.

use super::cursor::Cursor;
use super::{Condition, Faces, Refusal, Span};

/// It keeps a die's total weight quick to factorise, for fractions.
pub(super) const MAX_WEIGHT: u64 = 1_000_000_000_000_000;
const USAGE: &str =
    "list whole numbers, ranges and weights, as in `d[1,1,2]`, `d[10..20]` or `d[2:35,3:65]`";

pub(super) fn read(cursor: &mut Cursor<'_>, start: usize) -> Result<Faces, Refusal> {
    if cursor.eat("%") {
        Ok(Faces::range(1, 100))
    } else if cursor.eat("f") {
        Ok(Faces::range(-1, 1))
    } else if cursor.eat("[") {
        list(cursor, start)
    } else {
        Ok(Faces::range(1, sides(cursor, start)?))
    }
}

pub(super) fn sides(cursor: &mut Cursor<'_>, start: usize) -> Result<i64, Refusal> {
    let first = cursor.position;
    let sides = cursor.number()?.unwrap_or(6);
    let span = cursor.since(start);
    if sides == 0 {
        let refusal =
            span.refusal("a die needs at least one side", "write `d1` or more, or `0` for nothing");
        let zeros = cursor.since(first);
        let is_tens = cursor.text(zeros) == "00" && cursor.before(first) == 'd';
        return Err(refusal
            .offer(is_tens.then(|| zeros.becomes("100")), "for a roll from 1 to 100")
            .offer(is_tens.then(|| zeros.becomes("[0..9]*10")), "for the tens die alone"));
    }
    in_range(sides, span)
}

fn list(cursor: &mut Cursor<'_>, start: usize) -> Result<Faces, Refusal> {
    let mut ranges = Vec::new();
    while ranges.is_empty() || cursor.eat_token(",") {
        let range = range(cursor)?;
        let weight = if cursor.eat_token(":") {
            cursor.skip_spaces();
            cursor.number()?.ok_or_else(|| cursor.expected("a weight", USAGE))?
        } else {
            1
        };
        ranges.push((range, weight as u64));
    }
    cursor.skip_spaces();
    if !cursor.eat("]") {
        let dash = Span { start: cursor.position, end: cursor.position + 1 };
        let as_range = (cursor.peek() == '-').then(|| dash.becomes(".."));
        return Err(cursor.expected("`,` or `]`", USAGE).offer(as_range, "for a range"));
    }
    ranges.retain(|&(_, weight)| weight > 0);
    let faces = Faces(ranges);
    match faces.weight() {
        0 => cursor
            .since(start)
            .refuse("this die has no face with any weight", "give one a weight above zero"),
        1..=MAX_WEIGHT => Ok(faces),
        _ => cursor.since(start).refuse(
            "this die's weights add up to more than the limit of 10^15",
            "divide them all by the same number",
        ),
    }
}

fn range(cursor: &mut Cursor<'_>) -> Result<Condition, Refusal> {
    let (low, first) = face(cursor)?;
    if !cursor.eat_token("..") && !cursor.eat_token("…") {
        return Ok(Condition::equal(low));
    }
    let (high, last) = face(cursor)?;
    if high < low {
        let span = first.to(last);
        let refusal = span.refusal("this range runs backwards", "put its lower end first");
        return Err(refusal.offer([span.becomes(format!("{high}..{low}"))], ""));
    }
    Ok(Condition { low, high })
}

fn face(cursor: &mut Cursor<'_>) -> Result<(i64, Span), Refusal> {
    cursor.skip_spaces();
    let start = cursor.position;
    let sign = if cursor.eat("-") { -1 } else { 1 };
    cursor.skip_spaces();
    let number = cursor.number()?.ok_or_else(|| cursor.expected("a face", USAGE))?;
    let span = cursor.since(start);
    Ok((in_range(sign * number, span)?, span))
}

pub(super) fn in_range(face: i64, span: Span) -> Result<i64, Refusal> {
    match i32::try_from(face) {
        Ok(_) => Ok(face),
        Err(_) => span.refuse("this face is past the limit of an `i32`", "use a smaller die"),
    }
}
