//! Changes that lose players a counter, since a memory holds each under its name.

use std::collections::{BTreeSet, HashMap};

use prd_tables_build::__tool::{Config, Table};

use super::listing::Listing;
use super::rows;
use crate::render::Text;
use crate::view::identity;

/// Each one matters, so only more than this are cut short as any other list is.
const MAX_NAMED: usize = 50;
const HARM: &str =
    "Some counters are removed, renamed or shifted. Players lose what they had in them:";

/// A sentence, and a line for each counter.
pub fn note(old: &Config, new: &Config, listing: Listing) -> Option<Vec<Text>> {
    let [before, after] = [old, new].map(counters);
    if before.is_empty() {
        return None;
    }
    let (was, is) = (contents(old, &before), contents(new, &after));
    // The tables whose contents are new under that label, by those contents.
    let mut arrivals = HashMap::<&str, BTreeSet<&str>>::new();
    for (label, content) in is.iter().filter(|&(label, content)| was.get(label) != Some(content)) {
        arrivals.entry(content).or_default().insert(label);
    }
    let line = |&counter: &&str| {
        let (label, is_kept) = (owner(counter), after.contains(counter));
        let content = was.get(label).filter(|&content| is.get(label) != Some(content));
        let heirs = content.and_then(|content| arrivals.get(&**content)).into_iter().flatten();
        let heir = heirs
            .filter(|heir| !is_kept || array(heir) == array(label))
            .map(|heir| format!("{heir}{}", &counter[label.len()..]))
            .find(|heir| after.contains(&**heir));
        let change = match heir {
            Some(heir) if array(owner(&heir)) == array(label) => {
                Text::from(" shifts to ") + Text::written(heir)
            }
            Some(heir) => Text::from(" is renamed to ") + Text::written(heir),
            None if is_kept => return None,
            None => " is removed".into(),
        };
        Some(Text::written(counter) + change)
    };
    let lines: Vec<Text> = before.iter().filter_map(line).collect();
    let is_few = lines.len() <= MAX_NAMED;
    let lines = if is_few { lines } else { listing.lines(lines.into_iter(), "counter") };
    (!lines.is_empty()).then(|| [vec![HARM.into()], lines].concat())
}

fn counters(config: &Config) -> BTreeSet<&str> {
    config.drop_groups.iter().flat_map(|group| &group.counters).map(String::as_str).collect()
}

/// The label of the curve or the table that a counter is named after.
fn owner(counter: &str) -> &str {
    counter.split_once('/').map_or(counter, |(owner, _)| owner)
}

fn array(label: &str) -> &str {
    label.split_once('[').map_or(label, |(array, _)| array)
}

/// For each owner of a counter, something that does not change with its name.
fn contents(config: &Config, counters: &BTreeSet<&str>) -> HashMap<String, String> {
    let owners: BTreeSet<&str> = counters.iter().map(|counter| owner(counter)).collect();
    let content = |table: &Table| match table {
        Table::Drops(_) => rows::as_written(table),
        _ => identity(table),
    };
    let tables = config.tables().filter(|(label, _)| owners.contains(&**label));
    tables.map(|(label, table)| (label, content(table))).collect()
}
