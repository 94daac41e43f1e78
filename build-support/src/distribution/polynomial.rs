//! Lists of weighted totals. Each is a sparse polynomial, the generating function Σ weight · z^total.

use num_bigint::BigUint;
use num_integer::Integer;

use crate::diagnostic::Refusal;

/// Totals on the way to a result may leave an `i32`. Two of these add without overflow.
const MAX_TOTAL: i128 = 1 << 60;

/// A total and its weight.
pub(crate) type Row = (i64, BigUint);

pub(crate) fn is_zero(number: &BigUint) -> bool {
    number.bits() == 0
}

pub(crate) fn mass(outcomes: &[Row]) -> BigUint {
    let mut mass = BigUint::ZERO;
    for (_, weight) in outcomes {
        mass += weight;
    }
    mass
}

pub(crate) fn mapped(mut outcomes: Vec<Row>, map: impl Fn(i64) -> i64) -> Vec<Row> {
    for outcome in &mut outcomes {
        outcome.0 = map(outcome.0);
    }
    outcomes.sort_by_key(|outcome| outcome.0);
    outcomes.dedup_by(|later, earlier| {
        let same = later.0 == earlier.0;
        if same {
            earlier.1 += &later.1;
        }
        same
    });
    outcomes
}

pub(crate) fn scaled(mut outcomes: Vec<Row>, factor: &BigUint) -> Vec<Row> {
    if is_zero(factor) {
        outcomes.clear();
    }
    for outcome in &mut outcomes {
        outcome.1 *= factor;
    }
    outcomes
}

/// Adds `more` into `outcomes`, total by total.
pub(crate) fn merge(outcomes: &mut Vec<Row>, more: Vec<Row>) {
    let Some(first) = more.first() else { return };
    let mut index = outcomes.partition_point(|outcome| outcome.0 < first.0);
    let mut new = Vec::new();
    for (total, weight) in more {
        while index < outcomes.len() && outcomes[index].0 < total {
            index += 1;
        }
        if index < outcomes.len() && outcomes[index].0 == total {
            outcomes[index].1 += weight;
        } else {
            new.push((index, (total, weight)));
        }
    }
    // New totals mostly lie in one block at an end, which is a single move.
    if let (Some(&(first, _)), Some(&(last, _))) = (new.first(), new.last()) {
        outcomes.splice(first..first, new.into_iter().map(|(_, outcome)| outcome));
        if first != last {
            outcomes[first..].sort_by_key(|outcome| outcome.0);
        }
    }
}

/// The greatest common divisor of `stride` and the gaps between the totals. 0 for a single total.
pub(crate) fn common_stride<T>(mut stride: i64, outcomes: &[(i64, T)]) -> i64 {
    for pair in outcomes.windows(2) {
        if stride == 1 {
            break;
        }
        stride = stride.gcd(&(pair[1].0 - pair[0].0));
    }
    stride
}

/// How many coefficients at `stride` it takes to hold the outcomes, zeros included.
pub(crate) fn dense_length<T>(outcomes: &[(i64, T)], stride: i64) -> u64 {
    match outcomes {
        [first, .., last] => ((last.0 - first.0) / stride) as u64 + 1,
        _ => outcomes.len() as u64,
    }
}

/// The outcomes of weights that stand at `stride` from `first`.
pub(crate) fn from_coefficients(first: i64, stride: i64, weights: Vec<BigUint>) -> Vec<Row> {
    let mut outcomes = Vec::with_capacity(weights.len());
    let mut total = first;
    for weight in weights {
        if !is_zero(&weight) {
            outcomes.push((total, weight));
        }
        total += stride;
    }
    outcomes
}

pub(crate) fn checked_total(total: i128) -> Result<i64, Refusal> {
    if total.abs() <= MAX_TOTAL { Ok(total as i64) } else { Err(totals_too_large()) }
}

pub(crate) fn totals_too_large() -> Refusal {
    Refusal::new(
        "this roll's totals are past the limit of an `i32`",
        "keep them within ±2,147,483,647",
    )
}
