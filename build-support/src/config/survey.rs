//! Lists a config's names and counts its tables, before any is solved.

use std::collections::HashMap;

use toml::de::DeTable;

use super::by_level::count_levels;
use super::document::{Key, Value, in_order, is_on, item_name, items};
use super::groups::{is_array_of_lists, list_keys, lists, loot_keys};
use crate::base::limits::{MAX_DROP_ROWS, MAX_TABLES, past_the_limit};
use crate::base::names::table_name;
use crate::diagnostic::Fault;
use crate::dice::standard::STANDARD_SIDES;
use crate::model::{Directory, Leveling, Listing};

/// Stops at the first limit that is passed, since counting a roll's levels lists them.
pub(super) fn directory(root: &DeTable<'_>) -> Result<Directory, Fault> {
    let entries = |section| {
        root.get(section)
            .and_then(|keys| keys.get_ref().as_table())
            .map(in_order)
            .unwrap_or_default()
    };
    let listing = |key: &Key<'_>, section: &str, length| Listing {
        key: key.get_ref().trim().to_owned(),
        section: section.to_owned(),
        length,
        leveling: Leveling::None,
    };
    let standard = STANDARD_SIDES.into_iter().filter(|_| is_on(root, "standard"));
    let standard = standard.map(|sides| Listing {
        key: format!("x{sides}"),
        section: "dice".to_owned(),
        length: None,
        leveling: Leveling::None,
    });
    let (mut listings, mut tables, mut rows): (Vec<_>, _, _) = (standard.collect(), 0, 0);
    for section in ["chance", "prd", "quota", "dice", "pity", "loot", "waits"] {
        for (key, value) in entries(section) {
            let (heading, keys) = match section {
                "loot" => (format!("loot.{}", key.get_ref()), loot_keys(key, value)),
                _ => (section.to_owned(), vec![(key, value)]),
            };
            for (key, value) in keys {
                let levels = (section == "dice").then(|| count_levels(value)).flatten();
                let length = levels.or(value.get_ref().as_array().map(|array| array.len()));
                listings.push(listing(key, &heading, length));
                tables += length.unwrap_or(1);
                if tables > MAX_TABLES {
                    return Err(past_the_limit("10,000 tables"));
                }
            }
        }
    }
    let mut lone_lists = Vec::new();
    for (group, value) in entries("drops") {
        let heading = format!("drops.{}", group.get_ref());
        for (key, value) in list_keys(group, value) {
            let length = is_array_of_lists(value).then(|| lists(value).len());
            listings.push(listing(key, &heading, length));
            lone_lists.extend(length.is_none().then_some((key, items(value))));
            rows += lists(value).iter().map(|list| items(list).len().max(1)).sum::<usize>();
        }
    }
    if rows > MAX_DROP_ROWS {
        return Err(past_the_limit("200,000 rows of drop lists"));
    }
    let mut directory = listings.into_iter().collect();
    mark_levels(&lone_lists, &mut directory);
    Ok(directory)
}

/// Finds the lists that keep their own level, and those that are by level: each that has a row
/// with a `level`, or passes its level to such a list.
fn mark_levels(lists: &[(&Key<'_>, &[Value<'_>])], directory: &mut Directory) {
    let has = |rows: &[Value<'_>], key| rows.iter().any(|row| row.get_ref().get(key).is_some());
    let (own, others): (Vec<_>, Vec<_>) = lists.iter().partition(|(_, rows)| has(rows, "moves"));
    for (key, _) in own {
        directory.set_leveling(&table_name(key.get_ref()), Leveling::Own);
    }
    let mut open: Vec<&Key<'_>> =
        others.iter().filter(|(_, rows)| has(rows, "level")).map(|&(key, _)| key).collect();
    if open.is_empty() {
        return;
    }
    let mut callers = HashMap::<String, Vec<&Key<'_>>>::new();
    for (key, rows) in others {
        let items = rows.iter().filter_map(|row| item_name(row.get_ref().get("item")?));
        for table in items.filter(|item| item.starts_with('@')) {
            callers.entry(table_name(table.trim_start_matches('@'))).or_default().push(key);
        }
    }
    while let Some(key) = open.pop() {
        let name = table_name(key.get_ref());
        directory.set_leveling(&name, Leveling::ByLevel);
        open.extend(callers.remove(&name).unwrap_or_default());
    }
}
