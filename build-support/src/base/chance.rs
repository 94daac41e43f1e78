//! Chances as people type them.

use num_bigint::BigUint;
use num_integer::Integer;

use super::ratio::Ratio;
use crate::diagnostic::{Fault, quoted};

/// A certainty, in ppm.
pub(crate) const MILLION: u32 = 1_000_000;

/// Not counting zeros that change nothing. Reading a number takes time in the square of this.
const MAX_DIGITS: usize = 100;

/// Reads `17.5%`, `17,5 %`, `1/200` or `1 in 200`, as parts per million.
pub fn ppm(text: &str) -> Result<u32, Fault> {
    let chance = exact(text)?;
    let (ppm, rest) = (&chance.numerator * MILLION).div_rem(&chance.denominator);
    let ppm = u32::try_from(ppm).unwrap_or(MILLION);
    if rest.bits() == 0 {
        return Ok(ppm);
    }
    Err(Fault::new(
        format!("{} is finer than 1 ppm (0.0001%)", quoted(text.trim())),
        format!(
            "use a percentage with at most four decimals: the nearest is \"{}\"",
            percentage(nearest_ppm(&chance))
        ),
    ))
}

/// A chance that can go either way is never offered as a certainty.
fn nearest_ppm(chance: &Ratio) -> u32 {
    let rounded =
        (&chance.numerator * (2 * MILLION) + &chance.denominator) / (&chance.denominator * 2_u32);
    u32::try_from(rounded).unwrap_or(MILLION).clamp(1, MILLION - 1)
}

/// A chance that need not be a whole number of ppm, such as `1 in 3`.
#[derive(Clone, Debug)]
pub struct FineChance {
    /// In lowest terms.
    pub fraction: String,
    /// In units of 2^-63. It is never 0 or a certainty.
    pub threshold: u64,
    /// The nearest that a `Chance` can hold.
    pub nearest_ppm: u32,
}

impl FineChance {
    /// `None` unless `text` is a chance under 100%, and no rarer than 1 in a trillion. Past that, a
    /// threshold has too few digits.
    #[must_use]
    pub fn parse(text: &str) -> Option<Self> {
        let chance = exact(text).ok()?;
        let Ratio { numerator, denominator } = &chance;
        if numerator >= denominator || numerator * 1_000_000_000_000_u64 < *denominator {
            return None;
        }
        let common = numerator.gcd(denominator);
        Some(Self {
            fraction: format!("{}/{}", numerator / &common, denominator / &common),
            threshold: u64::try_from((numerator << 63_u32) / denominator).ok()?,
            nearest_ppm: nearest_ppm(&chance),
        })
    }
}

/// Reads a chance from 0 to 1, with no rounding.
pub(crate) fn exact(text: &str) -> Result<Ratio, Fault> {
    let text = text.trim();
    let typed = quoted(text);
    let chance = match (text.strip_suffix(['%', '％']), split_ratio(text)) {
        (Some(percent), _) => {
            decimal(percent).and_then(|percent| percent.divided(&Ratio::new(100_u8, 1_u8)))
        }
        (None, Some((part, all))) => {
            let mut groups =
                [part, all].into_iter().flat_map(|term| term.trim().split(['.', ',']).skip(1));
            if groups.any(|group| group.len() == 3) {
                return Err(Fault::new(
                    format!("the separator in {typed} may mark thousands or decimals"),
                    "leave it out, as in \"1 in 2500\"",
                ));
            }
            decimal(part).zip(decimal(all)).and_then(|(part, all)| part.divided(&all))
        }
        (None, None) => match decimal(text) {
            Some(number) => return Err(bare_number(&typed, &number)),
            None => None,
        },
    };
    match chance {
        Some(chance) if chance.compare(&Ratio::one()).is_le() => Ok(chance),
        Some(_) => {
            Err(Fault::new(format!("{typed} is above 100%"), "write \"100%\" for a certainty"))
        }
        None => {
            let problem = if text.starts_with(['-', '−', '–']) {
                "is negative"
            } else {
                "is not a chance"
            };
            Err(Fault::new(
                format!("{typed} {problem}"),
                "write one from \"0%\" to \"100%\", such as \"17.5%\", \"1/200\" or \"1 in 200\"",
            ))
        }
    }
}

fn split_ratio(text: &str) -> Option<(&str, &str)> {
    let word = text.to_ascii_lowercase().find("in");
    text.split_once('/').or_else(|| Some((&text[..word?], &text[word? + 2..])))
}

/// Digits, with a decimal point or comma.
pub(crate) fn decimal(text: &str) -> Option<Ratio> {
    let text = text.trim();
    let (whole, fraction) = text.split_once(['.', ',']).unwrap_or((text, ""));
    let is_empty = whole.is_empty() && fraction.is_empty();
    let fraction = fraction.trim_end_matches('0');
    let digits = format!("0{}{fraction}", whole.trim_start_matches('0'));
    if is_empty
        || digits.len() > MAX_DIGITS + 1
        || !digits.bytes().all(|byte| byte.is_ascii_digit())
    {
        return None;
    }
    Some(Ratio::new(
        digits.parse::<BigUint>().ok()?,
        BigUint::from(10_u8).pow(fraction.len() as u32),
    ))
}

fn bare_number(typed: &str, number: &Ratio) -> Fault {
    let scaled = |ppm_per_unit: u32| {
        let (ppm, rest) = (&number.numerator * ppm_per_unit).div_rem(&number.denominator);
        u32::try_from(ppm).ok().filter(|&ppm| rest.bits() == 0 && ppm <= MILLION).map(percentage)
    };
    let help = match (scaled(MILLION), scaled(MILLION / 100)) {
        (Some(share), Some(percent)) if share != percent => {
            format!("write \"{share}\" or \"{percent}\", whichever you mean")
        }
        (Some(only), _) | (None, Some(only)) => {
            format!("write \"{only}\" if that is what you mean")
        }
        (None, None) => "write a percentage such as \"17.5%\"".to_owned(),
    };
    Fault::new(format!("{typed} has no % sign, so it may be a fraction or a percentage"), help)
}

pub(crate) fn percentage(ppm: u32) -> String {
    format!("{}%", f64::from(ppm) / 10_000.0)
}
