//! One row of the sheet as one row of a list.

use prd_tables_build::__tool::{Fault, Holds, ROW_KEYS};

use super::cells::{self, Read};
use super::headings::Headings;
use super::numbers::Style;
use super::records::Record;
use super::spoiled;
use crate::commands::import::list::{Field, Place, Row};
use crate::commands::import::remarks::Remarks;

/// What holds for a whole sheet.
pub struct Sheet<'a> {
    pub headings: Headings<'a>,
    pub style: Style,
    pub separator: char,
    pub is_ascii: bool,
}

impl Sheet<'_> {
    /// `None` if the row says nothing, as one of unticked boxes does.
    pub fn row(&self, record: &Record, list: &str, remarks: &mut Remarks) -> Option<Row> {
        let place = |key| Some(Place { row: record.row, column: self.headings.column(key)? });
        let (mut row, mut is_filled) = (Row { place: place("item")?, fields: Vec::new() }, false);
        let mut read = |key, holds, read: &dyn Fn(&str, usize) -> Read| {
            let (place, cell) = (place(key)?, self.headings.cell(record, key));
            let is_figure = !matches!(holds, Holds::Item | Holds::Switch | Holds::Names);
            if cell.is_empty() || (is_figure && cell.eq_ignore_ascii_case("always")) {
                return None;
            }
            let value = spoiled::check(&cell).and_then(|()| read(&cell, place.column));
            is_filled |= !matches!((holds, &value), (Holds::Switch, Ok(None)));
            let value = value.map_err(|fault| remarks.refuse(place, fault)).ok()??;
            let doubt = match holds {
                Holds::Item => spoiled::name_doubt(&cell, self.is_ascii),
                _ => spoiled::figure_doubt(key, &cell, &value),
            };
            doubt.inspect(|doubt| remarks.doubt(list, place, doubt));
            Some(Field { key, value, place })
        };
        for key in ROW_KEYS {
            row.fields.extend(read(key.name, key.holds, &|cell, column| {
                self.values(key.holds, cell, column)
            }));
            if key.name == "count" {
                let end = |key| read(key, Holds::Count, &|cell, _| cells::end(cell, self.style));
                if let [Some(low), Some(high)] = ["min", "max"].map(end) {
                    let range = cells::range(&low.value, &high.value);
                    row.fields.extend(range.map(|value| Field { key: "count", value, ..low }));
                }
            }
        }
        if let Some(count) = row.get("count").filter(|count| count.value == "0") {
            let doubt = Fault::new(
                "a count of 0 never drops, and may be a formula's result for an empty cell",
                "write a count. For a row that never drops, write `0` as its chance or weight",
            );
            remarks.doubt(list, count.place, &doubt);
        }
        if let Some((key, fault)) = self.misfit(record) {
            remarks.refuse(place(key)?, fault);
        }
        is_filled.then_some(row)
    }

    /// One value or, in square brackets, one for each level.
    fn values(&self, holds: Holds, cell: &str, column: usize) -> Read {
        let has_levels = ["level", "moves"].iter().any(|key| self.headings.column(key).is_some());
        let is_by_level =
            has_levels && matches!(holds, Holds::Chance | Holds::Weight | Holds::Count);
        let Some(values) = cells::bracketed(cell).filter(|_| is_by_level) else {
            return self.value(holds, cell, column);
        };
        // Only a count of 1 has no value, since a row leaves that out.
        let each =
            values.map(|value| Ok(self.value(holds, value, column)?.unwrap_or("1".to_owned())));
        Ok(Some(format!("[{}]", each.collect::<Result<Vec<_>, Fault>>()?.join(", "))))
    }

    fn value(&self, holds: Holds, cell: &str, column: usize) -> Read {
        let odds =
            |is_chance| cells::odds(cell, is_chance, self.headings.is_percent(column), self.style);
        match holds {
            Holds::Item => cells::item(cell),
            Holds::Chance | Holds::Weight if cells::unmarked(cell).starts_with('@') => {
                cells::item(cell)
            }
            Holds::Chance => {
                let chance = odds(true)?;
                chance.iter().try_for_each(|value| cells::check_at_most_certain(cell, value))?;
                Ok(chance)
            }
            Holds::Weight => odds(false),
            Holds::Count => cells::count(cell, self.style),
            Holds::Switch => cells::flag(cell),
            Holds::Names => Ok(Some(cells::names(cell))),
            Holds::Levels => cells::levels(cell, self.style),
            Holds::Move => cells::step(cell),
        }
    }

    fn misfit(&self, record: &Record) -> Option<(&'static str, Fault)> {
        let is_filled = |key| !self.headings.cell(record, key).is_empty();
        let (key, cause, help) = match ["count", "min", "max"].map(is_filled) {
            [true, true, _] | [true, _, true] => (
                "count",
                "this row has both a `count` and a `min` or `max`",
                "keep one of them, or leave a column out with `--ignore`",
            ),
            [_, true, false] => ("max", "this row has a `min` but no `max`", "fill in both"),
            [_, false, true] => ("min", "this row has a `max` but no `min`", "fill in both"),
            _ => return None,
        };
        Some((key, Fault::new(cause, help)))
    }
}
