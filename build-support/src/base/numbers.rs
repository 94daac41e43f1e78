//! Numbers for people to read. No chance has an exponent, or is rounded to 0% or 100%.

use std::fmt::Write;

/// A chance under this reads better as "1 in N".
const RARE: f64 = 1e-5;

/// Four decimals, for a column.
pub fn percent(chance: f64) -> String {
    unless_rare(chance, |percent| format!("{percent:.4}"))
}

/// For odds that may be published: four decimals, or five significant digits if that is more.
pub fn precise(chance: f64) -> String {
    unless_rare(chance, |percent| significant(percent, 5, 4))
}

/// The same with no padding, for a chance that stands alone.
pub fn brief(chance: f64) -> String {
    unless_rare(chance, |percent| significant(percent, 5, if percent > 99.99 { 4 } else { 0 }))
}

/// A percentage however rare, for beside its "1 in N".
pub fn always_percent(chance: f64) -> String {
    match chance {
        _ if chance == 0.0 || chance >= RARE => precise(chance),
        ..1e-14 => "<0.000000000001%".to_owned(),
        _ => significant(100.0 * chance, 5, 4) + "%",
    }
}

/// A share of players, from a wait. Its digits end near 1e-15, so even a 0 may be a little more.
pub fn share(chance: f64) -> String {
    match chance {
        ..1e-12 => "<0.0000000001%".to_owned(),
        ..RARE => always_percent(chance),
        _ => brief(chance),
    }
}

fn unless_rare(chance: f64, digits: impl Fn(f64) -> String) -> String {
    match chance {
        0.0 => "0%".to_owned(),
        ..RARE => one_in(chance),
        1.0.. => "100%".to_owned(),
        _ if 100.0 * chance > 99.9999 => ">99.9999%".to_owned(),
        _ => digits(100.0 * chance) + "%",
    }
}

/// The chance as "1 in N".
pub fn one_in(chance: f64) -> String {
    if chance == 0.0 {
        return "never".to_owned();
    }
    let (unit, word) = match 1.0 / chance {
        1e21.. => return "under 1 in a sextillion".to_owned(),
        1e18.. => (1e18, " quintillion"),
        1e15.. => (1e15, " quadrillion"),
        1e12.. => (1e12, " trillion"),
        _ => (1.0, ""),
    };
    if 1.0 - 1e-6 < chance && chance < 1.0 {
        // "1 in 1" is for what is certain.
        return "1 in 1.0000".to_owned();
    }
    ["1 in ", &with_commas(significant(1.0 / chance / unit, 5, 0)), word].concat()
}

/// A number that is not negative, with commas between its thousands.
pub fn grouped(number: impl ToString) -> String {
    with_commas(number.to_string())
}

fn with_commas(mut text: String) -> String {
    let whole = text.find('.').unwrap_or(text.len());
    for comma in (1..whole).rev().skip(2).step_by(3) {
        text.insert(comma, ',');
    }
    text
}

/// Any whole number, grouped, with a true minus sign.
pub fn whole(number: impl Into<i128>) -> String {
    let number: i128 = number.into();
    let size = grouped(number.unsigned_abs());
    if number < 0 { format!("−{size}") } else { size }
}

/// Such as "7" or "100 to 1,250".
pub fn range<N: Into<i128>>(first: N, last: N) -> String {
    let [first, last]: [i128; 2] = [first.into(), last.into()];
    if first == last { whole(first) } else { [&whole(first), " to ", &whole(last)].concat() }
}

/// Such as "2.0000% (1 in 50)".
pub fn both_ways(chance: f64) -> String {
    format!("{} ({})", always_percent(chance), one_in(chance))
}

/// An `f64` rounds a near certainty to 1, which we must not.
pub fn capped(chance: f64, is_certain: bool) -> f64 {
    if is_certain { 1.0 } else { chance.min(1.0 - f64::EPSILON / 2.0) }
}

/// Such as "1 table" or "1,200 tables".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// So many significant digits, but a round number needs no more than `min_decimals`.
fn significant(number: f64, digits: usize, min_decimals: usize) -> String {
    let exponent = exponent(number, digits);
    let decimals = usize::try_from(digits as i64 - 1 - exponent).unwrap_or(0).max(min_decimals);
    let mut text = String::with_capacity(24);
    let _ = write!(text, "{number:.decimals$}");
    let zeros = (text.len() - text.trim_end_matches('0').len()).min(decimals - min_decimals);
    let is_rounded = |shown: f64| (shown - number).abs() > 1e-12 * number.abs();
    if zeros > 0 && !text.parse().is_ok_and(is_rounded) {
        text.truncate(text[..text.len() - zeros].trim_end_matches('.').len());
    }
    text
}

