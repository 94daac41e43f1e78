//! What the tool shows of a roll besides its table.

use num_bigint::BigUint;
use num_integer::Integer;

use super::DiceTable;
use super::moments::Sums;
use super::solve::{FIRST_PRECISION, Solution, solve};
use crate::Error;
use crate::engine::Engine;
use crate::engine::budget::{Budget, additions, products, quotients};
use crate::notation::Refusal;

/// The percentiles that an [`Analysis`] holds.
pub const PERCENTILES: [u32; 5] = [5, 25, 50, 75, 95];

/// A table and its statistics.
#[derive(Clone, Debug)]
pub struct Analysis {
    /// The roll as it was written, with each run of white space made one space.
    pub roll: String,
    /// The table itself.
    pub table: DiceTable,
    /// The skew and the excess kurtosis, unless the variance is 0.
    pub skew_and_kurtosis: Option<(f64, f64)>,
    /// For each of [`PERCENTILES`], the smallest total whose cumulative chance reaches it.
    pub percentiles: [i32; 5],
    /// The likeliest total, or the lowest such.
    pub mode: i32,
}

impl Analysis {
    /// Solves `roll` on the full budget.
    pub fn of(roll: &str) -> Result<Self, Error> {
        Self::within(roll, &mut Budget::full())
    }

    /// Also gives each row's chance as a fraction in lowest terms, such as `167/1296`.
    pub fn with_fractions(roll: &str) -> Result<(Self, Vec<String>), Error> {
        solve(roll, &mut Budget::full(), |solution, budget| {
            let fractions = fractions(&solution, budget)?;
            Ok((Self::new(roll, solution), fractions))
        })
    }

    pub(crate) fn within(roll: &str, budget: &mut Budget) -> Result<Self, Error> {
        // Statistics are not charged, so the tool accepts exactly what `DiceTable` does.
        solve(roll, budget, |solution, _| Ok(Self::new(roll, solution)))
    }

    fn new(roll: &str, Solution { table, dist, margin, .. }: Solution) -> Self {
        let skew_and_kurtosis = Sums::<5>::of(&dist, margin.is_some()).skew_and_kurtosis();
        let tolerance = margin.map_or(BigUint::ZERO, |margin| margin.near + margin.missing);
        let (mut so_far, mut next) = (tolerance.clone(), 0);
        let percentiles = PERCENTILES.map(|percentile| {
            let target = (&dist.whole * percentile).div_ceil(&100_u32.into());
            while so_far < target {
                so_far += &dist.rows[next].1;
                next += 1;
            }
            dist.rows[next - 1].0 as i32
        });
        let heaviest = dist.rows.iter().map(|row| &row.1).max().unwrap_or(&dist.whole) - tolerance;
        let mode = dist.rows.iter().find(|row| row.1 >= heaviest).map_or(0, |row| row.0 as i32);
        let words = roll.split(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'));
        Self {
            roll: words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "),
            table,
            skew_and_kurtosis,
            percentiles,
            mode,
        }
    }
}

fn fractions(solution: &Solution, budget: &mut Budget) -> Result<Vec<String>, Refusal> {
    let Solution { table, expr, dist, margin } = solution;
    let finer;
    let (dist, grain) = if margin.is_none() {
        (dist, dist.whole.clone())
    } else {
        let mut engine = Engine { budget, precision: Some(FIRST_PRECISION) };
        let grain = engine.grain(expr, table.max().into())?;
        let mut precision = grain.bits() + FIRST_PRECISION;
        finer = loop {
            engine.precision = Some(precision);
            let roll = engine.evaluate(expr)?;
            let dist = engine.fix(roll.dist, precision)?;
            if super::decide::Margin::of(&dist).good_bits() > grain.bits() {
                break dist;
            }
            precision *= 2;
        };
        (&finer, grain)
    };
    let (rows, bits) = (table.pmf.len() as u64, grain.bits());
    // Reducing takes a few remainders of long numbers, and printing is about as dear.
    budget.spend(
        quotients(4 * rows, bits, bits)
            + products(rows, bits, dist.bits())
            + additions(rows * 64, bits),
    )?;
    let mut fractions = Vec::new();
    for total in table.totals() {
        fractions.push(match dist.rows.binary_search_by_key(&total.into(), |row| row.0) {
            // The true chance is the first multiple of the grain at or above the weight.
            Ok(row) => lowest_terms(
                (&dist.rows[row].1 * &grain).div_ceil(&dist.whole),
                grain.clone(),
                budget,
            )?,
            Err(_) => "0".to_owned(),
        });
    }
    Ok(fractions)
}

fn lowest_terms(
    numerator: BigUint,
    denominator: BigUint,
    budget: &mut Budget,
) -> Result<String, Refusal> {
    budget.spend(additions(denominator.bits() / 4, 4 * denominator.bits()))?;
    let common = numerator.gcd(&denominator);
    let (numerator, denominator) = (numerator / &common, denominator / &common);
    Ok(if denominator == BigUint::ONE {
        numerator.to_string()
    } else {
        format!("{numerator}/{denominator}")
    })
}
