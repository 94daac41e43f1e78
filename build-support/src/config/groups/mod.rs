//! `[loot]` and `[drops]`, whose tables come in groups that share an enum.

mod bands;
mod count;
mod counters;
mod curve_doubts;
mod levels;
mod list_doubts;
mod lists;
mod loot;
mod loot_doubts;
mod members;
mod odds;
mod row;
mod spelling;
mod vocabulary;

use std::collections::HashMap;
use std::sync::Arc;

use counters::Counters;
use lists::Drafts;
use members::{Members, WrittenGroup};
pub(super) use members::{is_array_of_lists, list_keys, lists, loot_keys};
use odds::Curves;
use toml::de::DeTable;
use vocabulary::Vocabulary;

use super::document::{Key, in_order};
use super::reader::Reader;
use crate::base::names::table_name;
use crate::diagnostic::{Fault, quoted};
use crate::kinds::loot::LootTable;
use crate::model::Table;

/// A group whose loot is solved, and whose lists are read.
struct Group<'d, 'v, 't> {
    key: &'v Key<'t>,
    vocabulary: Vocabulary<'d>,
    loot: Members<'v, 't>,
    lists: Members<'v, 't>,
    solved_loot: Vec<Option<LootTable>>,
    drafts: Drafts,
}

impl<'d> Reader<'d> {
    /// Reads both sections, each group's loot before its lists.
    pub(super) fn groups(&mut self, root: &DeTable<'_>) {
        let section =
            |name| root.get(name).and_then(|section| section.get_ref().as_table()).map(in_order);
        let (mut groups, mut unpaired) = (Vec::new(), HashMap::new());
        for (key, value) in section("loot").unwrap_or_default() {
            unpaired.entry(table_name(key.get_ref())).or_insert(groups.len());
            groups.push(WrittenGroup { key, loot: Some(value), lists: None });
        }
        for (key, value) in section("drops").unwrap_or_default() {
            match unpaired.remove(&table_name(key.get_ref())) {
                Some(index) => groups[index].lists = Some((key, value)),
                None => groups.push(WrittenGroup { key, loot: None, lists: Some((key, value)) }),
            }
        }
        let mut curves = Curves::new(&self.entries);
        let groups: Vec<_> =
            groups.iter().filter_map(|group| self.group(group, &mut curves)).collect();
        // A row may reset a table of any group, so every list is read before one is solved.
        let counters = Counters::new(&groups, self.directory);
        for group in groups {
            self.solve_group(group, &counters);
        }
    }

    fn group<'v, 't>(
        &mut self,
        group: &WrittenGroup<'v, 't>,
        curves: &mut Curves,
    ) -> Option<Group<'d, 'v, 't>> {
        let (loot, lists) = (Members::of_loot(group, self), Members::of_lists(group, self));
        let offset = group.key.span().start;
        let line = self.remarks.line(offset);
        // A lone table's bad name is already reported, as that of its constant.
        let is_reported = [&loot, &lists].iter().any(|members| members.has_unnamed(group.key));
        let name = self.enum_names.claim_enum(group.key.get_ref(), line);
        let name = name.map_err(|fault| (!is_reported).then(|| self.remarks.refuse(offset, fault)));
        if loot.entries.is_empty() && lists.entries.is_empty() {
            return None;
        }
        let vocabulary = Vocabulary::new(name.unwrap_or_default(), line, &loot, &lists, self);
        let solved_loot = self.loot(&loot, &vocabulary);
        let drafts = self.drafts(&lists, &solved_loot, &vocabulary, curves);
        Some(Group { key: group.key, vocabulary, loot, lists, solved_loot, drafts })
    }

    fn solve_group(&mut self, mut group: Group<'_, '_, '_>, counters: &Counters) {
        let solved_lists = self.lists(&mut group, counters);
        let Group { key, vocabulary, loot, lists, solved_loot, .. } = group;
        if vocabulary.outcomes.variants.is_empty()
            && solved_lists.iter().all(Option::is_some)
            && loot.tables.is_empty()
            && !lists.tables.is_empty()
        {
            let cause = format!("no list of {} gives an item", quoted(key.get_ref()));
            self.remarks.refuse(key.span().start, Fault::new(cause, "give a row an `item`"));
        }
        self.enums.push(Arc::clone(&vocabulary.outcomes));
        self.entries.extend(loot.into_entries(solved_loot, Table::Loot));
        self.entries.extend(lists.into_entries(solved_lists, Table::Drops));
    }
}
