//! Values as the macros and `tables.toml` both give them, so that one reader serves both.

use std::fmt;

use num_bigint::BigUint;

use super::chance;
use super::ratio::Ratio;
use crate::diagnostic::{Fault, Located, quoted};

/// The largest power of ten in a number, either way.
const MAX_EXPONENT: u32 = 100;

/// One value.
#[derive(Clone, Debug)]
pub enum Literal {
    /// In quotes.
    Text(String),
    /// In decimal, perhaps with a sign, a point and an exponent.
    Number(String),
    /// In square brackets.
    List(Vec<Located<Literal>>),
    /// Anything else, by the name of its type.
    Other(&'static str),
}

impl Literal {
    fn describe(&self) -> String {
        match self {
            Self::Text(text) => format!("the text {}", quoted(text)),
            Self::Number(text) => quoted(text),
            Self::List(_) => "this list".to_owned(),
            Self::Other(kind) => format!("this {kind}"),
        }
    }

    pub(crate) fn is_not(&self, wanted: &str, help: &str) -> Fault {
        Fault::new(format!("{} is not {wanted}", self.describe()), help)
    }

    pub(crate) fn is_rest(&self) -> bool {
        matches!(self, Self::Text(text) if text.trim().eq_ignore_ascii_case("rest"))
    }

    pub(crate) fn chance(&self) -> Result<Ratio, Fault> {
        match self {
            Self::Text(text) | Self::Number(text) => chance::exact(text),
            _ => Err(self.is_not("a chance", "write one in quotes, such as \"0.6%\" or \"1/50\"")),
        }
    }

    /// A number that is not negative, exactly as it was written.
    pub(crate) fn number(&self) -> Option<Ratio> {
        let Self::Number(text) = self else { return None };
        let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let exponent =
            exponent.parse::<i32>().ok().filter(|power| power.unsigned_abs() <= MAX_EXPONENT)?;
        let mut number = chance::decimal(digits.trim_start_matches(['+', '-']))?;
        *if exponent < 0 { &mut number.denominator } else { &mut number.numerator } *=
            BigUint::from(10_u8).pow(exponent.unsigned_abs());
        (number.is_zero() || !digits.starts_with('-')).then_some(number)
    }
}

/// As it was written, with no quotes, and with each run of white space made one space.
impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) | Self::Number(text) => {
                let mut words = text.split_whitespace();
                f.write_str(words.next().unwrap_or_default())?;
                words.try_for_each(|word| write!(f, " {word}"))
            }
            Self::List(items) => {
                let items: Vec<String> = items.iter().map(|item| item.value.to_string()).collect();
                write!(f, "[{}]", items.join(", "))
            }
            Self::Other(kind) => f.write_str(kind),
        }
    }
}
