//! A group's layout as the items of arrays, which compile quickly however long they are.

use prd_tables_build::__tool::{Layout, Record};

use super::text::{wide, wrapped};
use crate::render::joined;

/// For each list: its first row, its first weighted row, its end, 1 if luck changes its pick, its form and its level.
pub fn lists(layout: &Layout, brackets: [&str; 2], indent: &str) -> String {
    let lists = layout.lists.iter().map(|list| {
        let [first, first_weighted, end] = list.bounds();
        [first, first_weighted, end, u32::from(list.lucky_bits > 0), list.form, list.level]
    });
    records(lists, brackets, indent)
}

/// A rule that does nothing comes first, so the high bits of a row's flags are an index even if it has none.
pub fn rules(layout: &Layout, brackets: [&str; 2], indent: &str) -> String {
    let rules = layout.rules.iter().map(|rule| rule.numbers());
    records([[0; 8]].into_iter().chain(rules), brackets, indent)
}

pub fn resets(layout: &Layout, indent: &str) -> String {
    wrapped(layout.resets.iter().map(u32::to_string), indent)
}

/// Each number fits an `i32`.
pub fn rows(layout: &Layout, brackets: [&str; 2], indent: &str) -> String {
    records(layout.rows.iter().copied().map(Record::numbers), brackets, indent)
}

/// `suffix` marks a 64-bit literal.
pub fn thresholds(layout: &Layout, suffix: &str, indent: &str) -> String {
    wrapped(layout.rows.iter().map(|row| wide(row.threshold, suffix)), indent)
}

fn records<const N: usize>(
    records: impl Iterator<Item = [u32; N]>,
    [open, close]: [&str; 2],
    indent: &str,
) -> String {
    let spell = |record: [u32; N]| joined(record.map(|number| number.to_string()), ", ");
    wrapped(records.map(|record| format!("{open}{}{close}", spell(record))), indent)
}