/// The power of ten of the first digit, once the number is rounded to `digits`, which is at least 2.
fn exponent(number: f64, digits: usize) -> i64 {
    let log = libm::log10(number.abs());
    // Only next to a power of ten can any rounding change it, and printing is slow.
    if (0.001..0.99).contains(&(log - log.floor())) {
        return log.floor() as i64;
    }
    let scientific = format!("{number:.0$e}", digits - 1);
    scientific.split_once('e').and_then(|parts| parts.1.parse().ok()).unwrap_or(0)
}

/// Two chances, with as many digits as it takes to tell them apart. `None` if fourteen do not.
pub fn apart(chances: [f64; 2]) -> Option<[String; 2]> {
    let is_legible = chances.iter().all(|&chance| chance >= 1e-21);
    let finer = (6..=14)
        .filter(|_| is_legible)
        .map(|digits| chances.map(|chance| significant(100.0 * chance, digits, 4) + "%"))
        .filter(|texts| {
            texts
                .iter()
                .zip(chances)
                .all(|(text, chance)| chance >= 1.0 || !text.starts_with("100"))
        });
    [chances.map(precise)].into_iter().chain(finer).find(|[old, new]| old != new)
}

/// How a chance above 0 changed, such as "×1.5" or "÷4", with digits enough not to read as 1.
pub fn ratio(old: f64, new: f64) -> String {
    let (sign, factor) = if new >= old { ('×', new / old) } else { ('÷', old / new) };
    let mut texts = (3..=17).map(|digits| significant(factor.min(1e21), digits, 0));
    let text = texts.find(|text| text.parse() != Ok(1.0)).unwrap_or_else(|| "1".to_owned());
    format!("{sign}{}", grouped(text))
}

/// A statistic. Only those of a roll that hardly ever varies need an exponent.
pub fn decimal(number: f64) -> String {
    match number.abs() {
        f64::INFINITY => "over 1e308".to_owned(),
        0.0 | 1e-4..1e21 => format!("{number:.4}"),
        1e-12..1e-4 => significant(number, 5, 4),
        _ => format!("{number:.4e}"),
    }
}

/// A mean quantity, to five significant digits and with no exponent.
pub fn mean(number: f64) -> String {
    mean_to(number, 5)
}

fn mean_to(number: f64, digits: usize) -> String {
    if 0.0 < number && number < 1e-16 {
        return "<0.0000000000000001".to_owned();
    }
    with_commas(significant(number, digits, 0))
}

/// Two means, with as many digits as it takes to tell them apart.
pub fn means_apart(means: [f64; 2]) -> [String; 2] {
    let mut texts = (5..=14).map(|digits| means.map(|mean| mean_to(mean, digits)));
    texts.find(|[old, new]| old != new).unwrap_or_else(|| means.map(mean))
}

/// For programs: the shortest text that reads back as the same number.
pub fn data(number: f64) -> String {
    format!("{number:?}")
}

/// The first of 1, 2, 5, 10, 20… that is at least `least`, or else the last that fits.
pub fn round_step(least: f64) -> i64 {
    let mut steps = (0..19).flat_map(|zeros| [1, 2, 5].map(|digit| digit * 10_i64.pow(zeros)));
    steps.find(|&step| step as f64 >= least).unwrap_or(5 * 10_i64.pow(18))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_certain_thing_reads_as_certain() {
        let nearly = 1.0 - f64::EPSILON / 2.0;
        assert_eq!([precise(nearly), one_in(nearly)], [">99.9999%", "1 in 1.0000"]);
        assert_eq!(apart([0.9999991, nearly]), None);
    }

    #[test]
    fn a_number_keeps_five_digits_beside_a_power_of_ten() {
        let numbers = [9.99994, 9.99996, 10.0, 10.00004, 0.099_999_6, 0.0123, 97.72372, 250.0];
        let texts = ["9.9999", "10.000", "10", "10.000", "0.10000", "0.0123", "97.724", "250"];
        assert_eq!(numbers.map(mean), texts);
    }

    #[test]
    fn no_chance_has_an_exponent() {
        assert_eq!(precise(1.0 / 3_841_250.0), "1 in 3,841,250");
        assert_eq!(always_percent(2.6033e-7), "0.000026033%");
        assert_eq!(one_in(0.25e-12), "1 in 4 trillion");
        assert_eq!(one_in(1.0 / 1234.5), "1 in 1,234.5");
        for chance in std::iter::successors(Some(0.9), |chance| Some(chance / 7.0)).take(390) {
            for text in [percent, precise, brief, always_percent, one_in].map(|style| style(chance))
            {
                assert!(!text.contains("e-") && !text.contains("inf") && text.len() < 28, "{text}");
            }
        }
    }
}
