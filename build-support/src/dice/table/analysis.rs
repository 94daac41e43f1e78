//! What the tool shows of a roll besides its table.

use num_bigint::BigUint;
use num_integer::Integer;

use super::DiceTable;
use super::advice::{doubts, solve};
use super::fractions::fractions;
use super::moments::Sums;
use super::solve::Solution;
use crate::base::budget::{Budget, Spending};
use crate::diagnostic::Fault;
use crate::dice::notation::{Branches, Expr, Kind, Operator, is_space, parameter, parse};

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
    /// If it only says whether something holds, as 1 or 0, the chance that it does.
    pub condition: Option<f64>,
    /// Where it has a second reading. Only [`Analysis::literal`] gives a roll that has any.
    pub doubts: Vec<Fault>,
    pub(crate) branches: Branches,
}

impl Analysis {
    /// Solves `roll` on the full budget.
    pub fn of(roll: &str) -> Result<Self, Fault> {
        Self::within(roll, &mut Budget::full())
    }

    /// Solves `roll` as it is written, and gives each row's chance in lowest terms, such as `167/1296`.
    pub fn with_fractions(roll: &str) -> Result<(Self, Vec<String>), Fault> {
        let solution = solve(roll, &mut Budget::full())?;
        let fractions = fractions(&solution, &mut Budget::full())
            .map_err(|refusal| refusal.at(solution.expr.span).render(roll, |_| None))?;
        Ok((Self::new(roll, solution), fractions))
    }

    /// What the table of `roll` spends, and what its fractions do if they are `wanted` and given.
    pub fn spending(roll: &str, wanted: bool) -> Result<(Spending, Option<Spending>), Fault> {
        let [mut table, mut exact] = [Budget::full(), Budget::full()];
        let solution = solve(roll, &mut table)?;
        let is_given = wanted && fractions(&solution, &mut exact).is_ok();
        Ok((table.spent, is_given.then_some(exact.spent)))
    }

    /// Solves `roll`, and pays `budget`. It refuses a roll that has a second reading.
    pub fn within(roll: &str, budget: &mut Budget) -> Result<Self, Fault> {
        let roll = Self::literal(roll, budget)?;
        roll.doubts.first().cloned().map_or(Ok(roll), Err)
    }

    /// Solves `roll` as it is written, and lists its doubts.
    pub fn literal(roll: &str, budget: &mut Budget) -> Result<Self, Fault> {
        let solved = Self::unchecked(roll, budget)?;
        Ok(Self { doubts: doubts(roll, &solved.branches, &mut budget.for_offers()), ..solved })
    }

    /// Refuses a roll that does not parse. It solves nothing, and so offers no rewrite.
    pub fn check_syntax(roll: &str) -> Result<(), Fault> {
        parse(roll).map(drop).map_err(|refusal| refusal.render(roll, |_| None))
    }

    /// Like `literal`, but does not look for doubts.
    pub(crate) fn unchecked(roll: &str, budget: &mut Budget) -> Result<Self, Fault> {
        // Statistics are not charged, so the tool accepts exactly what `DiceTable` does.
        Ok(Self::new(roll, solve(roll, budget)?))
    }

    fn new(roll: &str, Solution { table, expr, dist, margin, branches }: Solution) -> Self {
        let skew_and_kurtosis = Sums::<5>::of(&dist, margin.is_some()).skew_and_kurtosis();
        let tolerance = margin.map_or(BigUint::ZERO, |margin| margin.near + margin.missing);
        let (mut so_far, mut next) = (tolerance.clone(), 0);
        let percentiles = PERCENTILES.map(|percentile| {
            let target = (&dist.denominator * percentile).div_ceil(&100_u32.into());
            while so_far < target {
                so_far += &dist.outcomes[next].1;
                next += 1;
            }
            dist.outcomes[next - 1].0 as i32
        });
        let heaviest =
            dist.outcomes.iter().map(|row| &row.1).max().unwrap_or(&dist.denominator) - tolerance;
        let mode = dist.outcomes.iter().find(|row| row.1 >= heaviest).map_or(0, |row| row.0 as i32);
        let compares = |expr: &Expr| matches!(&expr.kind, Kind::Fold(_, rest) if matches!(rest[0].0, Operator::Compare(_)));
        let is_condition = table.min() >= 0
            && table.max() <= 1
            && (table.min() < table.max() || expr.descendants().any(compares));
        // The mean, unlike a row, counts a chance too small for the table.
        let condition = is_condition.then(|| table.mean());
        let roll = parameter::plain(roll);
        let words = roll.split(is_space);
        Self {
            roll: words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "),
            table,
            skew_and_kurtosis,
            percentiles,
            mode,
            condition,
            doubts: Vec::new(),
            branches,
        }
    }
}
