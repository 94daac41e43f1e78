//! The keys of a curve, and the ways in which they can be wrong.

use num_bigint::BigUint;

use super::curve::Curve;
use super::rate::capped_constant;
use super::table::PityTable;
use crate::base::budget::Budget;
use crate::base::literal::Literal;
use crate::base::ratio::Ratio;
use crate::diagnostic::{Fault, Faults, Located, did_you_mean, listed, quoted};
use crate::dice::table::nearest;
use crate::schedule::CERTAIN;

const KEYS: [&str; 6] = ["base", "soft", "step", "rate", "attempts", "hard"];
const MAX_COUNT: u32 = 1_000_000;
const FORMS: &str =
    "give `base` (perhaps with `step` and `soft`), or `rate`, or `attempts`. Each may have `hard`";

/// A key as it was written, and its value.
pub type Setting = (Located<String>, Located<Literal>);

/// Each key that was read.
#[derive(Default)]
struct Keys {
    base: Option<Located<u64>>,
    step: Option<Located<u64>>,
    soft: Option<Located<u32>>,
    hard: Option<Located<u32>>,
    rate: Option<Located<Ratio>>,
    attempts: Option<Located<Vec<u64>>>,
}

/// Solves the curve that is written at `offset`.
pub fn read(written: &[Setting], offset: usize, budget: &mut Budget) -> Result<PityTable, Faults> {
    let (mut keys, mut faults) = (Keys::default(), Faults::default());
    let mut offsets = [None; KEYS.len()];
    for (Located { offset, value: key }, value) in written {
        let Some(index) = KEYS.iter().position(|known| known == key) else {
            let help = format!("{}the keys are {}", did_you_mean(key, KEYS), listed(KEYS));
            faults.add(*offset, Fault::new(format!("unknown key {}", quoted(key)), help));
            continue;
        };
        if offsets[index].replace(*offset).is_some() {
            faults.add(*offset, Fault::new(format!("`{key}` is given twice"), "remove one"));
        }
        match &**key {
            "base" => keys.base = faults.read(value, threshold),
            "step" => keys.step = faults.read(value, threshold),
            "soft" => keys.soft = faults.read(value, count),
            "hard" => keys.hard = faults.read(value, count),
            "rate" => keys.rate = faults.read(value, Literal::chance),
            _ => keys.attempts = attempts(value, &mut faults),
        }
    }
    // A misspelt key would also be reported as a missing one.
    if written.iter().all(|(key, _)| KEYS.contains(&&*key.value)) {
        faults.append(check_form(offsets, offset));
    }
    faults.append(keys.check_counts());
    faults.into_result()?;
    let hard = keys.hard.map(|hard| hard.value);
    let curve = keys.curve(offset, budget)?;
    PityTable::new(describe(written), curve, hard, budget)
        .map_err(|refusal| refusal.of_table().at(offset))
}

fn threshold(value: &Literal) -> Result<u64, Fault> {
    Ok(value.chance()?.threshold())
}

fn count(value: &Literal) -> Result<u32, Fault> {
    let whole =
        value.number().filter(|number| (&number.numerator % &number.denominator) == BigUint::ZERO);
    let count = whole.and_then(|number| u32::try_from(number.numerator / number.denominator).ok());
    count.filter(|count| (1..=MAX_COUNT).contains(count)).ok_or_else(|| {
        value.is_not(
            "an attempt from 1 to the limit of 1,000,000",
            "write a whole number with no quotes. The first attempt is 1",
        )
    })
}

fn attempts(list: &Located<Literal>, faults: &mut Faults) -> Option<Located<Vec<u64>>> {
    match &list.value {
        Literal::List(chances) if !chances.is_empty() => {
            let each = chances.iter().map(|chance| Some(faults.read(chance, threshold)?.value));
            Some(list.with(each.collect::<Vec<_>>().into_iter().collect::<Option<_>>()?))
        }
        other => {
            let help = "write it as in [\"30%\", \"50%\"]";
            faults.add(list.offset, other.is_not("a list of one chance or more", help));
            None
        }
    }
}

