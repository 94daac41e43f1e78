//! One key of `[loot]`: a table, or a group of tables that share an enum.

mod warnings;

use std::collections::HashMap;
use std::sync::Arc;

use toml::de::{DeTable, DeValue};

use super::document::{Key, Value, in_order, literal};
use super::names::Names;
use super::reader::Reader;
use crate::base::budget::Budget;
use crate::base::names::constant_name;
use crate::diagnostic::{Fault, Faults, Located, did_you_mean, quoted};
use crate::kinds::loot::{self, Draft, Shares, Target};
use crate::kinds::outcomes::{Outcome, Outcomes};
use crate::model::Table;

/// Suggestions take time in the number of tables, so only the first few unknown names get one.
const MAX_SUGGESTIONS: usize = 20;

/// The tables of a group, or `None` if `value` is itself a table or a list of them.
pub(super) fn as_group<'v, 't>(value: &'v Value<'t>) -> Option<&'v DeTable<'t>> {
    let holds_tables = |value: &Value<'_>| match value.get_ref() {
        DeValue::Array(items) => items.iter().any(|item| item.get_ref().is_table()),
        other => other.is_table(),
    };
    let table = value.get_ref().as_table()?;
    // Whichever kind of value is the rarer is the likelier mistake.
    let tables = table.values().filter(|value| holds_tables(value)).count();
    (tables > 0 && 2 * tables >= table.len()).then_some(table)
}

/// What the keys of a group's tables can mean.
struct Vocabulary {
    /// The index of each table, by its label.
    tables: HashMap<String, usize>,
    labels: Vec<String>,
    suggestions: usize,
    /// The index of each variant, by its name as written. A name that was refused has none.
    outcomes: HashMap<String, Option<usize>>,
    variants: Vec<Outcome>,
}

