//! Each row's chance as a fraction in lowest terms.

use std::collections::BTreeSet;

use num_bigint::BigUint;
use num_integer::Integer;

use super::decide::Margin;
use super::solve::{FIRST_PRECISION, Solution};
use crate::base::budget::{Budget, products, quotients};
use crate::diagnostic::Refusal;
use crate::dice::evaluate::Evaluator;
use crate::dice::notation::{Expr, Kind};
use crate::distribution::Dist;
use crate::distribution::polynomial::is_zero;

/// One trial division of a word, in units of work.
const TRIAL_WORK: u64 = 5;

pub(super) fn fractions(solution: &Solution, budget: &mut Budget) -> Result<Vec<String>, Refusal> {
    // The table itself is solved, so no refusal here is a reason to change the roll.
    in_lowest_terms(solution, budget).map_err(|refusal| {
        refusal.within("`--exact` cannot give these fractions", "leave out `--exact`")
    })
}

fn in_lowest_terms(solution: &Solution, budget: &mut Budget) -> Result<Vec<String>, Refusal> {
    let exact;
    let dist = if solution.margin.is_some() {
        exact = exact_open(solution, budget)?;
        &exact
    } else {
        &solution.dist
    };
    // The text is several times the size of the numbers, and is copied on its way out.
    budget
        .admit(dist.len(), 8 * dist.bits())
        .map_err(|_| Refusal::new("they are past the limit of about 50 MB of text", ""))?;
    budget.spend(products(4 * dist.len(), dist.bits(), dist.bits()))?;
    let factors = factors(&solution.expr, &dist.denominator, budget)?;
    let mut fractions = Vec::new();
    for total in solution.table.totals() {
        fractions.push(match dist.outcomes.binary_search_by_key(&total.into(), |row| row.0) {
            Ok(row) => lowest_terms(
                dist.outcomes[row].1.clone(),
                dist.denominator.clone(),
                &factors,
                budget,
            )?,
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
    let mut evaluator = Evaluator::new(budget, Some(FIRST_PRECISION));
    let denominator = evaluator.common_denominator(expr, table.max().into())?;
    let mut precision = denominator.bits() + FIRST_PRECISION;
    loop {
        evaluator.arithmetic.precision = Some(precision);
        let roll = evaluator.evaluate(expr)?;
        let mut dist = evaluator.arithmetic.fixed_point(roll.dist, precision)?;
        if Margin::of(&dist).good_bits() > denominator.bits() {
            dist.outcomes.retain(|row| (table.min().into()..=table.max().into()).contains(&row.0));
            evaluator.arithmetic.budget.spend(quotients(2 * dist.len(), precision, precision))?;
            for (_, weight) in &mut dist.outcomes {
                // The true chance is the first multiple of 1/denominator at or above the weight.
                *weight = (&*weight * &denominator).div_ceil(&dist.denominator);
            }
            return Ok(Dist { outcomes: dist.outcomes, denominator });
        }
        precision *= 2;
    }
}

/// For each prime of `denominator`, its highest power that fits a word, and then the prime.
///
/// It is made of the total weights of the roll's dice, so its primes are few and are theirs.
/// Dividing those out is far cheaper than a greatest common divisor.
fn factors(roll: &Expr, denominator: &BigUint, budget: &mut Budget) -> Result<Vec<u64>, Refusal> {
    let mut weights = BTreeSet::new();
    for expr in roll.descendants() {
        match &expr.kind {
            Kind::Dice(term) => weights.extend([term.faces.weight(), term.clear_weight()]),
            Kind::Ladder(rungs, _) => weights.extend(rungs.iter().map(|faces| faces.weight())),
            Kind::RollOver(_) => weights.extend([6]),
            _ => {}
        }
    }
    let mut primes = BTreeSet::new();
    for mut weight in weights {
        let mut candidate = 2;
        while weight > 1 {
            if candidate * candidate > weight {
                candidate = weight;
            } else {
                budget.spend(TRIAL_WORK)?;
            }
            while weight % candidate == 0 {
                primes.insert(candidate);
                weight /= candidate;
            }
            candidate += 1 + candidate % 2;
        }
    }
    let mut factors = Vec::new();
    for prime in primes {
        if divides(prime, denominator, budget)? {
            factors.extend([prime.pow(u64::MAX.ilog(prime)), prime]);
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
