//! Expands the `@` entries of a group's tables. Each table is flattened once, after those that it rolls.

use std::collections::HashMap;
use std::sync::Arc;

use num_bigint::BigUint;

use super::shares::{Shares, check_length, over_one_denominator};
use super::table::{LootRow, LootTable};
use crate::base::budget::{Budget, products};
use crate::base::ratio::Ratio;
use crate::diagnostic::{Fault, Faults, Located, Refusal, quoted};
use crate::kinds::outcomes::Outcomes;

/// How many tables may lie under another.
const MAX_DEPTH: usize = 100;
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

/// A topological order, by depth-first search, of the tables that are not in or over a cycle and do
/// not nest too deep. Each fault is with its table's index.
pub fn order(drafts: &[Draft], labels: &[String]) -> (Vec<usize>, Vec<(usize, Faults)>) {
    #[derive(Clone, Copy, PartialEq)]
    enum Mark {
        New,
        OnPath,
        Faulty,
        Depth(usize),
    }
    let (mut marks, mut order, mut faults) =
        (vec![Mark::New; drafts.len()], Vec::new(), Vec::new());
    for root in 0..drafts.len() {
        // Each table on the path, with its next target and its depth so far.
        let mut path =
            if marks[root] == Mark::New { vec![(root, 0, Mark::Depth(0))] } else { Vec::new() };
        while let Some((table, next, mark)) = path.pop() {
            marks[table] = Mark::OnPath;
            let Some(&Located { offset, value: target }) = drafts[table].targets.get(next) else {
                marks[table] = mark;
                order.extend((mark != Mark::Faulty).then_some(table));
                continue;
            };
            let Target::Table(inner) = target else {
                path.push((table, next + 1, mark));
                continue;
            };
            let mark = match (mark, marks[inner]) {
                (_, Mark::New) => {
                    path.extend([(table, next, mark), (inner, 0, Mark::Depth(0))]);
                    continue;
                }
                (Mark::Depth(_), Mark::OnPath) => {
                    let cause = format!(
                        "this makes a cycle: `{}` would roll itself, through `{}`",
                        labels[table], labels[inner]
                    );
                    let help = "replace one `@` entry with the outcomes that it stands for";
                    faults.push((table, Fault::new(cause, help).at(offset)));
                    Mark::Faulty
                }
                (Mark::Depth(_), Mark::Depth(MAX_DEPTH)) => {
                    let cause = "this is past the limit of 100 levels of nested tables";
                    faults.push((
                        table,
                        Fault::new(cause, "roll the inner tables directly").at(offset),
                    ));
                    Mark::Faulty
                }
                (Mark::Depth(depth), Mark::Depth(under)) => Mark::Depth(depth.max(under + 1)),
                _ => Mark::Faulty,
            };
            path.push((table, next + 1, mark));
        }
    }
    (order, faults)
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
