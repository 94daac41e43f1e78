//! The rows that a config's list has now, and where they are.

use std::collections::{HashMap, VecDeque};
use std::ops::Range;

use prd_tables_build::__tool::ROW_KEYS;
use toml_edit::{Item, TableLike};

use crate::commands::import::list::{Row, string};

pub struct WrittenRow<'d> {
    /// Its braces, or its `[[heading]]`.
    pub span: Range<usize>,
    table: Option<&'d dyn TableLike>,
}

pub fn rows(list: &Item) -> Vec<WrittenRow<'_>> {
    let row = |span: Option<_>, table| WrittenRow { span: span.unwrap_or_default(), table };
    let inline = list.as_array().into_iter().flatten();
    let headed = list.as_array_of_tables().into_iter().flat_map(|tables| tables.iter());
    inline
        .map(|value| row(value.span(), value.as_inline_table().map(|table| table as _)))
        .chain(headed.map(|table| row(table.span(), Some(table as _))))
        .collect()
}

/// For each new row, the old one that it is an edit of. They share an item, and the likest pair first.
pub fn pair(old: &[WrittenRow<'_>], rows: &[Row], text: &str) -> Vec<Option<usize>> {
    let (mut pairs, mut is_taken) = (vec![None; rows.len()], vec![false; old.len()]);
    for keys in [
        &ROW_KEYS.map(|key| key.name)[..],
        &["item", "chance", "weight", "count"],
        &["item", "chance", "weight"],
        &["item", "count"],
        &["item"],
    ] {
        let mut free = HashMap::<Vec<_>, VecDeque<usize>>::new();
        for (index, old) in old.iter().enumerate().filter(|&(index, _)| !is_taken[index]) {
            free.entry(keys.iter().map(|key| old.value(key, text)).collect())
                .or_default()
                .push_back(index);
        }
        for (pair, row) in pairs.iter_mut().zip(rows).filter(|(pair, _)| pair.is_none()) {
            let values: Vec<_> = keys.iter().map(|key| Some(row.get(key)?.value.clone())).collect();
            *pair = free.get_mut(&values).and_then(VecDeque::pop_front);
            pair.inspect(|&index| is_taken[index] = true);
        }
    }
    pairs
}

impl<'d> WrittenRow<'d> {
    pub fn item(&self) -> Option<&'d str> {
        self.table?.get("item")?.as_str()
    }

    pub fn has_any(&self, keys: &[&str]) -> bool {
        self.table.is_some_and(|table| table.iter().any(|(key, _)| keys.contains(&key)))
    }

    /// A key's value as an import would write it.
    pub fn value(&self, key: &str, text: &str) -> Option<String> {
        let value = self.table?.get(key)?;
        value.as_str().map(string).or_else(|| Some(text[value.span()?].to_owned()))
    }

    pub fn is(&self, row: &Row, text: &str) -> bool {
        self.table.is_some_and(|table| table.len() == row.fields.len())
            && row
                .fields
                .iter()
                .all(|field| self.value(field.key, text).as_ref() == Some(&field.value))
    }

    /// Each key, and the range from it to the end of its value.
    pub fn entries(&self) -> impl Iterator<Item = (&str, Range<usize>)> {
        self.table.into_iter().flat_map(|table| {
            table.iter().filter_map(|(key, value)| {
                Some((key, table.key(key)?.span()?.start..last_end(value)?))
            })
        })
    }
}

/// Where a value ends, or the last of those that a dotted key leads to. One under a heading of its
/// own is elsewhere, and has none.
pub fn last_end(item: &Item) -> Option<usize> {
    match item.as_table_like() {
        Some(table) if table.is_dotted() => {
            table.iter().filter_map(|(_, item)| last_end(item)).max()
        }
        _ => Some(item.as_value()?.span()?.end),
    }
}
