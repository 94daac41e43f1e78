//! One cell as a TOML value, spelled alike however it was saved. `None` leaves its key out.
//!
//! Whether a value is allowed, and what a roll means, is left to the config's reader.

use prd_tables_build::__tool::{Fault, quoted};

use super::numbers::{Style, is_digits, percentage};
use super::spoiled;
use crate::commands::import::list::string;

/// A tick box is saved in the spreadsheet's own language.
const YES: &str = "yes y true x 1 wahr vrai verdadero verdadeiro vero waar prawda истина";
const NO: &str = "no n false 0 falsch faux falso onwaar fałsz ложь";

pub type Read = Result<Option<String>, Fault>;

pub fn item(cell: &str) -> Read {
    spoiled::check_name(cell)?;
    // The `'` keeps a spreadsheet from seeing a formula, and some save it.
    let bare = cell.strip_prefix('\'').filter(|bare| bare.starts_with(['@', '+', '-', '=']));
    Ok((!cell.eq_ignore_ascii_case("nothing")).then(|| string(bare.unwrap_or(cell))))
}

pub fn flag(cell: &str) -> Read {
    let word = cell.to_lowercase();
    match [YES, NO].map(|words| words.split(' ').any(|known| known == word)) {
        [true, _] => Ok(Some("true".to_owned())),
        [_, true] => Ok(None),
        _ => Err(Fault::new(
            format!("{} is not a yes or a no", quoted(cell)),
            "write `yes`, `true`, `x` or `1`, or leave it empty",
        )),
    }
}

/// A chance or a weight. `is_percent` is whether its heading has a `%`.
pub fn odds(cell: &str, is_chance: bool, is_percent: bool, style: Style) -> Read {
    let cell = cell.trim_start_matches('\'');
    let signed = cell.strip_suffix(['%', '％']).or_else(|| cell.strip_prefix('%')).map(str::trim);
    if let Some(number) = signed.or(is_percent.then_some(cell)).and_then(percentage) {
        return Ok(Some(string(&format!("{number}%"))));
    }
    if is_chance && percentage(cell).is_some() {
        return Err(Fault::new(
            format!("{} has no % sign, so it may be a fraction or a percentage", quoted(cell)),
            "write it as in `5%` or `1 in 20`, or head the column `Chance %` if all its numbers are percentages",
        ));
    }
    if let Some(number) = style.number(cell)? {
        return Ok(Some(literal(number)));
    }
    spoiled::check_figure(cell)?;
    let lower = cell.to_ascii_lowercase();
    for (sign, written) in [("/", "/"), ("in", " in ")] {
        if let Some([part, all]) = pair(&lower, sign, style)? {
            return Ok(Some(string(&format!("{part}{written}{all}"))));
        }
    }
    if lower == "rest" {
        return Ok(Some(string(&lower)));
    }
    let problem = match (cell.starts_with(['-', '−']) && cell.contains(char::is_numeric), is_chance)
    {
        (true, _) => "is negative",
        (_, true) => "is not a chance",
        (_, false) => "is not a weight",
    };
    let example = if is_chance { "`5%`, `1/128` or `1 in 128`" } else { "`35`, `5%` or `rest`" };
    let help = format!("write one such as {example}, or leave the cell empty");
    Err(Fault::new(format!("{} {problem}", quoted(cell)), help))
}

pub fn count(cell: &str, style: Style) -> Read {
    let cell = cell.trim_start_matches('\'');
    if let Some(number) = style.number(cell)? {
        return Ok(range(&number, &number));
    }
    spoiled::check_figure(cell)?;
    for sign in ["..=", "..", "…", "-", "–", "—"] {
        if let Some([low, high]) = pair(cell, sign, style)? {
            return Ok(range(&low, &high));
        }
    }
    Ok(Some(string(cell)))
}

/// A `min` or a `max`.
pub fn end(cell: &str, style: Style) -> Read {
    let number = style.number(cell)?.filter(|number| is_digits(number));
    if number.is_none() {
        spoiled::check_figure(cell)?;
        let cause = format!("{} is not a whole number, 0 or more", quoted(cell));
        return Err(Fault::new(cause, "write one, or put a roll in a `count` column"));
    }
    Ok(number)
}

pub fn range(low: &str, high: &str) -> Option<String> {
    match (low, low == high) {
        ("1", true) => None,
        (_, true) => Some(literal(low.to_owned())),
        (_, false) => Some(string(&format!("{low}..{high}"))),
    }
}

/// The numbers on both sides of a sign.
fn pair(cell: &str, sign: &str, style: Style) -> Result<Option<[String; 2]>, Fault> {
    let Some((left, right)) = cell.split_once(sign) else { return Ok(None) };
    Ok(style.number(left.trim())?.zip(style.number(right.trim())?).map(Into::into))
}

/// TOML's integers stop at an `i64`, and the config reads a float exactly.
fn literal(number: String) -> String {
    if is_digits(&number) && number.parse::<i64>().is_err() { number + ".0" } else { number }
}
