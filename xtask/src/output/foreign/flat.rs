//! A group of drop lists as arrays of numbers, which compile quickly however long they are.

use prd_tables_build::__tool::{Count, DropGroup, Gives, Row};

use super::lower::{Arguments, dice};
use super::text::{wide, wrapped};

/// A row's flags, which each runtime repeats.
const ITEM: usize = 1;
const TABLE: usize = 2;
const DISTINCT: usize = 4;
const LUCKY: usize = 8;
const ROLLED: usize = 16;

pub struct FlatGroup<'c> {
    /// The first row, the first weighted row, the end, and 1 if a weighted row is lucky.
    pub lists: Records,
    /// The flags, the item or list, and the count's ends. A rolled count has its index and 0.
    pub rows: Records,
    pub counts: Vec<Arguments<'c>>,
    thresholds: Vec<u64>,
}

/// Each number fits an `i32`.
pub struct Records(Vec<[usize; 4]>);

impl<'c> FlatGroup<'c> {
    pub fn new(group: &'c DropGroup) -> Self {
        let (mut lists, mut end) = (Vec::new(), 0);
        for list in &group.lists {
            let (first, first_weighted) = (end, end + list.own.len());
            end = first_weighted + list.weighted.len();
            let has_luck = list.weighted.iter().any(|row| row.is_lucky);
            lists.push([first, first_weighted, end, has_luck.into()]);
        }
        let rows = || group.lists.iter().flat_map(|list| list.rows());
        Self {
            lists: Records(lists),
            rows: Records(rows().map(record).collect()),
            counts: group.counts.iter().map(dice).collect(),
            thresholds: rows().map(|row| row.threshold).collect(),
        }
    }

    /// `suffix` marks a 64-bit literal.
    pub fn thresholds(&self, suffix: &str, indent: &str) -> String {
        wrapped(self.thresholds.iter().map(|&threshold| wide(threshold, suffix)), indent)
    }
}

impl Records {
    /// The items of an array, with each record between `open` and `close`.
    pub fn items(&self, [open, close]: [&str; 2], indent: &str) -> String {
        let records = self.0.iter().map(|[a, b, c, d]| format!("{open}{a}, {b}, {c}, {d}{close}"));
        wrapped(records, indent)
    }
}

fn record(row: &Row) -> [usize; 4] {
    let (gives, target) = match row.gives {
        Gives::Nothing => (0, 0),
        Gives::Item(item) => (ITEM, item),
        Gives::List(list) => (TABLE, list),
        Gives::Distinct(list) => (DISTINCT, list),
    };
    let (rolled, low, high) = match row.count {
        Count::Range(low, high) => (0, low as usize, high as usize),
        Count::Dice(index) => (ROLLED, index, 0),
    };
    [gives | rolled | if row.is_lucky { LUCKY } else { 0 }, target, low, high]
}
