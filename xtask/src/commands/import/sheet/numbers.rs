//! Numbers as spreadsheets show them, in any country.

use prd_tables_build::__tool::{Fault, quoted};

const MARKS: [char; 2] = ['.', ','];

/// What a sheet shows of how it marks decimals, which settles `1,000` and `1.125`.
#[derive(Clone, Copy)]
pub struct Style {
    has_point: bool,
    may_have_comma: bool,
}

impl Style {
    /// Countries with decimal commas use the other separators.
    pub fn of_separator(separator: u8) -> Self {
        Self { has_point: false, may_have_comma: separator != b',' }
    }

    /// Learns from a cell that can be read in only one way.
    pub fn observe(&mut self, cell: &str) {
        // A fraction is typed and not formatted, and nobody types 5 as `5,000`.
        if let Some((_, all)) = cell.split_once('/').or_else(|| cell.split_once(" in ")) {
            let [point, comma] = readings(all.trim());
            self.has_point |=
                all.contains(',') && point.is_some() && (comma.is_none() || all.ends_with('0'));
        }
        let percent = cell.strip_suffix(['%', '％']).map(str::trim);
        match readings(percent.unwrap_or(cell)) {
            [Some(point), Some(comma)] if point != comma && percent.is_some() => {
                self.has_point |= cell.contains('.');
                self.may_have_comma |= cell.contains(',');
            }
            [Some(_), None] => self.has_point = true,
            [None, Some(_)] => self.may_have_comma = true,
            _ => {}
        }
    }

    /// The number in its plainest spelling, or `None` if the text is no number.
    pub fn number(self, text: &str) -> Result<Option<String>, Fault> {
        match readings(text) {
            [Some(point), Some(comma)] if point != comma => {
                // Only a format keeps a decimal's last 0, and it would scale the whole column alike.
                let is_round = text.contains(',') && text.ends_with('0');
                if !self.may_have_comma && (self.has_point || is_round) {
                    return Ok(Some(point));
                }
                Err(Fault::new(
                    format!(
                        "{} may be {point} or {comma}, since its separator may mark thousands or decimals",
                        quoted(text)
                    ),
                    "write it with no thousands separator, or with more or fewer than three decimals",
                ))
            }
            [point, comma] => Ok(point.or(comma)),
        }
    }
}

/// The number of a percentage, which is never in the thousands.
pub fn percentage(text: &str) -> Option<String> {
    let [point, comma] = readings(text);
    if text.contains(',') { comma.or(point) } else { point.or(comma) }
}

/// A plain number times ten to the power of `places`, exactly.
pub fn shifted(number: &str, places: isize) -> String {
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let zeros = "0".repeat(places.unsigned_abs() + 1);
    let digits = format!("{zeros}{whole}{fraction}{zeros}");
    let (whole, fraction) =
        digits.split_at((zeros.len() + whole.len()).saturating_add_signed(places));
    plain(whole, fraction).unwrap_or_default()
}

/// With a decimal point, and with a decimal comma.
fn readings(text: &str) -> [Option<String>; 2] {
    if !text.ends_with(|c: char| c.is_ascii_digit()) {
        return [None, None];
    }
    if is_digits(text) {
        return [(); 2].map(|()| plain(text, ""));
    }
    MARKS.map(|mark| read(text, mark))
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn read(text: &str, mark: char) -> Option<String> {
    // A small number is shown as `2E-05`.
    if let Some((digits, power)) = text.split_once("E-").or_else(|| text.split_once("e-")) {
        let (first, rest) = digits.split_once(mark).unwrap_or((digits, ""));
        let zeros = "0".repeat(power.parse::<u8>().ok()?.checked_sub(1)?.into());
        return plain("0", &format!("{zeros}{first}{rest}")).filter(|_| first.len() == 1);
    }
    // The scientific format shows 100 as `1.00E+02`.
    if let Some((digits, power)) = text.split_once("E+").or_else(|| text.split_once("e+")) {
        let (first, rest) = digits.split_once(mark).unwrap_or((digits, ""));
        let power = usize::from(power.parse::<u8>().ok()?);
        let padded = format!("{rest:0<power$}");
        let (whole, fraction) = padded.split_at_checked(power)?;
        return plain(&format!("{first}{whole}"), fraction).filter(|_| first.len() == 1);
    }
    let (whole, fraction) = match text.split_once(mark) {
        // `12.` is a day, and `.5` a half.
        Some((_, "")) => return None,
        Some(("", fraction)) => ("0", fraction),
        parts => parts.unwrap_or((text, "")),
    };
    plain(&ungrouped(whole)?, fraction)
}

fn plain(whole: &str, fraction: &str) -> Option<String> {
    if !is_digits(whole) || !(fraction.is_empty() || is_digits(fraction)) {
        return None;
    }
    let whole =
        Some(whole.trim_start_matches('0')).filter(|whole| !whole.is_empty()).unwrap_or("0");
    Some(match fraction.trim_end_matches('0') {
        "" => whole.to_owned(),
        fraction => format!("{whole}.{fraction}"),
    })
}

/// Takes `1,234,567`, `1 234 567`, `1'234'567` and India's `12,34,567`.
fn ungrouped(whole: &str) -> Option<String> {
    let Some(separator) = whole.chars().find(|&c| ".,'’ ".contains(c)) else {
        return Some(whole.to_owned());
    };
    let groups: Vec<&str> = whole.split(separator).collect();
    let [first, middle @ .., last] = &groups[..] else { return None };
    let is_grouped = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && middle.iter().all(|group| group.len() == 3 || (group.len() == 2 && separator == ','))
        && last.len() == 3;
    is_grouped.then(|| groups.concat())
}
