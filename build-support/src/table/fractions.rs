//! Each row's chance as a fraction in lowest terms.

use num_bigint::BigUint;
use num_integer::Integer;

use super::decide::Margin;
use super::solve::{FIRST_PRECISION, Solution};
use crate::engine::Engine;
use crate::engine::budget::{Budget, products, quotients};
use crate::engine::dist::{Dist, is_zero};
use crate::notation::Refusal;

pub(super) fn fractions(solution: &Solution, budget: &mut Budget) -> Result<Vec<String>, Refusal> {
    let on_grain;
    let dist = if solution.margin.is_some() {
        on_grain = exact_open(solution, budget)?;
        &on_grain
    } else {
        &solution.dist
    };
    // The text is several times the size of the numbers, and is copied on its way out.
    budget.admit(dist.len(), 8 * dist.bits()).map_err(|_| {
        Refusal::new(
            "these fractions are past the limit of about 50 MB of text",
            "leave out `--exact`",
        )
    })?;
    budget.spend(products(4 * dist.len(), dist.bits(), dist.bits()))?;
    let factors = factors(dist.whole.clone(), budget)?;
    let mut fractions = Vec::new();
    for total in solution.table.totals() {
        fractions.push(match dist.rows.binary_search_by_key(&total.into(), |row| row.0) {
            Ok(row) => {
                lowest_terms(dist.rows[row].1.clone(), dist.whole.clone(), &factors, budget)?
            }
            Err(_) => "0".to_owned(),
        });
    }
    Ok(fractions)
}

/// The true chances of an open roll's table.
fn exact_open(
    Solution { table, expr, .. }: &Solution,
    budget: &mut Budget,
) -> Result<Dist, Refusal> {
    let mut engine = Engine { budget, precision: Some(FIRST_PRECISION) };
    let grain = engine.grain(expr, table.max().into())?;
    let mut precision = grain.bits() + FIRST_PRECISION;
    loop {
        engine.precision = Some(precision);
        let roll = engine.evaluate(expr)?;
        let mut dist = engine.fix(roll.dist, precision)?;
        if Margin::of(&dist).good_bits() > grain.bits() {
            dist.rows.retain(|row| (table.min().into()..=table.max().into()).contains(&row.0));
            engine.budget.spend(quotients(2 * dist.len(), precision, precision))?;
            for (_, weight) in &mut dist.rows {
                // The true chance is the first multiple of the grain at or above the weight.
                *weight = (&*weight * &grain).div_ceil(&dist.whole);
            }
            return Ok(Dist { rows: dist.rows, whole: grain });
        }
        precision *= 2;
    }
}

/// For each prime that divides `number`, its highest power that fits a word, and then the prime.
///
/// A denominator is a product of numbers of faces, so its primes are few and small. Dividing those
/// out is far cheaper than a greatest common divisor.
fn factors(mut number: BigUint, budget: &mut Budget) -> Result<Vec<u64>, Refusal> {
    let mut factors = Vec::new();
    let mut candidate: u64 = 1;
    while number != BigUint::ONE {
        candidate += 1;
        if divides(candidate, &number, budget)? {
            for factor in [candidate.pow(u64::MAX.ilog(candidate)), candidate] {
                factors.push(factor);
                while divides(factor, &number, budget)? {
                    number /= factor;
                }
            }
        }
    }
    Ok(factors)
}

fn divides(factor: u64, number: &BigUint, budget: &mut Budget) -> Result<bool, Refusal> {
    budget.spend(quotients(1, number.bits(), 0))?;
    Ok(is_zero(&(number % factor)))
}

fn lowest_terms(
    mut numerator: BigUint,
    mut denominator: BigUint,
    factors: &[u64],
    budget: &mut Budget,
) -> Result<String, Refusal> {
    for &factor in factors {
        while divides(factor, &numerator, budget)? && divides(factor, &denominator, budget)? {
            numerator /= factor;
            denominator /= factor;
        }
    }
    Ok(if denominator == BigUint::ONE {
        numerator.to_string()
    } else {
        format!("{numerator}/{denominator}")
    })
}
