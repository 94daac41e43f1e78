//! Reads a sheet into lists.

// Each uses only those above it.
mod columns;
mod command;
mod file;
mod numbers;
mod records;

mod headings;
mod spoiled;

mod cells;

mod doubts;
mod offer;
mod picks;

mod row;

mod totals;

mod lists;

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use prd_tables_build::__tool::{Fault, MAX_DROP_ROWS, ROW_KEYS, quoted};

use super::list::{List, Place};
use super::remarks::Remarks;
use crate::commands::args::ImportArgs;
use crate::render::numbers::grouped;
use headings::{Headings, SHAPE};
use lists::Lists;
use numbers::Style;
use offer::Offer;
use records::{Record, Records};
use row::Sheet;

/// The lists, and the keys of a row that the sheet has no column for. `lists` and `items` are the
/// config's, whose spellings are kept.
pub fn read(
    args: &ImportArgs,
    lists: &[&str],
    items: &[&str],
    remarks: &mut Remarks,
) -> Result<(Vec<List>, Vec<&'static str>)> {
    let name = remarks.sheet.clone();
    let text = file::text(&args.sheet, &name)?;
    let (headings, mut records) = Headings::find(&text, args).with_context(|| {
        format!("{name} has no row of headings, with commas, semicolons or tabs between them\nhelp: {SHAPE}")
    })?;
    headings.check_flags(remarks);
    remarks.stop_at_faults()?;
    let (separator, slots) = (records.separator.into(), headings.slots());
    let (style, filled) = survey(&headings, &slots, &mut records, remarks);
    Offer { headings: &headings, records: &records, style }.check(&filled, remarks);
    remarks.stop_at_faults()?;
    let is_ascii = text.is_ascii();
    let sheet = |headings| Sheet { headings, style, separator, is_ascii };
    let (slots, sheet): (Vec<_>, _) = (slots.into_iter().map(sheet).collect(), sheet(headings));
    let Sheet { headings, .. } = &sheet;
    let mut found = Lists::new(&sheet, lists, items);
    let records = records.again().filter(|record| record.row > headings.record.row);
    let mut records = records
        .filter(|record| record.filled().next().is_some() && !headings.are_repeated_by(record))
        .peekable();
    while let Some(record) = records.next() {
        check_width(&record, &sheet, remarks);
        slots.iter().for_each(|slot| found.add(&record, slot, records.peek(), remarks));
    }
    let lists = found.finish(remarks);
    remarks.stop_at_faults()?;
    ensure!(
        !lists.is_empty(),
        "{name} has no rows under its headings\nhelp: a CSV file holds one tab, so save it with the right one open"
    );
    Ok((lists, ROW_KEYS.iter().map(|key| key.name).filter(|key| !headings.covers(key)).collect()))
}

/// A quick first pass: for how numbers are written, which columns have cells, and what makes the
/// rest not worth reading.
fn survey(
    headings: &Headings<'_>,
    slots: &[Headings<'_>],
    records: &mut Records<'_>,
    remarks: &mut Remarks,
) -> (Style, BTreeSet<usize>) {
    let (mut style, mut rows) = (Style::of_separator(records.separator), 0);
    let mut filled = BTreeSet::new();
    check_quotes(&headings.record, remarks);
    for record in records.filter(|record| !headings.are_repeated_by(record)) {
        check_quotes(&record, remarks);
        for column in 0..record.width() {
            if !filled.contains(&column) && !record.cell(column).is_empty() {
                filled.insert(column);
            }
        }
        for slot in slots.iter().filter(|slot| !slot.is_unused(&record)) {
            let cells = ["item", "chance", "weight"].map(|key| slot.cell(&record, key));
            cells[1..].iter().for_each(|cell| style.observe(cell));
            rows += usize::from(cells.iter().any(|cell| !cell.is_empty()));
        }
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
    (style, filled)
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

fn check_width(record: &Record, sheet: &Sheet<'_>, remarks: &mut Remarks) {
    let mut columns = sheet.headings.record.width()..record.width();
    if let Some(column) = columns.find(|&column| !record.cell(column).is_empty()) {
        let cause = format!("{} is past the last heading", quoted(&record.cell(column)));
        let help = format!(
            "if a cell holds {}, put it in double quotes. If this is a note, head its column `Notes`",
            quoted(&sheet.separator.to_string())
        );
        remarks.refuse(Place { row: record.row, column }, Fault::new(cause, help));
    }
}
