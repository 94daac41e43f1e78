//! Finds the row of headings, and what each column holds.

use std::collections::HashSet;

use prd_tables_build::__tool::{Fault, did_you_mean, listed, quoted};

use super::records::{Record, Records};
use crate::commands::import::list::{Place, letters};
use crate::commands::import::remarks::Remarks;

const KEYS: [&str; 9] =
    ["table", "item", "chance", "weight", "count", "min", "max", "lucky", "distinct"];
const PERCENT: [char; 2] = ['%', '％'];
const MAX_TITLE_ROWS: usize = 100;
pub const EXAMPLE: &str = "start with a row such as `Table,Item,Chance,Weight,Count`";

pub struct Headings {
    pub record: Record,
    /// The first column of each key.
    columns: Vec<(&'static str, usize)>,
    /// The columns that are read, or that a warning has named.
    seen: HashSet<usize>,
}

/// `Chance (%)` is `chance`.
fn key(heading: &str) -> Option<&'static str> {
    let word = heading.trim_matches(|c: char| c.is_whitespace() || "%％()[]:?*".contains(c));
    match &*word.to_ascii_lowercase() {
        "quantity" | "amount" => Some("count"),
        word => KEYS.into_iter().find(|&key| key == word),
    }
}

impl Headings {
    /// The first row that has all it needs, or else the one that comes nearest, and the rows below.
    pub fn find(text: &str) -> Option<(Self, Records<'_>)> {
        let mut best = None;
        for (reading, records) in Records::readings(text).into_iter().enumerate() {
            for (index, record) in records.take(MAX_TITLE_ROWS + 1).enumerate() {
                let headings = Self::of(record);
                let is_whole = headings.missing().is_none();
                let rank = if is_whole { usize::MAX - index } else { headings.columns.len() };
                if rank > best.map_or(0, |(rank, _, _)| rank) {
                    best = Some((rank, reading, index));
                }
            }
        }
        let (_, reading, index) = best?;
        let mut records = Records::readings(text).swap_remove(reading);
        Some((Self::of(records.nth(index)?), records))
    }

    fn of(record: Record) -> Self {
        let mut columns = Vec::new();
        for (column, heading) in record.filled() {
            let new = key(&heading).filter(|key| columns.iter().all(|(known, _)| known != key));
            columns.extend(new.map(|key| (key, column)));
        }
        Self { record, columns, seen: HashSet::new() }
    }

    pub fn column(&self, key: &str) -> Option<usize> {
        self.columns.iter().find(|&&(known, _)| known == key).map(|&(_, column)| column)
    }

    pub fn is_percent(&self, column: usize) -> bool {
        self.record.cell(column).contains(PERCENT)
    }

    fn missing(&self) -> Option<&'static str> {
        let has = |key| self.column(key).is_some();
        let needs = [
            (has("table"), "`table`"),
            (has("item"), "`item`"),
            (has("chance") || has("weight"), "`chance` or `weight`"),
        ];
        needs.into_iter().find(|(is_met, _)| !is_met).map(|(_, need)| need)
    }

    /// Whether rows can be read under them.
    pub fn check(&mut self, remarks: &mut Remarks) -> bool {
        let (row, mut faults) = (self.record.row, Vec::new());
        for (column, heading) in self.record.filled() {
            self.seen.insert(column);
            match key(&heading).and_then(|key| Some((key, self.column(key)?))) {
                Some((_, first)) if first == column => {}
                Some((key, first)) => {
                    let cause =
                        format!("this column and column {} both give `{key}`", letters(first));
                    faults.push((column, Fault::new(cause, "remove or rename one of them")));
                }
                None => {
                    let cause = format!("the column {} is not imported", quoted(&heading));
                    let help =
                        format!("{}the columns are {}", did_you_mean(&heading, KEYS), listed(KEYS));
                    remarks.warn(Place { row, column }, Fault::new(cause, help));
                }
            }
        }
        if let Some(need) = self.missing() {
            let cause = format!("these headings have no {need} column");
            faults.push((self.columns[0].1, Fault::new(cause, EXAMPLE)));
        }
        if let (Some(column), None) | (None, Some(column)) =
            (self.column("min"), self.column("max"))
        {
            let help = "add the other column, or call this one `count`";
            faults.push((column, Fault::new("a range needs both `min` and `max`", help)));
        }
        for (column, fault) in &faults {
            remarks.refuse(Place { row, column: *column }, fault);
        }
        faults.is_empty()
    }

    /// Long sheets repeat their headings above each list.
    pub fn are_repeated_by(&self, record: &Record) -> bool {
        self.columns.iter().all(|&(known, column)| {
            let cell = record.cell(column);
            key(&cell) == Some(known) && cell.contains(PERCENT) == self.is_percent(column)
        })
    }

    /// Reports the cells of a row that are under no heading.
    pub fn check_strays(&mut self, record: &Record, separator: char, remarks: &mut Remarks) {
        let (row, width) = (record.row, self.record.width());
        let help =
            format!("if a cell holds {}, put it in double quotes", quoted(&separator.to_string()));
        for (column, cell) in record.filled() {
            if column >= width {
                let cause = format!("{} is past the last heading", quoted(&cell));
                let help = format!("{help}. If this is a note, give its column a heading");
                return remarks.refuse(Place { row, column }, Fault::new(cause, help));
            }
            if self.seen.insert(column) {
                let cause = format!(
                    "{} is in a column with no heading, which is not imported",
                    quoted(&cell)
                );
                remarks.warn(Place { row, column }, Fault::new(cause, "give the column a heading"));
            }
        }
        // A spreadsheet saves rows of one length, so a longer one was typed, perhaps with `1,500`.
        if separator == ',' && record.width() > width {
            let is_digits =
                |cell: &str| !cell.is_empty() && cell.bytes().all(|c| c.is_ascii_digit());
            let is_tail = |cell: &str| is_digits(cell) && cell.len() == 3;
            let is_split = |&column: &usize| {
                is_digits(&record.cell(column)) && is_tail(&record.cell(column + 1))
            };
            if let Some(column) = (0..width).find(is_split) {
                let cause = "this row has more cells than the headings, so a comma may have split this number";
                remarks.warn(Place { row, column }, Fault::new(cause, help));
            }
        }
    }
}
