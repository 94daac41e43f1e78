//! One cell as a TOML value, spelled alike however it was saved. `None` leaves its key out.
//!
//! Whether a value is allowed, and what a roll means, is left to the config's reader.

use prd_tables_build::__tool::{Fault, quoted};

use super::numbers::{Style, is_digits, percentage, shifted};
use super::spoiled;
use crate::commands::import::list::string;

/// A tick box is saved in the spreadsheet's own language.
const YES: &str = "yes y true x 1 always ✓ ✔ ☑ ja oui wahr vrai verdadero verdadeiro vero waar prawda pravda \
    sant sann sand tosi igaz adevărat doğru истина істина αληθές";
const NO: &str = "no n false 0 never ☐ nein non falsch faux falso onwaar fałsz nepravda falskt usann falsk \
    epätosi hamis fals yanlış yanliş ложь хибність ψευδές";

pub type Read = Result<Option<String>, Fault>;

/// A `'` keeps a spreadsheet from seeing a formula, a number or a date, and some save it. That of
/// `'Tis the season` is part of the name.
pub fn unmarked(cell: &str) -> &str {
    let is_figure = |bare: &str| bare.contains(char::is_numeric) && !bare.contains(' ');
    let bare = cell.strip_prefix('\'');
    bare.filter(|bare| bare.starts_with(['@', '+', '-', '=']) || is_figure(bare)).unwrap_or(cell)
}

pub fn item(cell: &str) -> Read {
    spoiled::check_name(cell)?;
    Ok((!cell.eq_ignore_ascii_case("nothing")).then(|| string(unmarked(cell))))
}

pub fn flag(cell: &str) -> Read {
    let word = cell.to_lowercase();
    match [YES, NO].map(|words| words.split(' ').any(|known| known == word)) {
        [true, _] => Ok(Some("true".to_owned())),
        [_, true] => Ok(None),
        _ => Err(Fault::new(
            format!("{} is not a yes or a no", quoted(cell)),
            "write `yes` or `no`. A column of tick boxes is saved as 1 and 0 if you format it as a number, \
             or use one that multiplies it by 1",
        )),
    }
}

