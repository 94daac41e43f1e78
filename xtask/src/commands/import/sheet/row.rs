//! One row of the sheet as one row of a list.

use prd_tables_build::__tool::{Fault, Holds, ROW_KEYS};

use super::cells::{self, Read};
use super::columns::RANGES;
use super::headings::Headings;
use super::numbers::Style;
use super::picks;
use super::records::Record;
use super::spoiled;
use crate::commands::import::list::{Field, Place, Row, string};
use crate::commands::import::remarks::Remarks;

/// How to read a row of a list from one of the sheet. A wide sheet has one for each slot.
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
        let first = ["item", "weight", "chance"].into_iter().find_map(place)?;
        let (mut row, mut is_filled) = (Row { place: first, fields: Vec::new() }, false);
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
                _ if key == "pick" => None,
                // Out of 100,000, a number that could be a date is an ordinary chance.
                Holds::Chance if self.headings.args.out_of.is_some() && value != "\"0%\"" => None,
                _ => spoiled::figure_doubt(key, &cell, &value),
            };
            doubt.inspect(|doubt| remarks.doubt(list, place, doubt));
            Some(Field { key, value, place })
        };
        for key in ROW_KEYS {
            row.fields.extend(read(key.name, key.holds, &|cell, column| {
                self.values(key.holds, cell, column)
            }));
            let Some((_, ends)) = RANGES.iter().find(|(whole, _)| *whole == key.name) else {
                continue;
            };
            let end = |key| read(key, Holds::Count, &|cell, _| cells::end(cell, self.style));
            row.fields.extend(match (key.name, ends.map(end)) {
                ("count", [Some(low), Some(high)]) => {
                    let range = cells::range(&low.value, &high.value);
                    range.map(|value| Field { key: "count", value, ..low })
                }
                ("level", [low, high]) => levels(low, high),
                _ => None,
            });
        }
        row.fields.extend(read("pick", Holds::Switch, &|cell, _| picks::name(cell, self.style)));
        let [low, high] = RANGES[1].1.map(place);
        let is_zero = row.get("level").is_some_and(|level| level.value == "\"0..0\"");
        if let Some(place) = high.filter(|_| is_zero && low != high) {
            let doubt = Fault::new(
                "a highest level of 0 may be level 0, or no limit",
                "leave the cell empty for no limit",
            );
            remarks.doubt(list, place, &doubt);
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
        let has_levels = || self.headings.covers("level") || self.headings.has("moves");
        let is_by_level =
            || matches!(holds, Holds::Chance | Holds::Weight | Holds::Count) && has_levels();
        let Some(values) = cells::bracketed(cell).filter(|_| is_by_level()) else {
            return self.value(holds, cell, column);
        };
        // Only a count of 1 has no value, since a row leaves that out.
        let each =
            values.map(|value| Ok(self.value(holds, value, column)?.unwrap_or("1".to_owned())));
        Ok(Some(format!("[{}]", each.collect::<Result<Vec<_>, Fault>>()?.join(", "))))
    }

    fn value(&self, holds: Holds, cell: &str, column: usize) -> Read {
        let odds =
            |is_chance| cells::odds(cell, is_chance, self.headings.out_of(column), self.style);
        match holds {
            Holds::Item => cells::item(cell),
            Holds::Chance | Holds::Weight if cells::unmarked(cell).starts_with('@') => {
                cells::item(cell)
            }
            Holds::Chance => {
                let chance = odds(true)?;
                chance.iter().try_for_each(|value| {
                    cells::check_at_most_certain(cell, value, self.headings.args.out_of)
                })?;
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
            _ if is_filled("level") && RANGES[1].1.into_iter().any(is_filled) => (
                "level",
                "this row has both a `level` and a `min_level` or `max_level`",
                "keep one of them, or leave a column out with `--ignore`",
            ),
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

/// A `level` from its two ends. A highest of 0, under a higher lowest, can only mean no limit.
fn levels(low: Option<Field>, high: Option<Field>) -> Option<Field> {
    let place = low.as_ref().or(high.as_ref())?.place;
    let low = low.map_or("0".to_owned(), |low| low.value);
    let value = match high.filter(|high| high.value != "0" || low == "0") {
        Some(high) => format!("{low}..{}", high.value),
        None => format!("{low}+"),
    };
    Some(Field { key: "level", value: string(&value), place })
}
