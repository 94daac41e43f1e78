//! Text to table, raising the precision until every entry is settled.

use num_bigint::BigUint;

use super::decide::{self, Entries, Entry, Margin};
use super::moments::{self, Sums};
use super::{DiceTable, Thresholds};
use crate::base::budget::{Budget, MAX_TABLE_ROWS, SMALLER, additions, quotients};
use crate::base::fnv::Fnv;
use crate::diagnostic::Refusal;
use crate::dice::evaluate::Evaluator;
use crate::dice::notation::{Branches, Expr, parse};
use crate::distribution::Dist;
use crate::distribution::polynomial::{common_stride, dense_length, totals_too_large};

/// Enough for nearly every roll: 10^-50 is about 2^-166, and rounding costs some twenty bits.
pub(super) const FIRST_PRECISION: u64 = 192;

/// A table with what it was made from.
pub(super) struct Solution {
    pub table: DiceTable,
    pub expr: Expr,
    pub dist: Dist,
    /// `None` for a closed roll.
    pub margin: Option<Margin>,
    pub branches: Branches,
}

pub(super) fn attempt(roll: &str, budget: &mut Budget) -> Result<Solution, Refusal> {
    let (expr, _) = parse(roll)?;
    let span = expr.span;
    solve_tree(expr, budget).map_err(|refusal| refusal.at(span))
}

fn solve_tree(expr: Expr, budget: &mut Budget) -> Result<Solution, Refusal> {
    let mut precision = expr.is_open.then_some(FIRST_PRECISION);
    loop {
        let mut evaluator = Evaluator::new(budget, precision);
        let roll = evaluator.evaluate(&expr)?;
        let dist = match precision {
            Some(precision) => evaluator.arithmetic.fixed_point(roll.dist, precision)?,
            None => {
                layout(&roll.dist.outcomes)?;
                roll.dist
            }
        };
        let branches = evaluator.observed.into_branches(&expr);
        budget.spend(tabulating(dist.len(), dist.bits()))?;
        let margin = precision.map(|_| Margin::of(&dist));
        let entries = match &margin {
            Some(margin) => decide::open(&dist, margin),
            None => Some(decide::closed(&dist)),
        };
        if let Some(entries) = entries {
            let table = tabulate(&entries, &Sums::of(&dist, margin.is_some()))?;
            let is_settled =
                |margin| moments::are_settled(margin, roll.bounds.norm.size, table.variance);
            if margin.as_ref().is_none_or(is_settled) {
                budget.spend(additions(table.pmf.len() as u64, 0))?;
                return Ok(Solution { table, expr, dist, margin, branches });
            }
        }
        precision = precision.map(|precision| 2 * precision);
    }
}

impl DiceTable {
    /// Rolls an index into `weights`, which add up to `denominator`. A weight of 0 keeps its row.
    pub(crate) fn of_weights(
        weights: &[BigUint],
        denominator: &BigUint,
        budget: &mut Budget,
    ) -> Result<Self, Refusal> {
        budget.spend(tabulating(weights.len() as u64, denominator.bits()))?;
        let rows = (0..).zip(weights.iter().cloned());
        let outcomes = rows.filter(|(_, weight)| *weight != BigUint::ZERO).collect();
        let dist = Dist { outcomes, denominator: denominator.clone() };
        let mut entries = decide::closed(&dist);
        let (mut weighted, mut bits_up_to) = (entries.rows.into_iter().peekable(), 0);
        let padded = (0..weights.len() as i64).map(|index| {
            let row = weighted.next_if(|&(total, _)| total == index);
            let (_, entry) = row.unwrap_or((index, Entry { chance: 0.0, bits_up_to }));
            bits_up_to = entry.bits_up_to;
            (index, entry)
        });
        entries.rows = padded.collect();
        tabulate(&entries, &Sums::of(&dist, false))
    }
}

fn tabulating(rows: u64, bits: u64) -> u64 {
    quotients(rows + 8, 0, bits) + additions(8 * rows, bits)
}

/// The lowest total, the stride and the length of a table of these rows.
fn layout<T>(rows: &[(i64, T)]) -> Result<(i32, i64, usize), Refusal> {
    let stride = common_stride(0, rows).max(1);
    let length = dense_length(rows, stride);
    if length > MAX_TABLE_ROWS {
        let cause = format!("this roll needs {length} rows, past the limit of 65,536");
        return Err(Refusal::new(cause, SMALLER));
    }
    match [&rows[0], &rows[rows.len() - 1]].map(|row| i32::try_from(row.0)) {
        [Ok(min), Ok(_)] => Ok((min, stride, length as usize)),
        _ => Err(totals_too_large()),
    }
}

fn tabulate(entries: &Entries, sums: &Sums<3>) -> Result<DiceTable, Refusal> {
    let (min, stride, length) = layout(&entries.rows)?;
    let mut pmf = vec![0.0; length];
    let mut thresholds =
        Thresholds { lowest: min, stride: stride as u32, last_bits: Vec::with_capacity(length) };
    let (mut digest, mut taken) = (Fnv::new(), 0);
    for (total, entry) in &entries.rows {
        pmf[((total - i64::from(min)) / stride) as usize] = entry.chance;
        if entry.bits_up_to > taken {
            if taken == 0 {
                thresholds.lowest = *total as i32;
            } else {
                let row = (total - i64::from(thresholds.lowest)) / stride;
                thresholds.last_bits.resize(row as usize, (taken - 1) as u64);
            }
            taken = entry.bits_up_to;
            thresholds.last_bits.push((taken - 1) as u64);
            digest.write(&(*total as i32).to_le_bytes());
            digest.write(&((taken - 1) as u64).to_le_bytes());
        }
    }
    Ok(DiceTable {
        min,
        pmf,
        thresholds,
        beyond: entries.beyond,
        mean: sums.mean(),
        variance: sums.variance(),
        digest: digest.finish(),
    })
}
