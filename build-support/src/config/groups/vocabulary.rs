//! What the names in a group's rows mean.

use std::collections::HashMap;
use std::sync::Arc;

use toml::de::DeTable;

use super::members::Members;
use crate::base::names::constant_name;
use crate::config::document::{item_name, items};
use crate::config::names::Names;
use crate::config::remarks::Remarks;
use crate::diagnostic::{Fault, did_you_mean, quoted};
use crate::kinds::drops::Source;
use crate::kinds::outcomes::{Outcome, Outcomes};

/// Suggestions take time in the number of tables, so only the first few unknown names get one.
const MAX_SUGGESTIONS: usize = 20;

pub(super) struct Vocabulary {
    pub outcomes: Arc<Outcomes>,
    pub loot_labels: Vec<String>,
    pub list_labels: Vec<String>,
    /// By label.
    tables: HashMap<String, Source>,
    /// The index of each variant, by its name as written. A name that was refused has none.
    variants: HashMap<String, Option<usize>>,
    suggestions: std::cell::Cell<usize>,
}

impl Vocabulary {
    /// Names the outcomes of the enum `name`, in the order of their first mention.
    pub fn new(
        name: String,
        line: usize,
        loot: &Members<'_, '_>,
        lists: &Members<'_, '_>,
        remarks: &mut Remarks,
    ) -> Self {
        let keys = loot
            .tables
            .iter()
            .filter_map(|table| table.value.get_ref().as_table())
            .flat_map(DeTable::keys);
        let in_loot = keys.map(|key| (false, key.span().start, key.get_ref().trim()));
        let rows = lists.tables.iter().flat_map(|list| items(list.value));
        let in_lists = rows.filter_map(|row| {
            let item = row.get_ref().get("item")?;
            Some((true, item.span().start, item_name(item)?))
        });
        // Dotted keys can interleave tables.
        let mut mentions: Vec<_> = in_loot.chain(in_lists).collect();
        mentions.sort_unstable();
        let (mut names, mut indexes, mut variants) =
            (Names::of_types(), HashMap::new(), Vec::new());
        for (_, offset, typed) in mentions {
            if !typed.starts_with('@') && !indexes.contains_key(typed) {
                let variant = names.claim_variant(typed, &name, remarks.line(offset));
                let variant = variant.map_err(|fault| remarks.refuse(offset, fault)).ok();
                indexes.insert(typed.to_owned(), variant.is_some().then_some(variants.len()));
                variants.extend(variant.map(|variant| Outcome { name: typed.to_owned(), variant }));
            }
        }
        let (loot_labels, list_labels) = (loot.labels(), lists.labels());
        let tables = loot_labels.iter().cloned().zip((0..).map(Source::Loot));
        Self {
            outcomes: Arc::new(Outcomes { name, line, variants }),
            tables: tables
                .chain(list_labels.iter().cloned().zip((0..).map(Source::List)))
                .collect(),
            loot_labels,
            list_labels,
            variants: indexes,
            suggestions: 0.into(),
        }
    }

    /// What a row's `typed` item names. It is `None` for a name whose fault is already reported.
    fn source(&self, typed: &str) -> Result<Option<Source>, Fault> {
        match typed.strip_prefix('@') {
            Some(table) => self.table(table).map(Some),
            None => Ok(self.variants[typed].map(Source::Outcome)),
        }
    }

    /// The table that has the same name as an outcome.
    pub fn namesake(&self, outcome: &str) -> Option<Source> {
        self.tables.get(&constant_name(outcome)).copied()
    }

    /// An outcome's name, or `@` and a table's label.
    pub fn spell(&self, source: Source) -> String {
        match source {
            Source::Outcome(variant) => self.outcomes.variants[variant].name.clone(),
            Source::Loot(index) => format!("@{}", self.loot_labels[index]),
            Source::List(index) => format!("@{}", self.list_labels[index]),
        }
    }

    fn table(&self, typed: &str) -> Result<Source, Fault> {
        let name = constant_name(typed);
        if let Some(&source) = self.tables.get(&name) {
            return Ok(source);
        }
        let shown = quoted(&format!("@{typed}"));
        if self.tables.contains_key(&format!("{name}[0]")) {
            return Err(Fault::new(
                format!("{shown} is a list of tables"),
                format!("name one of them, as in \"@{}[0]\"", name.to_lowercase()),
            ));
        }
        self.suggestions.set(self.suggestions.get() + 1);
        let labels = self.loot_labels.iter().chain(&self.list_labels).map(|label| &**label);
        let near = if self.suggestions.get() <= MAX_SUGGESTIONS {
            did_you_mean(&name, labels)
        } else {
            String::new()
        };
        Err(Fault::new(
            format!("{shown} is an unknown table"),
            format!(
                "{near}`@` rolls another table of the same group, such as `gems` under `[loot.item]` from `dragon` under `[drops.item]`"
            ),
        ))
    }
}

impl crate::config::reader::Reader<'_> {
    pub(super) fn source(
        &mut self,
        _: usize,
        typed: &str,
        vocabulary: &Vocabulary,
    ) -> Result<Option<Source>, Fault> {
        vocabulary.source(typed)
    }
}