impl Reader<'_> {
    pub(super) fn loot(&mut self, key: &Key<'_>, value: &Value<'_>) {
        let offset = key.span().start;
        let name = self.enum_names.claim_type(key.get_ref(), self.remarks.line(offset));
        let members = as_group(value).map_or_else(|| vec![(key, value)], in_order);
        let (mut entries, mut tables) = (Vec::new(), Vec::new());
        for (key, value) in members {
            let (entry, values) = self.declare(key, value);
            for (index, value) in values.iter().enumerate() {
                tables.push((entries.len(), entry.label(index), key, value));
            }
            entries.push(entry);
        }
        // A lone table's bad name is already noted, as that of its constant.
        let is_noted = as_group(value).is_none() && entries[0].name.is_empty();
        let name = name
            .map_err(|fault| (!is_noted).then(|| self.remarks.refuse(offset, fault)))
            .unwrap_or_default();

        let labels = tables.iter().map(|table| table.1.clone()).collect();
        let mut vocabulary = self.vocabulary(labels, tables.iter().map(|table| table.3));
        let drafts: Vec<Draft> = tables
            .iter()
            .map(|&(_, _, key, value)| {
                let (draft, faults) = self.draft(value, &mut vocabulary);
                self.checked::<()>(key, Err(faults));
                draft
            })
            .collect();
        let written = tables.iter().filter_map(|&(_, ref label, key, value)| {
            Some((&**label, warnings::Written { key, rows: value.get_ref().as_table()? }))
        });
        for warning in warnings::of_group(&written.collect(), self.text) {
            self.remarks.warn(warning.offset, warning.value);
        }
        let group = Arc::new(Outcomes {
            name,
            line: self.remarks.line(offset),
            variants: vocabulary.variants,
        });
        let (order, faults) = loot::order(&drafts, &vocabulary.labels);
        for (index, fault) in faults {
            self.checked::<()>(tables[index].2, Err(fault));
        }
        let mut solved = vec![None; drafts.len()];
        for index in order {
            let (draft, held) = (&drafts[index], self.loot_bytes);
            let flatten = |budget: &mut Budget| {
                budget.held_bytes = held;
                loot::flatten(draft, &solved, &vocabulary.labels, &group, budget)
            };
            let table = self.solve(draft.offset, flatten, |table| table.variants.len());
            solved[index] = self.checked(tables[index].2, table);
            self.loot_bytes += solved[index].as_ref().map_or(0, |table| table.shares.bytes());
        }
        for ((entry, ..), table) in tables.into_iter().zip(solved) {
            entries[entry].tables.extend(table.map(Table::Loot));
        }
        self.entries.extend(entries);
        self.enums.push(group);
    }

    /// Names the outcomes in the order of the text, which dotted keys can interleave.
    fn vocabulary<'v, 't: 'v>(
        &mut self,
        labels: Vec<String>,
        tables: impl Iterator<Item = &'v Value<'t>>,
    ) -> Vocabulary {
        let mut keys: Vec<&Key<'_>> =
            tables.filter_map(|table| table.get_ref().as_table()).flat_map(DeTable::keys).collect();
        keys.sort_by_key(|key| key.span().start);
        let (mut names, mut outcomes, mut variants) =
            (Names::of_types(), HashMap::new(), Vec::new());
        for key in keys {
            let (name, offset) = (key.get_ref().trim(), key.span().start);
            if !name.starts_with('@') && !outcomes.contains_key(name) {
                let variant = names.claim_type(name, self.remarks.line(offset));
                let variant = variant.map_err(|fault| self.remarks.refuse(offset, fault)).ok();
                outcomes.insert(name.to_owned(), variant.is_some().then_some(variants.len()));
                variants.extend(variant.map(|variant| Outcome { name: name.to_owned(), variant }));
            }
        }
        let tables = labels.iter().cloned().zip(0..).collect();
        Vocabulary { tables, labels, suggestions: 0, outcomes, variants }
    }

    fn draft(&mut self, value: &Value<'_>, vocabulary: &mut Vocabulary) -> (Draft, Faults) {
        let offset = value.span().start;
        let Some(table) = value.get_ref().as_table() else {
            let help = "write its outcomes in braces, as in `goblin = { gold = 35, dagger = 15 }`, or under a heading such as `[loot.goblin]`";
            let fault = literal(value).value.is_not("a loot table", help).at(offset);
            return (
                Draft { offset, targets: Vec::new(), written: Vec::new(), shares: None },
                fault,
            );
        };
        let (mut faults, mut targets, mut shares) = (Faults::default(), Vec::new(), Vec::new());
        for (key, value) in in_order(table) {
            let (name, at) = (key.get_ref().trim(), key.span().start);
            let target = match name.strip_prefix('@') {
                Some(table) => faults.check(at, vocabulary.table(table)).map(Target::Table),
                None => vocabulary.outcomes[name].map(Target::Outcome),
            };
            targets.push(target.map(|value| Located { offset: at, value }));
            shares.push(literal(value));
        }
        let written = shares.iter().map(|share| share.value.to_string()).collect();
        let shares = self.solve(offset, |budget| Shares::read(&shares, offset, budget), |_| 0);
        let shares = shares.map_err(|more| faults.append(more)).ok();
        // Even a faulty table is drafted, so that any cycle through it is found in the same run.
        let shares = shares.filter(|_| targets.iter().all(Option::is_some));
        (
            Draft { offset, targets: targets.into_iter().flatten().collect(), written, shares },
            faults,
        )
    }
}

impl Vocabulary {
    fn table(&mut self, typed: &str) -> Result<usize, Fault> {
        let name = constant_name(typed);
        if let Some(&index) = self.tables.get(&name) {
            return Ok(index);
        }
        let shown = quoted(&format!("@{typed}"));
        if self.tables.contains_key(&format!("{name}[0]")) {
            return Err(Fault::new(
                format!("{shown} is a list of tables"),
                format!("name one of them, as in \"@{}[0]\"", name.to_lowercase()),
            ));
        }
        self.suggestions += 1;
        let labels = self.labels.iter().map(|label| &**label);
        let near = if self.suggestions <= MAX_SUGGESTIONS {
            did_you_mean(&name, labels)
        } else {
            String::new()
        };
        Err(Fault::new(
            format!("{shown} is an unknown table"),
            format!(
                "{near}`@` rolls another table of the same group, such as `[loot.item.gems]` beside `[loot.item.dragon]`"
            ),
        ))
    }
}
