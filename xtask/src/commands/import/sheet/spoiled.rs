//! Cells that a spreadsheet has turned into something else.

use prd_tables_build::__tool::{Fault, quoted};

use super::numbers::is_digits;

/// How the months start, in the languages that spreadsheets are most used in.
const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec jän mär mrz mai okt dez fév avr \
    juin juil aoû déc ene abr ago dic gen mag giu lug set ott fev out mrt mei maj des sty lut kwi cze lip \
    sie wrz paź lis gru oca şub nis haz tem ağu eyl eki kas ara янв фев мар апр май мая июн июл авг сен окт ноя дек";
const AS_TEXT: &str = "format the column as text, and type it again";

fn fault(cell: &str, problem: &str, help: &str) -> Result<(), Fault> {
    Err(Fault::new(format!("{} {problem}", quoted(cell)), help))
}

/// What can befall any cell.
pub fn check(cell: &str) -> Result<(), Fault> {
    let formula = "mend the formula. To start a cell with `@`, `+`, `-` or `=`, type `'` first, as in `'@gems`";
    if cell.len() > 1 && cell.bytes().all(|byte| byte == b'#') {
        fault(
            cell,
            "is what a spreadsheet shows when a value does not fit",
            "widen the column, and save it again",
        )
    } else if is_error(cell) {
        fault(cell, "is a spreadsheet's error, from a formula", formula)
    } else if cell.starts_with('=') {
        fault(cell, "is a formula, and not its value", formula)
    } else if is_scientific(cell) {
        fault(
            cell,
            "is a long number that a spreadsheet has rounded to scientific notation",
            AS_TEXT,
        )
    } else if cell.contains(char::REPLACEMENT_CHARACTER) {
        fault(
            cell,
            "has lost a letter, as text does when it is opened in the wrong encoding",
            "type it again",
        )
    } else {
        Ok(())
    }
}

/// `#REF!`, `#NAME?` and `#N/A`, in any language, and LibreOffice's `Err:502`.
fn is_error(cell: &str) -> bool {
    let is_shouted = cell.starts_with('#')
        && cell.ends_with(['!', '?'])
        && !cell.contains(char::is_lowercase)
        && !cell.contains(' ');
    let code = ["Err:", "Err :", "Fehler:"].iter().find_map(|word| cell.strip_prefix(word));
    is_shouted
        || code.is_some_and(is_digits)
        || ["#N/A", "#NV", "#N/D", "#N/B", "#Н/Д"].contains(&cell)
}

fn is_scientific(cell: &str) -> bool {
    let parts = cell.split_once("E+").or_else(|| cell.split_once("e+"));
    parts.is_some_and(|(digits, power)| {
        is_digits(&digits.replace(['.', ','], "")) && is_digits(power)
    })
}

/// A name may look like much, so only what a spreadsheet itself writes is refused.
pub fn check_name(cell: &str) -> Result<(), Fault> {
    let parts: Vec<&str> = cell.split(['-', '/', '.']).collect();
    let is_short_month = |word: &str| word.chars().count() == 3 && is_month(word);
    let is_date = match parts[..] {
        [day, month] | [day, month, _]
            if is_digits(day) && day.len() <= 2 && is_short_month(month.trim()) =>
        {
            true
        }
        [month, year] => is_short_month(month) && is_digits(year) && year.len() == 2,
        [first, _, last] => {
            parts.iter().all(|part| is_digits(part))
                && [first, last].iter().any(|year| year.len() == 4 && year.starts_with("20"))
        }
        _ => false,
    };
    let groups: Vec<&str> = cell.split([',', '.']).collect();
    let is_formatted = groups.len() > 1
        && groups.iter().all(|group| is_digits(group))
        && groups[1..].iter().all(|group| group.len() == 3 || *group == "00");
    if is_date {
        fault(cell, "is a date, as a spreadsheet makes of some names", AS_TEXT)
    } else if is_formatted {
        fault(cell, "is an id that a spreadsheet has formatted as a number", AS_TEXT)
    } else {
        Ok(())
    }
}

/// A chance, a weight or a count that is no plain number.
pub fn check_figure(cell: &str) -> Result<(), Fault> {
    let runs = |is_kept: fn(char) -> bool| {
        cell.split(move |c| !is_kept(c)).filter(|run: &&str| !run.is_empty())
    };
    let (numbers, words): (Vec<_>, Vec<_>) =
        (runs(|c| c.is_ascii_digit()).collect(), runs(char::is_alphabetic).collect());
    let is_padded = |number: &&str| number.len() == 2 && number.starts_with('0');
    let only = |signs: &str| cell.chars().all(|c| c.is_ascii_digit() || signs.contains(c));
    let is_date = match numbers.len() {
        0 => false,
        _ if words.iter().any(|word| is_month(word)) => true,
        2 => (only("-/") && numbers.iter().any(is_padded)) || (only(". ") && cell.ends_with('.')),
        count => count > 2 && !cell.contains("..") && (only("-/: TAPM") || only(".: ")),
    };
    if !is_date {
        return Ok(());
    }
    fault(
        cell,
        "is a date, as a spreadsheet makes of a range such as 3-12 or a fraction such as 1/20",
        "type it again as `3..12` or `1 in 20`, which a spreadsheet leaves alone",
    )
}

fn is_month(word: &str) -> bool {
    let word = word.to_lowercase();
    word.contains(['月', '월']) || MONTHS.split(' ').any(|month| word.starts_with(month))
}

/// What is accepted, but may be spoiled. `value` is as TOML.
pub fn doubt(key: &str, cell: &str, value: &str) -> Option<Fault> {
    // From 2023 to 2036.
    let is_day = |number: u32| (45_000..50_000).contains(&number) && number % 50 != 0;
    let (problem, help) = match key {
        "chance" | "weight" if value == "\"0%\"" => (
            "never drops. A spreadsheet saves what it shows, so it may have been rounded",
            "show more decimals, or write it as in `1 in 50000`",
        ),
        "weight" | "count" if value.parse().is_ok_and(is_day) => (
            "may be a date, as a spreadsheet shows one whose format was cleared",
            "if it was a range or a fraction, type it again as `3..12` or `1 in 20`",
        ),
        "table" | "item"
            if ["total", "sum", "subtotal"].iter().any(|word| cell.eq_ignore_ascii_case(word)) =>
        {
            ("is imported like any other name", "if this row adds up the others, remove it")
        }
        _ => return None,
    };
    Some(Fault::new(format!("{} {problem}", quoted(cell)), help))
}
