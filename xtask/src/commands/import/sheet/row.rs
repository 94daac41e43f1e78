//! One row of the sheet as one row of a list.

use prd_tables_build::__tool::Fault;

use super::headings::Headings;
use super::numbers::Style;
use super::records::Record;
use super::{cells, spoiled};
use crate::commands::import::list::{Field, Place, Row};
use crate::commands::import::remarks::Remarks;

/// In the order that they are written.
const KEYS: [&str; 8] = ["item", "chance", "weight", "count", "min", "max", "lucky", "distinct"];

/// `None` if the row says nothing, as one of unticked boxes does.
pub fn read(
    record: &Record,
    headings: &Headings,
    style: Style,
    remarks: &mut Remarks,
) -> Option<Row> {
    let place = |column| Place { row: record.row, column };
    let mut row = Row { place: place(headings.column("item")?), fields: Vec::new() };
    let (mut filled, mut ends) = (Vec::new(), Vec::new());
    for key in KEYS {
        let Some(column) = headings.column(key) else { continue };
        let (cell, place) = (record.cell(column), place(column));
        if cell.is_empty() || (key != "item" && cell.eq_ignore_ascii_case("always")) {
            continue;
        }
        let read = spoiled::check(&cell).and_then(|()| match key {
            "item" => cells::item(&cell),
            "chance" | "weight" => {
                cells::odds(&cell, key == "chance", headings.is_percent(column), style)
            }
            "count" => cells::count(&cell, style),
            "min" | "max" => cells::end(&cell, style),
            _ => cells::flag(&cell),
        });
        if !matches!((key, &read), ("lucky" | "distinct", Ok(None))) {
            filled.push(key);
        }
        let Ok(Some(value)) = read.map_err(|fault| remarks.refuse(place, fault)) else { continue };
        if let Some(doubt) = spoiled::doubt(key, &cell, &value) {
            remarks.warn(place, doubt);
        }
        match (key, ends.pop()) {
            ("min", _) => ends.push((value, place)),
            ("max", Some((low, place))) => {
                row.fields.extend(cells::range(&low, &value).map(|value| Field {
                    key: "count",
                    value,
                    place,
                }))
            }
            ("max", None) => {}
            _ => row.fields.push(Field { key, value, place }),
        }
    }
    let misfit = match ["count", "min", "max"].map(|key| filled.contains(&key)) {
        [true, true, _] | [true, _, true] => {
            Some(("count", "this row has both a `count` and a `min` or `max`", "keep one of them"))
        }
        [_, true, false] => Some(("max", "this row has a `min` but no `max`", "fill in both")),
        [_, false, true] => Some(("min", "this row has a `max` but no `min`", "fill in both")),
        _ => None,
    };
    if let Some((key, cause, help)) = misfit {
        remarks.refuse(place(headings.column(key)?), Fault::new(cause, help));
    }
    (!filled.is_empty()).then_some(row)
}
