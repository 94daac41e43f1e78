//! Reads a sheet into lists.

// Each uses only those above it.
mod file;
mod numbers;
mod records;

mod headings;
mod spoiled;

mod cells;

mod row;

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, bail};
use prd_tables_build::__tool::{Fault, MAX_DROP_ROWS, constant_name, quoted};

use super::list::{List, Place};
use super::remarks::Remarks;
use crate::render::numbers::grouped;
use headings::{EXAMPLE, Headings};
use numbers::Style;
use records::Record;

/// `known` holds the names of the config's lists, whose spellings are kept.
pub fn read(path: &Path, known: &[&str], remarks: &mut Remarks) -> Result<Vec<List>> {
    let name = remarks.sheet.clone();
    let text = file::text(path, &name)?;
    let style = survey(&text, remarks);
    remarks.flush()?;
    let Some(((mut headings, records), style)) = Headings::find(&text).zip(style) else {
        bail!(
            "{name} has no row of headings, with commas, semicolons or tabs between them\nhelp: {EXAMPLE}"
        );
    };
    if !headings.check(remarks) {
        remarks.flush()?;
    }
    let (separator, mut lists) = (records.separator.into(), Lists::new(known));
    for record in records {
        if !headings.are_repeated_by(&record) {
            headings.check_strays(&record, separator, remarks);
            lists.add(&record, &headings, style, remarks);
        }
    }
    for list in lists.all.iter().filter(|list| list.rows.is_empty()) {
        let cause = format!("{} has no rows", quoted(&list.name));
        remarks.refuse(list.place, Fault::new(cause, "give it an item, or remove this row"));
    }
    remarks.flush()?;
    if lists.all.is_empty() {
        bail!(
            "{name} has no rows under its headings\nhelp: a CSV file holds one tab, so save it with the right one open"
        );
    }
    Ok(lists.all)
}

/// A quick first pass: for how numbers are written, and for what makes the rest not worth reading.
fn survey(text: &str, remarks: &mut Remarks) -> Option<Style> {
    let (headings, records) = Headings::find(text)?;
    let (mut style, mut rows) = (Style::of_separator(records.separator), 0);
    let columns = ["item", "chance", "weight"].map(|key| headings.column(key));
    check_quotes(&headings.record, remarks);
    for record in records {
        check_quotes(&record, remarks);
        let cells =
            columns.map(|column| column.map(|column| record.cell(column)).unwrap_or_default());
        cells[1..].iter().for_each(|cell| style.observe(cell));
        rows += usize::from(
            cells.iter().any(|cell| !cell.is_empty()) && !headings.are_repeated_by(&record),
        );
        if rows > MAX_DROP_ROWS {
            let cause = format!(
                "this is past a config's limit of {} rows of drop lists",
                grouped(MAX_DROP_ROWS)
            );
            let help = "split the sheet into several, each with a config of its own";
            remarks.refuse(Place { row: record.row, column: 0 }, Fault::new(cause, help));
            break;
        }
    }
    Some(style)
}

fn check_quotes(record: &Record, remarks: &mut Remarks) {
    if let Some(column) = record.open_quote {
        let fault = Fault::new(
            "this cell opens a quote that it does not close, so it takes in the rows below",
            "close the quote or remove it. Inside quotes, write `\"\"` for one",
        );
        remarks.refuse(Place { row: record.row, column }, fault);
    }
}

/// The lists so far. One list's rows may be apart, and under several spellings of its name.
struct Lists {
    all: Vec<List>,
    /// The spelling to write, by a name's constant and by its lower case.
    spellings: [HashMap<String, String>; 2],
    indexes: HashMap<String, usize>,
    current: Option<usize>,
}

impl Lists {
    fn new(known: &[&str]) -> Self {
        let by = |fold: fn(&str) -> String| {
            known.iter().map(|&name| (fold(name), name.to_owned())).collect()
        };
        let spellings = [by(constant_name), by(str::to_lowercase)];
        Self { all: Vec::new(), spellings, indexes: HashMap::new(), current: None }
    }

    fn add(&mut self, record: &Record, headings: &Headings, style: Style, remarks: &mut Remarks) {
        let place = Place { row: record.row, column: headings.column("table").unwrap_or(0) };
        let name = record.cell(place.column);
        if !name.is_empty() {
            if let Err(fault) = spoiled::check(&name).and_then(|()| spoiled::check_name(&name)) {
                remarks.refuse(place, fault);
            } else if let Some(doubt) = spoiled::doubt("table", &name, "") {
                remarks.warn(place, doubt);
            }
            self.current = Some(self.index(&name, place));
        }
        match (row::read(record, headings, style, remarks), self.current) {
            (Some(row), Some(index)) => self.all[index].rows.push(row),
            (Some(_), None) => remarks.refuse(
                place,
                Fault::new(
                    "this row has no table, and none is above it",
                    "write its list's name here",
                ),
            ),
            (None, _) => {}
        }
    }

    fn index(&mut self, typed: &str, place: Place) -> usize {
        let [by_constant, by_case] = &mut self.spellings;
        let (constant, lower) = (constant_name(typed), typed.to_lowercase());
        let name = by_constant
            .get(&constant)
            .or(by_case.get(&lower))
            .map_or(typed, |name| name)
            .to_owned();
        by_constant.entry(constant).or_insert_with(|| name.clone());
        by_case.entry(lower).or_insert_with(|| name.clone());
        *self.indexes.entry(name.clone()).or_insert_with(|| {
            self.all.push(List { name, place, rows: Vec::new() });
            self.all.len() - 1
        })
    }
}
