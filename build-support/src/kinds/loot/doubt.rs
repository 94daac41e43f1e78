//! Weights that may be chances.

use num_integer::Integer;

use crate::base::literal::Literal;
use crate::base::ratio::Ratio;
use crate::diagnostic::{Fault, Located, significant};
use crate::dice::table::nearest;

/// The doubt of `{ whip = 0.002, gold = 0.45 }`: as chances, they would leave a rest of nothing.
#[must_use]
pub fn chances_as_weights(written: &[Located<Literal>]) -> Option<Located<Fault>> {
    let mut sum = Ratio::new(0_u8, 1_u8);
    for weight in written {
        sum = plus(&sum, &weight.value.number()?);
        if sum.compare(&Ratio::one()).is_ge() {
            return None;
        }
    }
    let (first, weight) = written.iter().find_map(|weight| {
        Some((weight, weight.value.number().filter(|number| !number.is_zero())?))
    })?;
    let scaled = |ratio: &Ratio, factor: &Ratio| {
        let Ratio { numerator, denominator } = ratio.times(factor);
        nearest(&numerator, &denominator)
    };
    let (percent, whole) = (Ratio::new(100_u8, 1_u8), Ratio::new(sum.denominator.clone(), 1_u8));
    let cause = format!(
        "these numbers are weights, which add up to {}, so {} is {}%",
        significant(scaled(&sum, &Ratio::one())),
        first.value,
        significant(scaled(&weight.divided(&sum)?, &percent))
    );
    let help = format!(
        "for chances, write them as in \"{}%\", and add a \"rest\" that gives nothing. For weights, multiply each by {}, which makes this one {}",
        scaled(&weight, &percent),
        sum.denominator,
        scaled(&weight, &whole)
    );
    Some(first.with(Fault::new(cause, help)))
}

/// Over the least common denominator, which for decimals is a power of ten.
fn plus(a: &Ratio, b: &Ratio) -> Ratio {
    let common = a.denominator.lcm(&b.denominator);
    let [a, b] = [a, b].map(|ratio| &common / &ratio.denominator * &ratio.numerator);
    Ratio::new(a + b, common)
}
