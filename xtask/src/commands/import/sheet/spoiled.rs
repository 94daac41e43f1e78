//! Cells that a spreadsheet has turned into something else.

use prd_tables_build::__tool::{Fault, quoted};

use super::numbers::is_digits;

/// How the months start in English and German, which give them a capital.
const CAPITAL_MONTHS: &str =
    "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec Jän Mär Mrz Mai Okt Dez";
/// And in the other languages that spreadsheets are most used in.
const MONTHS: &str = "fév avr juin juil aoû déc ene abr ago dic gen mag giu lug set ott fev out mrt mei maj \
    des sty lut kwi cze lip sie wrz paź lis gru oca şub nis haz tem ağu eyl eki kas ara янв фев мар апр май \
    мая июн июл авг сен окт ноя дек";
const AS_TEXT: &str = "format the column as text, and type it again";
const ROUNDED: &str = "is a long number that a spreadsheet has rounded to scientific notation";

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
    } else if scientific(cell).is_some_and(|(digits, power)| power > 10 && digits.len() > 2) {
        fault(cell, ROUNDED, AS_TEXT)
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

/// The digits that count, and the power of ten.
fn scientific(cell: &str) -> Option<(String, u32)> {
    let (digits, power) = cell.split_once("E+").or_else(|| cell.split_once("e+"))?;
    let digits = Some(digits.replace(['.', ','], "")).filter(|digits| is_digits(digits))?;
    Some((digits.trim_end_matches('0').to_owned(), power.parse().ok()?))
}

/// What no item or list can be called.
pub fn check_name(cell: &str) -> Result<(), Fault> {
    check(cell)?;
    if cell.contains(['\n', '\r', '\t']) {
        fault(cell, "has a line break or a tab in it", "type it again on one line, with spaces")
    } else if scientific(cell).is_some() {
        fault(cell, ROUNDED, AS_TEXT)
    } else {
        Ok(())
    }
}

/// A name that a spreadsheet may have made of something else. `is_ascii` is whether the whole sheet is.
pub fn name_doubt(cell: &str, is_ascii: bool) -> Option<Fault> {
    let parts: Vec<&str> = cell.split(['-', '/', '.']).collect();
    // Only as a spreadsheet writes it, so `Set-01` and `MAG-10` are names.
    let is_short_month = |word: &str| {
        let is_lower = word.chars().count() == 3 && word.chars().all(char::is_lowercase);
        (is_lower && is_month(word)) || CAPITAL_MONTHS.split(' ').any(|month| month == word)
    };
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
    let (problem, help) = if is_date {
        ("is a date, as a spreadsheet makes of some names", AS_TEXT)
    } else if is_formatted {
        ("is an id that a spreadsheet has formatted as a number", AS_TEXT)
    } else if cell == "0" {
        ("may be a formula's result for an empty cell", "for no item, write `Nothing`")
    } else if cell.strip_prefix('#').is_some_and(|rest| !rest.starts_with(char::is_numeric)) {
        (
            "may be a formula's error, or a row that is switched off",
            "mend the formula, remove the row, or remove the `#`",
        )
    } else if is_ascii && cell.contains('?') {
        (
            "may have lost characters, since Excel's plain \"CSV\" saves many as `?`",
            "save the sheet as \"CSV UTF-8\"",
        )
    } else {
        return None;
    };
    fault(cell, problem, help).err()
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
    // `500-1 000` has two numbers, and not three.
    let thousands = cell.split([' ', '.', ',']).skip(1);
    let thousands =
        thousands.filter(|rest| rest.bytes().take_while(u8::is_ascii_digit).count() == 3);
    let is_date = match numbers.len() - thousands.count() {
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
    let mut months = CAPITAL_MONTHS.split(' ').chain(MONTHS.split(' '));
    word.contains(['月', '월']) || months.any(|month| word.starts_with(&month.to_lowercase()))
}

/// A number that a spreadsheet may have made of something else. `value` is as TOML.
pub fn figure_doubt(key: &str, cell: &str, value: &str) -> Option<Fault> {
    // From 2023 to 2036.
    let is_day = |number: u32| (45_000..50_000).contains(&number) && number % 50 != 0;
    let (problem, help) = match key {
        "chance" | "weight" if ["0", "\"0%\""].contains(&value) && cell != "0" => (
            "never drops. A spreadsheet saves what it shows, so it may have been rounded",
            "show more decimals, or write `0` for a row that never drops",
        ),
        _ if cell.parse().is_ok_and(is_day) => (
            "may be a date, as a spreadsheet shows one whose format was cleared",
            "if it was a range or a fraction, type it again as `3..12` or `1 in 20`",
        ),
        _ => return None,
    };
    fault(cell, problem, help).err()
}