/// A chance or a weight. `out_of` is what its column's bare numbers are out of, if that is known.
pub fn odds(cell: &str, is_chance: bool, out_of: Option<u64>, style: Style) -> Read {
    let cell = cell.trim_start_matches('\'');
    let signed = cell.strip_suffix(['%', '％']).or_else(|| cell.strip_prefix('%')).map(str::trim);
    let (number, all) = match (signed, out_of) {
        (Some(number), _) => (percentage(number), 100),
        (_, Some(all @ ..=100)) => (percentage(cell), all),
        (_, Some(all)) => (style.number(cell)?, all),
        _ => ((is_chance && cell == "0").then(|| cell.to_owned()), 100),
    };
    if let Some(number) = number {
        return Ok(Some(string(&share(&number, all))));
    }
    if let Some(number) = percentage(cell).filter(|_| is_chance) {
        let cause =
            format!("{} has no % sign, so it may be a fraction or a percentage", quoted(cell));
        let help = match format!("{number}e2").parse::<f64>().unwrap_or(f64::MAX) {
            share @ ..=100.0 => format!(
                "write `{share}%` or `{number}%`, whichever you mean. If the column runs from 0 to 1, \
                 format it as a percentage, which shows {number} as {share}%"
            ),
            ..=10_000.0 => format!(
                "write `{number}%` or `1 in {number}`, or head the column `Chance %` if all its numbers are percentages"
            ),
            _ => {
                format!("write what it is out of, as in `{number}/10000`, or write `1 in {number}`")
            }
        };
        return Err(Fault::new(cause, help));
    }
    if let Some(number) = style.number(cell)? {
        return Ok(Some(literal(number)));
    }
    if let Some([part, against]) = pair(cell, ":", style)? {
        let all =
            [&part, &against].iter().filter_map(|number| number.parse::<f64>().ok()).sum::<f64>();
        return Err(Fault::new(
            format!("{} may be a chance, or odds against", quoted(cell)),
            format!("write `{part} in {against}` or `{part} in {all}`"),
        ));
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
    let help = format!("write one such as {example}, or `0` for a row that never drops");
    Err(Fault::new(format!("{} {problem}", quoted(cell)), help))
}

/// `number` out of `all`, as a percentage if only its point has to move.
fn share(number: &str, all: u64) -> String {
    let power = all.ilog10();
    match (number, all == 10_u64.pow(power)) {
        ("0", _) => "0%".to_owned(),
        (_, true) => shifted(number, 2 - power as isize) + "%",
        (_, false) => format!("{number}/{all}"),
    }
}

/// The value of what [`odds`] gave for a number or a percentage. A spreadsheet's sum sees no others.
pub fn figure(value: &str, out_of: Option<u64>) -> Option<f64> {
    let text = value.trim_matches('"');
    let part = out_of.and_then(|all| Some((text.strip_suffix(&format!("/{all}"))?, all)));
    let (number, all) =
        text.strip_suffix('%').map(|text| (text, 100)).or(part).unwrap_or((value, 1));
    Some(number.parse::<f64>().ok()? / all as f64)
}

/// Some games write 230% for two of an item, and a third at 30%.
pub fn check_at_most_certain(cell: &str, value: &str, out_of: Option<u64>) -> Result<(), Fault> {
    let Some(chance) = figure(value, out_of).filter(|&chance| chance > 1.0) else { return Ok(()) };
    let (whole, part) = (chance.trunc(), (chance.fract() * 1e8).round() / 1e6);
    let more = if part > 0.0 { format!(", and add a row with `{part}%`") } else { String::new() };
    Err(Fault::new(
        format!("{} is above 100%", quoted(cell)),
        format!(
            "write `Always`. If it means more of the item, give this row a count of {whole}{more}"
        ),
    ))
}

pub fn count(cell: &str, style: Style) -> Read {
    let cell = cell.trim_start_matches('\'');
    if let Some(number) = style.number(cell)? {
        return Ok(range(&number, &number));
    }
    spoiled::check_figure(cell)?;
    Ok(span(cell, style)?.map_or_else(|| Some(string(cell)), |[low, high]| range(&low, &high)))
}

/// The values of `[90%, 60%]`. With decimal commas, they are parted by `;` or by a space too.
pub fn bracketed(cell: &str) -> Option<impl Iterator<Item = &str>> {
    let values = cell.strip_prefix('[')?.strip_suffix(']')?;
    let sign = [";", ", "].into_iter().find(|sign| values.contains(sign)).unwrap_or(",");
    Some(values.split(sign).map(|value| value.trim().trim_matches('"')))
}

/// One name, or several with commas between them.
pub fn names(cell: &str) -> String {
    let names: Vec<&str> = match bracketed(cell) {
        Some(names) => names.collect(),
        None => unmarked(cell).split([',', ';']).map(str::trim).collect(),
    };
    match names.into_iter().map(string).collect::<Vec<_>>()[..] {
        [ref name] => name.clone(),
        ref names => format!("[{}]", names.join(", ")),
    }
}

/// Unlike a count's, a range of one level stays a range, since a bare number is a doubt.
pub fn levels(cell: &str, style: Style) -> Read {
    let cell = cell.trim_start_matches('\'');
    if let Some(number) = style.number(cell)? {
        return Ok(Some(literal(number)));
    }
    spoiled::check_figure(cell)?;
    Ok(Some(string(&span(cell, style)?.map_or(cell.to_owned(), |ends| ends.join("..")))))
}

/// A row's `moves`.
pub fn step(cell: &str) -> Read {
    match unmarked(cell) {
        number if is_digits(number) => Err(Fault::new(
            format!("{} may go up by {number}, or go to level {number}", quoted(number)),
            format!(
                "write `'+{number}`, whose `'` keeps the sign in a spreadsheet, or `to {number}`"
            ),
        )),
        step => Ok(Some(string(step))),
    }
}

/// The ends of a range.
fn span(cell: &str, style: Style) -> Result<Option<[String; 2]>, Fault> {
    let signs = ["..=", "..", "…", "-", "–", "—"].into_iter();
    signs.map(|sign| pair(cell, sign, style)).find_map(Result::transpose).transpose()
}

/// A `min`, a `max`, a `min_level` or a `max_level`.
pub fn end(cell: &str, style: Style) -> Read {
    let number = style.number(unmarked(cell))?.filter(|number| is_digits(number));
    if number.is_none() {
        spoiled::check_figure(cell)?;
        let cause = format!("{} is not a whole number, 0 or more", quoted(cell));
        return Err(Fault::new(
            cause,
            "write one, or put a range or a roll in a column of its own",
        ));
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
