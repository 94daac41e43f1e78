//! One group of `[drops]`, however the config spells it.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use anyhow::{Result, ensure};
use prd_tables_build::__tool::{Fault, quoted, table_name};
use toml_edit::{Array, Document, Item, Key, Value};

use super::edit::{Edit, Splice, line_end};
use super::rows;
use super::written::{self, last_end};
use crate::commands::import::list::{List, pick_name};
use crate::commands::import::remarks::Remarks;
use crate::render::joined;

pub struct Group<'t> {
    text: &'t str,
    document: Document<&'t str>,
    /// As the config spells it, if it has the group.
    name: String,
}

fn key(name: &str) -> String {
    Key::new(name).to_string()
}

impl<'t> Group<'t> {
    pub fn find(text: &'t str, typed: &str) -> Result<Self> {
        let document = Document::parse(text)?;
        ensure!(document.get("drops").is_none_or(Item::is_table_like), "`drops` must be a section");
        let sections = ["drops", "loot"].map(|section| document.get(section)?.as_table_like());
        let mut names = sections.iter().flatten().flat_map(|section| section.iter());
        let wanted = table_name(typed);
        let name = names
            .find(|(name, _)| table_name(name) == wanted)
            .map_or(typed, |(name, _)| name)
            .to_owned();
        drop(names);
        Ok(Self { text, document, name })
    }

    fn item(&self) -> Option<&Item> {
        self.document.get("drops")?.get(&self.name)
    }

    /// A list straight under `[drops]` is a group of its own, with room for no other.
    fn lone_list(&self) -> Option<&Item> {
        self.item().filter(|item| !item.is_table_like())
    }

    pub fn list(&self, name: &str) -> Option<&Item> {
        match self.lone_list() {
            Some(list) => (name == self.name).then_some(list),
            None => self.item()?.get(name),
        }
    }

    pub fn key_start(&self, name: &str) -> Option<usize> {
        let parent =
            if self.lone_list().is_some() { self.document.get("drops") } else { self.item() };
        Some(parent?.as_table_like()?.key(name)?.span()?.start)
    }

    /// The outcomes of the group's loot tables and lists.
    pub fn items(&self) -> Vec<&str> {
        let loot = self.document.get("loot").and_then(|loot| loot.get(&self.name)?.as_table_like());
        let tables = loot.into_iter().flat_map(|group| group.iter());
        let tables = tables.filter_map(|(_, table)| table.as_table_like());
        let lists = self.names().into_iter().filter_map(|name| self.list(name));
        let in_lists = lists.flat_map(written::rows).filter_map(|row| row.item());
        in_lists.chain(tables.flat_map(|table| table.iter().map(|(name, _)| name))).collect()
    }

    pub fn as_written(&self) -> Vec<&str> {
        let Some(item) = self.document.get("as_written") else { return Vec::new() };
        let names = item.as_array().into_iter().flatten().filter_map(Value::as_str);
        names.chain(item.as_str()).collect()
    }

    /// The config as it is, less the names in `as_written` of lists that the import has yet to add.
    pub fn text_before(&self, lists: &[List]) -> String {
        let added = lists.iter().filter(|list| self.list(&list.name).is_none());
        let added: HashSet<String> = added.map(|list| table_name(&list.name)).collect();
        let names = self.as_written().into_iter().filter(|name| !added.contains(&table_name(name)));
        let span = self.document.get("as_written").and_then(|item| item.as_value()?.span());
        let splice = span.map(|span| (span, Array::from_iter(names).to_string()));
        Edit::new(self.text, Vec::from_iter(splice)).text
    }

    /// Refuses to erase any of these keys, which the sheet has no column for, from a row that stays.
    pub fn check_kept(&self, lists: &[List], keys: &[&str], remarks: &mut Remarks) {
        for (list, old) in lists.iter().filter_map(|list| Some((list, self.list(&list.name)?))) {
            let old = written::rows(old);
            // Pairing rows is slow, and few lists have such a key.
            if !old.iter().any(|row| row.has_any(keys)) {
                continue;
            }
            for (row, pair) in list.rows.iter().zip(written::pair(&old, &list.rows, self.text)) {
                for key in keys {
                    let value = pair.and_then(|index| old[index].value(key, self.text));
                    let is_default = |value: &String| {
                        matches!((*key, &**value), (_, "false") | ("count", "1" | "\"1\""))
                    };
                    let Some(value) = value.filter(|value| !is_default(value)) else { continue };
                    let (pair, file) = (quoted(&format!("{key} = {value}")), &remarks.file);
                    let fault = Fault::new(
                        format!("this row has {pair} in {file}, which the import would erase"),
                        format!(
                            "add a `{key}` column to the sheet, or remove that key from {file}"
                        ),
                    );
                    remarks.refuse(row.place, fault);
                }
            }
        }
    }

    pub fn names(&self) -> Vec<&str> {
        match self.item().map(Item::as_table_like) {
            Some(Some(lists)) => lists.iter().map(|(name, _)| name).collect(),
            Some(None) => vec![&self.name],
            None => Vec::new(),
        }
    }