/// Takes the offset of each of `KEYS` that was written.
fn check_form(
    [base, soft, step, rate, attempts, hard]: [Option<usize>; 6],
    offset: usize,
) -> Faults {
    let ramp =
        [("base", base), ("step", step), ("soft", soft)].into_iter().find(|key| key.1.is_some());
    let forms = ramp.into_iter().chain([("rate", rate), ("attempts", attempts)]);
    let mut forms: Vec<(usize, &str)> =
        forms.filter_map(|(key, offset)| Some((offset?, key))).collect();
    forms.sort_unstable();
    let (offset, cause, help) = match (&forms[..], soft, rate) {
        ([(_, first), (offset, second), ..], ..) => {
            (*offset, format!("`{first}` and `{second}` are keys of two forms of curve"), FORMS)
        }
        ([], ..) => (offset, "this curve has no chance".to_owned(), FORMS),
        (_, Some(soft), _) if step.is_none() => (
            soft,
            "`soft` does nothing without `step`".to_owned(),
            "add how much each attempt from `soft` on gains, as in step = \"6%\"",
        ),
        (_, _, Some(rate)) if hard.is_none() => (
            rate,
            "`rate` needs `hard`".to_owned(),
            "add the attempt that cannot miss, or use a plain PRD, which needs no cap",
        ),
        ([(offset, _)], ..) if step.is_some() && base.is_none() => (
            *offset,
            "this curve has no `base`".to_owned(),
            "add the first attempt's chance, as in base = \"0%\"",
        ),
        _ => return Faults::default(),
    };
    Fault::new(cause, help).at(offset)
}

impl Keys {
    fn check_counts(&self) -> Faults {
        let Some(hard) = self.hard.map(|hard| hard.value) else { return Faults::default() };
        match (self.soft, &self.rate) {
            (Some(Located { offset, value: soft }), _) if soft > hard => Fault::new(
                format!("`soft` is {soft}, past `hard` at {hard}, so the ramp never starts"),
                "lower `soft`, or raise `hard`",
            )
            .at(offset),
            (_, Some(rate)) if rate.value.compare(&Ratio::new(1_u8, hard)).is_le() => Fault::new(
                format!("a cap at attempt {hard} gives a rate of 1/{hard} by itself, and `rate` must be above that"),
                "raise `rate` or `hard`, or write base = \"0%\" for just the cap",
            )
            .at(rate.offset),
            _ => Faults::default(),
        }
    }

    fn curve(self, offset: usize, budget: &mut Budget) -> Result<Curve, Faults> {
        let (hard, zero) = (self.hard.map(|hard| hard.value), Located { offset, value: 0 });
        let (mut base, mut step) = (self.base.unwrap_or(zero), self.step.unwrap_or(zero));
        let mut listed = Vec::new();
        if let Some(Located { value: rate, .. }) = self.rate {
            let chance = nearest(&rate.numerator, &rate.denominator);
            let constant = capped_constant(chance, hard.unwrap_or(1), budget)
                .map_err(|refusal| refusal.of_table().at(offset))?;
            step.value = (constant * CERTAIN as f64).ceil() as u64;
            base.value = step.value;
        } else if let Some(attempts) = self.attempts {
            listed = attempts.value;
            base = Located { offset: attempts.offset, value: listed.pop().unwrap_or(0) };
        }
        if base.value == 0 && step.value == 0 && hard.is_none() {
            let cause = "this curve can get stuck at 0% for ever";
            return Err(
                Fault::new(cause, "add `hard`, or end with a chance above 0%").at(base.offset)
            );
        }
        let soft = self.soft.map_or(2, |soft| soft.value);
        Curve::new(listed, base.value, step.value, soft, hard).ok_or_else(|| {
            let cause = "this curve is still rising at attempt 4,294,967,295, where the count of misses stops";
            Fault::new(cause, "add `hard`, or raise `step`").at(step.offset)
        })
    }
}

/// The keys are valid, so this holds only letters, digits and the signs of a chance.
fn describe(written: &[Setting]) -> String {
    let keys = KEYS.into_iter().filter_map(|known| {
        let (_, value) = written.iter().find(|(key, _)| key.value == known)?;
        Some(format!("{known} = {}", value.value))
    });
    keys.collect::<Vec<_>>().join(", ")
}
