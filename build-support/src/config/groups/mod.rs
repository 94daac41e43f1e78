//! `[loot]` and `[drops]`, whose tables come in groups that share an enum.

mod count;
mod list_doubts;
mod lists;
mod loot;
mod loot_doubts;
mod members;
mod row;
mod vocabulary;

use std::collections::HashMap;
use std::sync::Arc;

use members::{Members, WrittenGroup};
pub(super) use members::{is_array_of_lists, list_keys, lists, loot_keys};
use toml::de::DeTable;
use vocabulary::Vocabulary;

use super::document::in_order;
use super::reader::Reader;
use crate::base::names::constant_name;
use crate::diagnostic::{Fault, quoted};
use crate::model::Table;

impl Reader<'_> {
    /// Reads both sections, each group's loot before its lists.
    pub(super) fn groups(&mut self, root: &DeTable<'_>) {
        let section =
            |name| root.get(name).and_then(|section| section.get_ref().as_table()).map(in_order);
        let (mut groups, mut unpaired) = (Vec::new(), HashMap::new());
        for (key, value) in section("loot").unwrap_or_default() {
            unpaired.entry(constant_name(key.get_ref())).or_insert(groups.len());
            groups.push(WrittenGroup { key, loot: Some(value), lists: None });
        }
        for (key, value) in section("drops").unwrap_or_default() {
            match unpaired.remove(&constant_name(key.get_ref())) {
                Some(index) => groups[index].lists = Some((key, value)),
                None => groups.push(WrittenGroup { key, loot: None, lists: Some((key, value)) }),
            }
        }
        for group in groups {
            self.group(&group);
        }
    }

    fn group(&mut self, group: &WrittenGroup<'_, '_>) {
        let (loot, lists) = (Members::of_loot(group, self), Members::of_lists(group, self));
        let offset = group.key.span().start;
        let line = self.remarks.line(offset);
        // A lone table's bad name is already reported, as that of its constant.
        let is_reported = [&loot, &lists].iter().any(|members| members.has_unnamed(group.key));
        let name = self.enum_names.claim_enum(group.key.get_ref(), line);
        let name = name.map_err(|fault| (!is_reported).then(|| self.remarks.refuse(offset, fault)));
        if loot.entries.is_empty() && lists.entries.is_empty() {
            return;
        }
        let vocabulary = Vocabulary::new(name.unwrap_or_default(), line, &loot, &lists, self);
        let solved_loot = self.loot(&loot, &vocabulary);
        let solved_lists = self.lists(&lists, &solved_loot, &vocabulary);
        if vocabulary.outcomes.variants.is_empty()
            && solved_lists.iter().all(Option::is_some)
            && loot.tables.is_empty()
            && !lists.tables.is_empty()
        {
            let cause = format!("no list of {} gives an item", quoted(group.key.get_ref()));
            self.remarks.refuse(offset, Fault::new(cause, "give a row an `item`"));
        }
        self.enums.push(Arc::clone(&vocabulary.outcomes));
        self.entries.extend(loot.into_entries(solved_loot, Table::Loot));
        self.entries.extend(lists.into_entries(solved_lists, Table::Drops));
    }
}
