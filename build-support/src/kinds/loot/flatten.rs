//! Expands the `@` entries of a group's tables. Each table is flattened once, after those that it rolls.

use std::collections::HashMap;
use std::sync::Arc;

use num_bigint::BigUint;

use super::shares::{Shares, check_length, over_one_denominator};
use super::table::{LootRow, LootTable};
use crate::base::budget::{Budget, products};
use crate::base::ratio::Ratio;
use crate::diagnostic::{Faults, Located, Refusal, quoted};
use crate::kinds::outcomes::Outcomes;

/// Placing one outcome of a nested table, in units of work.
const OUTCOME_WORK: u64 = 200;

/// What a row gives.
#[derive(Clone, Copy)]
pub enum Target {
    /// An index into the group's variants.
    Outcome(usize),
    /// An index into the group's tables.
    Table(usize),
}

/// A table as it was written.
pub struct Draft {
    /// Where it starts.
    pub offset: usize,
    /// What each row gives.
    pub targets: Vec<Located<Target>>,
    /// Each row's weight or chance, as text.
    pub written: Vec<String>,
    /// The chance of each row, unless the table has a fault.
    pub shares: Option<Shares>,
}

impl Draft {
    /// The tables that it rolls.
    #[must_use]
    pub fn nested(&self) -> Vec<Located<usize>> {
        let table = |target: &Located<Target>| match target.value {
            Target::Table(index) => Some(target.with(index)),
            Target::Outcome(_) => None,
        };
        self.targets.iter().filter_map(table).collect()
    }
}

/// Expands a table, given the group's that are `solved` so far, and their `labels`.
pub fn flatten(
    draft: &Draft,
    solved: &[Option<LootTable>],
    labels: &[String],
    group: &Arc<Outcomes>,
    budget: &mut Budget,
) -> Result<LootTable, Faults> {
    // The fault of this table, or of one under it, is already reported.
    let own = draft.shares.as_ref().ok_or_else(Faults::default)?;
    let certain = Shares { weights: vec![BigUint::ONE], denominator: BigUint::ONE };
    let parts = draft.targets.iter().map(|target| match &target.value {
        Target::Outcome(variant) => Some((std::slice::from_ref(variant), &certain)),
        Target::Table(index) => {
            solved[*index].as_ref().map(|table| (&table.variants[..], &table.shares))
        }
    });
    let parts: Vec<(&[usize], &Shares)> =
        parts.collect::<Option<_>>().ok_or_else(Faults::default)?;

    let past_limit = |refusal: Refusal| refusal.of_table().at(draft.offset);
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
    for (((variants, part), factor), target) in parts.iter().zip(&factors).zip(&draft.targets) {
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
        check_length(weights.len()).map_err(|fault| fault.at(draft.offset))?;
    }
    let shares = Shares { weights, denominator };
    let describe =
        |index: usize| firsts[index].with(quoted(&group.variants[firsts[index].value].name));
    let indexes = shares.tabulate(draft.offset, describe, budget)?;
    let rows = draft.targets.iter().zip(&draft.written).zip(own.chances());
    let rows = rows.map(|((target, share), chance)| {
        let item = match target.value {
            Target::Outcome(variant) => group.variants[variant].name.clone(),
            Target::Table(index) => format!("@{}", labels[index]),
        };
        LootRow { item, share: share.clone(), chance }
    });
    let variants = firsts.into_iter().map(|first| first.value).collect();
    Ok(LootTable { group: Arc::clone(group), rows: rows.collect(), variants, indexes, shares })
}
