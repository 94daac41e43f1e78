//! A chance from text. The build library reads the same forms, and a test holds the two together.

use core::fmt;
use core::str::FromStr;

use crate::Chance;
use crate::units::MILLION;

/// Why text is not a [`Chance`]. It displays the cause and what to write.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseChanceError(Cause);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Cause {
    Malformed,
    BareNumber,
    Separator,
    AboveCertain,
    TooFine { nearest: Chance },
}

impl fmt::Display for ParseChanceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.0 {
            Cause::Malformed => "this is not a chance: write one such as 17.5%, 1/200 or 1 in 200",
            Cause::BareNumber => {
                "this has no % sign, so it may be a fraction or a percentage: write it as in 17.5%"
            }
            Cause::Separator => {
                "this separator may mark thousands or decimals: leave it out, as in 1 in 2500"
            }
            Cause::AboveCertain => "this is above 100%: write 100% for a certainty",
            Cause::TooFine { nearest } => {
                return write!(f, "this is finer than 1 ppm (0.0001%): the nearest is {nearest}");
            }
        })
    }
}

impl core::error::Error for ParseChanceError {}

impl FromStr for Chance {
    type Err = ParseChanceError;

    /// Reads `17.5%`, `17,5 %`, `1/200` or `1 in 200`, if it is a whole number of ppm.
    fn from_str(text: &str) -> Result<Self, ParseChanceError> {
        ppm(text.trim()).map(Self::from_ppm).map_err(ParseChanceError)
    }
}

fn ppm(text: &str) -> Result<u32, Cause> {
    let (numerator, denominator) = match (text.strip_suffix(['%', '％']), split_ratio(text)) {
        (Some(percent), _) => (decimal(percent)?, (100, 1)),
        (None, Some((part, all))) => (ratio_term(part)?, ratio_term(all)?),
        (None, None) => return decimal(text).and(Err(Cause::BareNumber)),
    };
    let product = |a: u128, b: u128| a.checked_mul(b).ok_or(Cause::Malformed);
    let (part, all) = (product(numerator.0, denominator.1)?, product(denominator.0, numerator.1)?);
    if all == 0 {
        return Err(Cause::Malformed);
    } else if part > all {
        return Err(Cause::AboveCertain);
    }
    let scaled = product(part, MILLION.into())?;
    let (ppm, rest) = ((scaled / all) as u32, scaled % all);
    if rest == 0 {
        return Ok(ppm);
    }
    // A chance that can go either way is never offered as a certainty.
    let nearest = (ppm + u32::from(rest >= all - rest)).clamp(1, MILLION - 1);
    Err(Cause::TooFine { nearest: Chance::from_ppm(nearest) })
}

fn split_ratio(text: &str) -> Option<(&str, &str)> {
    let at = text.as_bytes().windows(2).position(|word| word.eq_ignore_ascii_case(b"in"));
    text.split_once('/').or_else(|| Some((text.get(..at?)?, text.get(at? + 2..)?)))
}

fn ratio_term(text: &str) -> Result<(u128, u128), Cause> {
    let mut groups = text.trim().split(['.', ',']).skip(1);
    if groups.any(|group| group.len() == 3) { Err(Cause::Separator) } else { decimal(text) }
}

/// The digits, and the power of ten that divides them.
fn decimal(text: &str) -> Result<(u128, u128), Cause> {
    let text = text.trim();
    let (whole, fraction) = text.split_once(['.', ',']).unwrap_or((text, ""));
    if whole.is_empty() && fraction.is_empty() {
        return Err(Cause::Malformed);
    }
    let fraction = fraction.trim_end_matches('0');
    let digits = whole.chars().chain(fraction.chars()).try_fold(0_u128, |digits, digit| {
        digits.checked_mul(10)?.checked_add(digit.to_digit(10)?.into())
    });
    let scale = u32::try_from(fraction.len()).ok().and_then(|places| 10_u128.checked_pow(places));
    digits.zip(scale).ok_or(Cause::Malformed)
}
