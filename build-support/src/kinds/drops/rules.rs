//! Gives each rule, counter and curve of a group one index.

use std::collections::{BTreeSet, HashMap};

use super::list::DropGroup;
use super::rule::Rule;
use super::written::{NamedCurve, RowOdds, WrittenRow};

/// By the label of a curve or a table, the counters that resetting it zeroes.
pub(crate) type Resettable = HashMap<String, BTreeSet<String>>;

#[derive(Default)]
pub(super) struct Rules {
    rules: HashMap<Rule, usize>,
    counters: HashMap<String, usize>,
    curves: HashMap<String, usize>,
    /// That of each of the group's curves.
    pub curve_digests: Vec<u64>,
    /// The thresholds and the resets that the group holds, which count as rows.
    pub size: usize,
}

impl Rules {
    /// The rule of a row of the list `name` which has these odds, and is not a `"rest"`.
    pub fn of(
        &mut self,
        (row, odds): (&WrittenRow, &RowOdds),
        name: &str,
        resettable: &Resettable,
        group: &mut DropGroup,
    ) -> Rule {
        let resets: BTreeSet<_> = row.resets.iter().flat_map(|label| &resettable[label]).collect();
        Rule {
            curve: odds
                .curve()
                .map(|curve| (self.curve(curve, group), self.counter(&curve.name, group))),
            once: row.once.as_ref().map(|counter| self.counter(counter, group)),
            is_rest: false,
            no_repeats: row.no_repeats,
            refills: row.refills,
            resets: resets.into_iter().map(|counter| self.counter(counter, group)).collect(),
            moves: row.moves.map(|step| (self.counter(name, group), step)),
        }
    }

    pub fn index(&mut self, rule: Rule, group: &mut DropGroup) -> usize {
        *self.rules.entry(rule).or_insert_with_key(|rule| {
            self.size += rule.resets.len();
            group.rules.push(rule.clone());
            group.rules.len() - 1
        })
    }

    pub fn counter(&mut self, name: &str, group: &mut DropGroup) -> usize {
        self.counters.get(name).copied().unwrap_or_else(|| {
            self.counters.insert(name.to_owned(), group.counters.len());
            group.counters.push(name.to_owned());
            group.counters.len() - 1
        })
    }

    fn curve(
        &mut self,
        NamedCurve { name, table, .. }: &NamedCurve,
        group: &mut DropGroup,
    ) -> usize {
        *self.curves.entry(name.clone()).or_insert_with(|| {
            self.size += table.curve.listed.len();
            self.curve_digests.push(table.curve.digest());
            group.curves.push(table.clone());
            group.curves.len() - 1
        })
    }
}