    /// Those that an import of these lists leaves alone.
    pub fn kept(&self, lists: &[List]) -> Vec<&str> {
        let spent: HashSet<_> = self.spent_picks(lists).into_iter().map(|(name, _)| name).collect();
        self.names_not_in(lists).into_iter().filter(|name| !spent.contains(name)).collect()
    }

    fn names_not_in(&self, lists: &[List]) -> Vec<&str> {
        let named: HashSet<&str> = lists.iter().map(|list| &*list.name).collect();
        self.names().into_iter().filter(|name| !named.contains(name)).collect()
    }

    /// The lists of picks that these lists rolled and have no more, each with its lines.
    fn spent_picks(&self, lists: &[List]) -> Vec<(&str, Range<usize>)> {
        let others = self.names_not_in(lists).into_iter();
        let mut others: HashMap<_, _> = others.map(|name| (table_name(name), name)).collect();
        // In an inline table, a list has no lines of its own.
        if others.is_empty() || !self.item().is_some_and(Item::is_table) {
            return Vec::new();
        }
        let mut spent = Vec::new();
        for (list, old) in lists.iter().filter_map(|list| Some((list, self.list(&list.name)?))) {
            let stem = table_name(&pick_name(&list.name, "")) + "_";
            let rows = written::rows(old);
            let rolled = rows.iter().filter(|row| row.entries().count() == 1);
            let rolled = rolled.filter_map(|row| Some(table_name(row.item()?.strip_prefix('@')?)));
            spent.extend(rolled.filter(|name| name.starts_with(&stem)).filter_map(|name| {
                let name = others.remove(&name)?;
                let end = self.list(name)?.as_value()?.span()?.end;
                let line = self.text[..self.key_start(name)?].rfind('\n').unwrap_or(0);
                let start = self.text[..line].trim_end_matches('\r').len();
                Some((name, start..line_end(self.text, end)))
            }));
        }
        spent
    }

    /// The config with these lists in it, but for any that is refused.
    pub fn with(&self, lists: &[List], remarks: &mut Remarks) -> Edit<'t> {
        let spent = self.spent_picks(lists).into_iter().map(|(_, lines)| (lines, String::new()));
        let (mut splices, mut added) = (Vec::from_iter(spent), Vec::new());
        for list in lists {
            let mut refuse =
                |cause: String, help| remarks.refuse(list.place, Fault::new(cause, help));
            match self.list(&list.name) {
                Some(old) if is_one_list(old) => {
                    splices.extend(rows::replace(self.text, old, &list.rows))
                }
                Some(_) => refuse(
                    format!(
                        "the config's {} is not a single list, so a sheet cannot replace it",
                        quoted(&list.name)
                    ),
                    "give this list another name, or remove that one from the config",
                ),
                None if self.lone_list().is_some() => refuse(
                    format!(
                        "{} cannot join {}, which is a list and not a group",
                        quoted(&list.name),
                        quoted(&self.name)
                    ),
                    "name another group with `--group`",
                ),
                None => added.push(format!("{} = {}", key(&list.name), rows::array(&list.rows))),
            }
        }
        splices.extend((!added.is_empty()).then(|| self.add(&added)));
        Edit::new(self.text, splices)
    }

    /// Puts `name = [..]` entries after the group's last.
    fn add(&self, entries: &[String]) -> Splice {
        let (drops, group, name) = (self.document.get("drops"), self.item(), key(&self.name));
        let is_dotted = |item: Option<&Item>| {
            item.and_then(Item::as_table_like).is_none_or(|table| table.is_dotted())
        };
        let prefix = match (is_dotted(drops), is_dotted(group)) {
            (_, false) => String::new(),
            (false, true) => format!("{name}."),
            (true, true) => format!("drops.{name}."),
        };
        let after =
            |gap: &str| joined(entries.iter().map(|entry| format!("{gap}{prefix}{entry}")), "");
        let last =
            |item: &Item| item.as_table_like()?.iter().filter_map(|(_, item)| last_end(item)).max();
        let span = |item: &Item| item.span().unwrap_or_default();
        let (offset, new) = match (group.or(drops), group) {
            (Some(inline), _) if inline.is_inline_table() => match last(inline) {
                Some(end) => (end, after(", ")),
                None => (span(inline).start + 1, after(", ")[1..].to_owned() + " "),
            },
            (_, Some(item @ Item::Table(table))) if table.is_dotted() || !table.is_implicit() => {
                (line_end(self.text, last(item).unwrap_or(span(item).end)), after("\n"))
            }
            _ => return self.append(&format!("[drops.{name}]\n{}", entries.join("\n"))),
        };
        (offset..offset, new)
    }

    /// The file ends with a line end afterwards if it did before.
    fn append(&self, section: &str) -> Splice {
        let text = self.text.trim_start_matches('\u{feff}');
        let new = match text {
            _ if text.is_empty() || text.ends_with("\n\n") || text.ends_with("\n\r\n") => {
                format!("{section}\n")
            }
            _ if text.ends_with('\n') => format!("\n{section}\n"),
            _ => format!("\n\n{section}"),
        };
        (self.text.len()..self.text.len(), new)
    }
}

/// Anything else that is not a list is a fault, which replacing it mends.
fn is_one_list(item: &Item) -> bool {
    !item.is_table_like()
        && !item.as_array().and_then(|rows| rows.get(0)).is_some_and(|first| first.is_array())
}
