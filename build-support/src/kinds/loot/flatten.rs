//! Expands the `@` entries of a group's tables. Each table is flattened once, after those that it rolls.

use std::collections::HashMap;
use std::sync::Arc;

use num_bigint::BigUint;

use super::shares::{Shares, check_length, over_one_denominator};
use super::table::LootTable;
use crate::base::budget::{Budget, products};
use crate::base::ratio::Ratio;
use crate::diagnostic::{Faults, Located, Refusal, quoted};
use crate::kinds::outcomes::Outcomes;

/// Placing one outcome of a nested table, in units of work.
const OUTCOME_WORK: u64 = 200;

/// What a row gives.
#[derive(Clone, Copy)]
pub enum Part<'t> {
    /// An index into the group's variants.
    Outcome(usize),
    /// A roll of a table that is already flat.
    Table(&'t LootTable),
}

impl Part<'_> {
    /// Those that it can give.
    #[must_use]
    pub fn variants(&self) -> &[usize] {
        match self {
            Self::Outcome(variant) => std::slice::from_ref(variant),
            Self::Table(table) => &table.variants,
        }
    }
}

/// Expands the table that is written at `offset`, whose `rows` have the shares `own`.
pub fn flatten(
    offset: usize,
    rows: &[Located<Part<'_>>],
    own: &Shares,
    group: &Arc<Outcomes>,
    budget: &mut Budget,
) -> Result<LootTable, Faults> {
    let certain = Shares { weights: vec![BigUint::ONE], denominator: BigUint::ONE };
    let parts = rows.iter().map(|row| match row.value {
        Part::Outcome(_) => (row.value.variants(), &certain),
        Part::Table(table) => (row.value.variants(), &table.shares),
    });
    let parts: Vec<(&[usize], &Shares)> = parts.collect();

    let past_limit = |refusal: Refusal| refusal.of_table().at(offset);
    let ratios = own.weights.iter().zip(&parts);
    let ratios: Vec<Ratio> = ratios
        .map(|(weight, (_, part))| Ratio::new(weight.clone(), part.denominator.clone()))
        .collect();
    let (factors, common) = over_one_denominator(&ratios, budget).map_err(past_limit)?;
    let denominator = common * &own.denominator;
    let work = parts.iter().zip(&factors).map(|((variants, part), factor)| {
        let length = variants.len() as u64;
        products(length, factor.bits(), part.denominator.bits()) + OUTCOME_WORK * length
    });
    budget.spend(work.fold(0, u64::saturating_add)).map_err(past_limit)?;

    let (mut indexes, mut firsts, mut weights) = (HashMap::new(), Vec::new(), Vec::new());
    for (((variants, part), factor), target) in parts.iter().zip(&factors).zip(rows) {
        budget
            .admit((weights.len() + variants.len()) as u64, denominator.bits())
            .map_err(past_limit)?;
        for (&variant, weight) in variants.iter().zip(&part.weights) {
            let index = *indexes.entry(variant).or_insert_with(|| {
                firsts.push(target.with(variant));
                weights.push(BigUint::ZERO);
                weights.len() - 1
            });
            weights[index] += weight * factor;
        }
        check_length(weights.len()).map_err(|fault| fault.at(offset))?;
    }
    let shares = Shares { weights, denominator };
    let describe =
        |index: usize| firsts[index].with(quoted(&group.variants[firsts[index].value].name));
    let indexes = shares.tabulate(offset, describe, budget)?;
    let variants = firsts.into_iter().map(|first| first.value).collect();
    Ok(LootTable { group: Arc::clone(group), rows: Vec::new(), variants, indexes, shares })
}
