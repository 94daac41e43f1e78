//! Finds the tables and the lists in a group.

use std::slice;

use toml::de::{DeTable, DeValue};

use crate::config::document::{Key, Value, in_order, items};
use crate::config::reader::Reader;
use crate::model::{Entry, Table};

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
    pub label: String,
    pub key: &'v Key<'t>,
    pub value: &'v Value<'t>,
}

impl<'v, 't> Members<'v, 't> {
    pub fn of_loot(group: &WrittenGroup<'v, 't>, reader: &mut Reader<'_>) -> Self {
        let mut members = Self::default();
        let keys = group
            .loot
            .map(|value| as_group(value).map_or_else(|| vec![(group.key, value)], in_order));
        for (key, value) in keys.unwrap_or_default() {
            let (entry, values) = reader.declare(key, value);
            members.add(entry, key, values);
        }
        members
    }

    pub fn of_lists(group: &WrittenGroup<'v, 't>, reader: &mut Reader<'_>) -> Self {
        let mut members = Self::default();
        let keys = group
            .lists
            .map(|(key, value)| as_list_group(value).map_or_else(|| vec![(key, value)], in_order));
        for (key, value) in keys.unwrap_or_default() {
            let entry = Entry { is_list: is_array_of_lists(value), ..reader.declare(key, value).0 };
            members.add(entry, key, lists(value));
        }
        members
    }

    fn add(&mut self, entry: Entry, key: &'v Key<'t>, values: &'v [Value<'t>]) {
        for (index, value) in values.iter().enumerate() {
            self.tables.push(Member {
                entry: self.entries.len(),
                label: entry.label(index),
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

    pub fn labels(&self) -> Vec<String> {
        self.tables.iter().map(|table| table.label.clone()).collect()
    }

    /// `solved` holds each table, unless it has a fault.
    pub fn into_entries<T>(mut self, solved: Vec<Option<T>>, kind: fn(T) -> Table) -> Vec<Entry> {
        for (member, table) in self.tables.iter().zip(solved) {
            self.entries[member.entry].tables.extend(table.map(kind));
        }
        self.entries
    }
}

/// The tables of a group, or `None` if `value` is itself a table or a list of them.
fn as_group<'v, 't>(value: &'v Value<'t>) -> Option<&'v DeTable<'t>> {
    let holds_tables = |value: &Value<'_>| match value.get_ref() {
        DeValue::Array(items) => items.iter().any(|item| item.get_ref().is_table()),
        other => other.is_table(),
    };
    let table = value.get_ref().as_table()?;
    // Whichever kind of value is the rarer is the likelier mistake.
    let tables = table.values().filter(|value| holds_tables(value)).count();
    (tables > 0 && 2 * tables >= table.len()).then_some(table)
}

/// The lists of a group, or `None` if `value` is itself a list, or a row that lacks one.
fn as_list_group<'v, 't>(value: &'v Value<'t>) -> Option<&'v DeTable<'t>> {
    value
        .get_ref()
        .as_table()
        .filter(|table| !table.get("item").is_some_and(|item| item.get_ref().is_str()))
}

fn is_array_of_lists(value: &Value<'_>) -> bool {
    value
        .get_ref()
        .as_array()
        .and_then(|items| items.first())
        .is_some_and(|first| first.get_ref().is_array())
}

fn lists<'v, 't>(value: &'v Value<'t>) -> &'v [Value<'t>] {
    let is_empty = value.get_ref().as_array().is_some_and(|rows| rows.is_empty());
    if is_empty || is_array_of_lists(value) { items(value) } else { slice::from_ref(value) }
}

/// The tables in one key of `[loot]`.
pub(in crate::config) fn count_loot(value: &Value<'_>) -> usize {
    let listed = |value| items(value).len();
    as_group(value).map_or(listed(value), |group| group.values().map(listed).sum())
}

/// The rows in one key of `[drops]`.
pub(in crate::config) fn count_rows(value: &Value<'_>) -> usize {
    let rows = |value| lists(value).iter().map(|list| items(list).len().max(1)).sum::<usize>();
    as_list_group(value).map_or(rows(value), |group| group.values().map(rows).sum())
}
