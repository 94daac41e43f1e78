//! What the names in a group's rows mean.

use std::collections::HashMap;
use std::sync::Arc;

use toml::de::DeTable;

use super::members::Members;
use crate::config::document::{item_name, items};
use crate::config::names::Names;
use crate::config::reader::Reader;
use crate::diagnostic::{Fault, quoted};
use crate::kinds::drops::Source;
use crate::kinds::loot::check_length;
use crate::kinds::outcomes::{Outcome, Outcomes};
use crate::model::{Directory, Reference};

pub(super) struct Vocabulary<'d> {
    pub outcomes: Arc<Outcomes>,
    pub loot: Vec<Reference>,
    pub lists: Vec<Reference>,
    /// `@` and the label of each of those.
    spellings: Vec<String>,
    directory: &'d Directory,
    tables: HashMap<Reference, Source>,
    /// The index of each variant, by its name as written. A name that was refused has none.
    variants: HashMap<String, Option<usize>>,
}

impl<'d> Vocabulary<'d> {
    /// Names the outcomes of the enum `name`, in the order of their first mention.
    pub fn new(
        name: String,
        line: usize,
        loot: &Members<'_, '_>,
        lists: &Members<'_, '_>,
        Reader { remarks, directory, .. }: &mut Reader<'d>,
    ) -> Self {
        let keys = loot
            .tables
            .iter()
            .filter_map(|table| table.value.get_ref().as_table())
            .filter(|table| check_length(table.len()).is_ok())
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
        let (loot, lists) = (loot.references(), lists.references());
        let tables = loot.iter().cloned().zip((0..).map(Source::Loot));
        Self {
            outcomes: Arc::new(Outcomes { name, line, variants }),
            tables: tables.chain(lists.iter().cloned().zip((0..).map(Source::List))).collect(),
            spellings: loot.iter().chain(&lists).map(|table| format!("@{table}")).collect(),
            loot,
            lists,
            directory,
            variants: indexes,
        }
    }

    /// The table of this group that has the same name as an outcome. Games number their items and
    /// their monsters apart, so an id that both have means nothing.
    pub fn namesake(&self, outcome: &str) -> Option<Source> {
        if outcome.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let named = self.directory.find(outcome).ok()??;
        self.tables.get(&named).copied().filter(|_| !outcome.starts_with('@'))
    }

    /// An outcome's name, or `@` and a table's label.
    pub fn spell(&self, source: Source) -> String {
        match source {
            Source::Outcome(variant) => self.outcomes.variants[variant].name.clone(),
            Source::Loot(index) => self.spellings[index].clone(),
            Source::List(index) => self.spellings[self.loot.len() + index].clone(),
        }
    }
}

impl Reader<'_> {
    /// What the item at `offset` names, and any level in its brackets. It is `None` for a name whose
    /// fault is already reported.
    pub(super) fn source(
        &mut self,
        offset: usize,
        typed: &str,
        vocabulary: &Vocabulary<'_>,
    ) -> Result<Option<(Source, Option<u32>)>, Fault> {
        if !typed.starts_with('@') {
            return Ok(vocabulary.variants[typed].map(|variant| (Source::Outcome(variant), None)));
        }
        let Some(mut named) = self.find(offset, typed)? else {
            return Err(Fault::new(
                format!("{} is an unknown table", quoted(typed)),
                self.did_you_mean(typed)
                    + "`@` rolls another table of the same group, such as `gems` under `[loot.item]` from `dragon` under `[drops.item]`",
            ));
        };
        let level = named.level.take();
        if let Some(&source) = vocabulary.tables.get(&named) {
            return Ok(Some((source, level)));
        }
        self.directory.check_one_table(&named)?;
        let section = quoted(&format!("[{}]", self.directory.listing(&named).section));
        Err(Fault::new(
            format!(
                "{} is under {section}, so it gives no outcome of `{}`",
                quoted(typed),
                vocabulary.outcomes.name
            ),
            "a row rolls only the loot and the lists of its own group, so move one of the two to the other's",
        ))
    }
}
