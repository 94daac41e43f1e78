//! Finds the tables and the lists in a group.

use std::slice;

use toml::de::DeTable;

use crate::config::document::{Key, Value, in_order, items};
use crate::config::reader::Reader;
use crate::model::{Entry, Reference, Table};

/// A key of `[loot]` or `[drops]`, or of both.
pub(super) struct WrittenGroup<'v, 't> {
    pub key: &'v Key<'t>,
    pub loot: Option<&'v Value<'t>>,
    pub lists: Option<(&'v Key<'t>, &'v Value<'t>)>,
}

/// A group's loot tables, or its lists.
#[derive(Default)]
pub(super) struct Members<'v, 't> {
    /// Each with no table yet.
    pub entries: Vec<Entry>,
    pub tables: Vec<Member<'v, 't>>,
}

pub(super) struct Member<'v, 't> {
    /// An index into the entries.
    entry: usize,
    pub reference: Reference,
    pub key: &'v Key<'t>,
    pub value: &'v Value<'t>,
}

impl<'v, 't> Members<'v, 't> {
    pub fn of_loot(group: &WrittenGroup<'v, 't>, reader: &mut Reader<'_>) -> Self {
        let mut members = Self::default();
        for (key, value) in group.loot.map(|value| loot_keys(group.key, value)).unwrap_or_default()
        {
            let (entry, values) = reader.declare(key, value);
            members.add(entry, key, values);
        }
        members
    }

    pub fn of_lists(group: &WrittenGroup<'v, 't>, reader: &mut Reader<'_>) -> Self {
        let mut members = Self::default();
        for (key, value) in
            group.lists.map(|(key, value)| list_keys(key, value)).unwrap_or_default()
        {
            let entry = Entry { is_list: is_array_of_lists(value), ..reader.declare(key, value).0 };
            members.add(entry, key, lists(value));
        }
        members
    }

    fn add(&mut self, entry: Entry, key: &'v Key<'t>, values: &'v [Value<'t>]) {
        for (index, value) in values.iter().enumerate() {
            self.tables.push(Member {
                entry: self.entries.len(),
                reference: Reference {
                    name: entry.name.clone(),
                    index: entry.is_list.then_some(index),
                    level: None,
                },
                key,
                value,
            });
        }
        self.entries.push(entry);
    }

    /// Whether `key` is that of a constant whose name was refused.
    pub fn has_unnamed(&self, key: &Key<'_>) -> bool {
        self.entries.iter().any(|entry| entry.name.is_empty() && entry.key == key.get_ref().trim())
    }

    pub fn references(&self) -> Vec<Reference> {
        self.tables.iter().map(|table| table.reference.clone()).collect()
    }

    /// `solved` holds each table, unless it has a fault.
    pub fn into_entries<T>(mut self, solved: Vec<Option<T>>, kind: fn(T) -> Table) -> Vec<Entry> {
        for (member, table) in self.tables.iter().zip(solved) {
            self.entries[member.entry].tables.extend(table.map(kind));
        }
        self.entries
    }
}

type Keys<'v, 't> = Vec<(&'v Key<'t>, &'v Value<'t>)>;

/// The tables in one key of `[loot]`: those of a group, or else that key itself.
pub(in crate::config) fn loot_keys<'v, 't>(key: &'v Key<'t>, value: &'v Value<'t>) -> Keys<'v, 't> {
    let holds_tables =
        |value: &&Value<'_>| items(value).iter().any(|item| item.get_ref().is_table());
    // Whichever kind of value is the rarer is the likelier mistake.
    let is_group = |table: &&DeTable<'_>| {
        let tables = table.values().filter(holds_tables).count();
        tables > 0 && 2 * tables >= table.len()
    };
    value.get_ref().as_table().filter(is_group).map_or_else(|| vec![(key, value)], in_order)
}

/// The lists in one key of `[drops]`: those of a group, or else that key itself, even if it is a lone row.
pub(in crate::config) fn list_keys<'v, 't>(key: &'v Key<'t>, value: &'v Value<'t>) -> Keys<'v, 't> {
    let is_group =
        |table: &&DeTable<'_>| !table.get("item").is_some_and(|item| item.get_ref().is_str());
    value.get_ref().as_table().filter(is_group).map_or_else(|| vec![(key, value)], in_order)
}

pub(in crate::config) fn is_array_of_lists(value: &Value<'_>) -> bool {
    let first = value.get_ref().as_array().and_then(|items| items.first());
    first.is_some_and(|first| first.get_ref().is_array())
}

pub(in crate::config) fn lists<'v, 't>(value: &'v Value<'t>) -> &'v [Value<'t>] {
    let is_empty = value.get_ref().as_array().is_some_and(|rows| rows.is_empty());
    if is_empty || is_array_of_lists(value) { items(value) } else { slice::from_ref(value) }
}
