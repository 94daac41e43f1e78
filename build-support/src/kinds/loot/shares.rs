//! Weights or chances, as exact shares of a whole.

use num_bigint::BigUint;

use crate::base::budget::{Budget, MAX_TABLE_ROWS, products, quotients};
use crate::base::literal::Literal;
use crate::base::ratio::Ratio;
use crate::diagnostic::{Fault, Faults, Located, Refusal, quoted};
use crate::dice::table::{DiceTable, nearest};
use crate::distribution::Arithmetic;

/// The rarest outcome that 64 bits still roll to within a part in ten million is one in this.
pub const MAX_ODDS: u64 = 1_000_000_000_000;
const SHARES: &str = "give each outcome a weight, such as 35, or each a chance, such as \"5%\", \"1/128\" or \"rest\"";

/// The chance of each of some rows, of which exactly one is picked.
#[derive(Clone, Debug)]
pub struct Shares {
    /// They add up to the denominator. Some may be 0.
    pub(crate) weights: Vec<BigUint>,
    pub(crate) denominator: BigUint,
}

enum Share {
    Weight(Ratio),
    Chance(Ratio),
    Rest,
}

impl Shares {
    /// Reads those of the table that is written at `offset`.
    pub fn read(
        written: &[Located<Literal>],
        offset: usize,
        budget: &mut Budget,
    ) -> Result<Self, Faults> {
        check_length(written.len()).map_err(|fault| fault.at(offset))?;
        let mut faults = Faults::default();
        let shares: Vec<_> = written.iter().filter_map(|value| faults.read(value, share)).collect();
        let is_weight = |share: &Located<Share>| matches!(share.value, Share::Weight(_));
        let has_weights = shares.first().is_some_and(is_weight);
        if let Some(odd) = shares.iter().find(|share| is_weight(share) != has_weights) {
            faults.add(odd.offset, Fault::new("this table mixes weights and chances", SHARES));
        }
        let mut rests =
            (0..shares.len()).filter(|&index| matches!(shares[index].value, Share::Rest));
        let rest = rests.next();
        if let Some(second) = rests.next() {
            let fault = Fault::new("only one outcome can be \"rest\"", "give this one a chance");
            faults.add(shares[second].offset, fault);
        }
        faults.into_result()?;
        let ratios = shares.into_iter().map(|share| match share.value {
            Share::Weight(ratio) | Share::Chance(ratio) => ratio,
            Share::Rest => Ratio::new(0_u8, 1_u8),
        });
        let (weights, denominator) = over_one_denominator(&ratios.collect::<Vec<_>>(), budget)
            .map_err(|refusal| refusal.of_table().at(offset))?;
        Self { weights, denominator }.completed(has_weights, rest).map_err(|fault| fault.at(offset))
    }

    /// Makes the weights add up to the denominator.
    fn completed(mut self, has_weights: bool, rest: Option<usize>) -> Result<Self, Fault> {
        let (sum, all) = (self.weights.iter().sum::<BigUint>(), &self.denominator);
        match rest {
            _ if has_weights && sum == BigUint::ZERO => {
                return Err(Fault::new(
                    "every weight is zero, so nothing can be rolled",
                    "give an outcome a weight above 0",
                ));
            }
            _ if has_weights => self.denominator = sum,
            Some(rest) if sum <= *all => self.weights[rest] = all - sum,
            None if sum == *all => {}
            _ => return Err(not_whole(&sum, all)),
        }
        Ok(self)
    }

    /// The `f64` nearest each chance.
    pub fn chances(&self) -> impl Iterator<Item = f64> {
        self.weights.iter().map(|weight| nearest(weight, &self.denominator))
    }

    /// The memory in its digits.
    #[must_use]
    pub fn bytes(&self) -> u64 {
        self.denominator.bits() / 8 * self.weights.len() as u64
    }

    /// The roll of its indexes. The table is written at `offset`, and `describe` names one of its outcomes.
    pub fn tabulate(
        &self,
        offset: usize,
        describe: impl Fn(usize) -> Located<String>,
        budget: &mut Budget,
    ) -> Result<DiceTable, Faults> {
        let table = DiceTable::of_weights(&self.weights, &self.denominator, budget)
            .map_err(|refusal| refusal.of_table().at(offset))?;
        let mut faults = Faults::default();
        for (index, weight) in self.weights.iter().enumerate() {
            if *weight != BigUint::ZERO && weight * MAX_ODDS < self.denominator {
                let (Located { offset, value: name }, chance) =
                    (describe(index), table.pmf()[index]);
                let cause = format!("{name} has a chance of {chance:e}, under the limit of 1e-12");
                faults.add(
                    offset,
                    Fault::new(cause, "raise it, make it 0, or split it into two rolls"),
                );
            }
        }
        faults.into_result().map(|()| table)
    }
}

fn not_whole(sum: &BigUint, all: &BigUint) -> Fault {
    let percent = |part: &BigUint| nearest(&(part * 100_u8), all);
    let (gap, side, help) = if sum < all {
        (
            all - sum,
            "short of",
            "make one of them \"rest\", or add one: nothing = \"rest\" in loot, or { weight = \"rest\" } in a drop list",
        )
    } else {
        (
            sum - all,
            "over",
            "if each drops on its own, they are a drop list: under `[drops]`, give each row a `chance` and no `weight`. If just one is picked, lower them",
        )
    };
    Fault::new(
        format!("the chances add up to {}%, which is {}% {side} 100%", percent(sum), percent(&gap)),
        help,
    )
}

pub(crate) fn check_length(outcomes: usize) -> Result<(), Fault> {
    match outcomes as u64 {
        0 => Err(Fault::new("this table has no outcomes", SHARES)),
        1..=MAX_TABLE_ROWS => Ok(()),
        _ => Err(Fault::new(
            "this table is past the limit of 65,536 outcomes",
            "roll a kind of outcome first, and then a table of that kind",
        )),
    }
}

fn share(value: &Literal) -> Result<Share, Fault> {
    match value {
        _ if value.is_rest() => Ok(Share::Rest),
        Literal::Text(text) if crate::base::chance::decimal(text).is_some() => Err(Fault::new(
            format!("{} in quotes may be a weight or a chance", quoted(text)),
            "leave out the quotes for a weight, or add a % sign for a chance",
        )),
        Literal::Text(_) => value.chance().map(Share::Chance),
        Literal::Number(text) => value.number().map(Share::Weight).ok_or_else(|| {
            let problem = if text.starts_with('-') {
                "is negative"
            } else {
                "is past the limit of 100 digits"
            };
            Fault::new(
                format!("the weight {} {problem}", quoted(text)),
                "write a plain number, 0 or more",
            )
        }),
        _ => Err(value.is_not("a weight or a chance", SHARES)),
    }
}

/// The numerators over the least common multiple of the denominators, and that.
pub(crate) fn over_one_denominator(
    ratios: &[Ratio],
    budget: &mut Budget,
) -> Result<(Vec<BigUint>, BigUint), Refusal> {
    let mut arithmetic = Arithmetic { budget, precision: None };
    let mut common = BigUint::ONE;
    for Ratio { denominator, .. } in ratios {
        arithmetic.budget.spend(
            3 * products(1, common.bits(), denominator.bits())
                + quotients(1, common.bits(), denominator.bits()),
        )?;
        common *= denominator / arithmetic.gcd(common.clone(), denominator.clone())?;
        arithmetic.budget.admit(ratios.len() as u64, common.bits())?;
    }
    Ok((
        ratios.iter().map(|ratio| &common / &ratio.denominator * &ratio.numerator).collect(),
        common,
    ))
}
