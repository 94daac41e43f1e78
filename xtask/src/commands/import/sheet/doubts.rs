//! What has two readings only beside the other rows of its list.

use std::collections::HashMap;

use prd_tables_build::__tool::Fault;

use super::cells;
use super::headings::Headings;
use super::records::Record;
use crate::commands::import::list::{List, Place, Row, letters};
use crate::commands::import::remarks::Remarks;

/// How a row's odds were typed, and what else its cells held.
pub struct Typed {
    /// It has neither a chance nor a weight, and does not say `Always`.
    is_blank: bool,
    /// Its chance has no % sign of its own.
    is_bare: bool,
    /// Where its odds would be.
    odds_column: usize,
    ignored: Vec<String>,
}

impl Typed {
    pub fn of(record: &Record, headings: &Headings<'_>) -> Self {
        let [chance, weight] = ["chance", "weight"].map(|key| headings.cell(record, key));
        Self {
            is_blank: chance.is_empty() && weight.is_empty(),
            is_bare: !chance.contains(['%', '％']) && headings.args.out_of.is_none(),
            odds_column: headings.column("chance").or(headings.column("weight")).unwrap_or(0),
            ignored: headings.ignored.iter().map(|&column| record.cell(column)).collect(),
        }
    }
}

/// `typed` goes with the list's rows.
pub fn check(list: &List, typed: &[Typed], headings: &Headings<'_>, remarks: &mut Remarks) {
    let blanks = (0..typed.len()).filter(|&index| typed[index].is_blank);
    let blanks =
        blanks.filter_map(|index| blank(&list.rows, index, typed[index].odds_column, headings));
    let whole = [fractions(&list.rows, typed), repeat(&list.rows, typed, headings)];
    for (place, doubt) in blanks.chain(whole.into_iter().flatten()) {
        remarks.doubt(&list.name, place, &doubt);
    }
}

/// A row with no odds drops every time, which is seldom meant where it seems to lack them.
fn blank(
    rows: &[Row],
    index: usize,
    column: usize,
    headings: &Headings<'_>,
) -> Option<(Place, Fault)> {
    let place = rows[index].place;
    let help = "fill it in, or write `Always` if this row drops every time";
    let key = if headings.has("chance") { "chance" } else { "weight" };
    if (key == "weight" && rows.len() > 1) || headings.is_wide() {
        let fault = Fault::new(format!("this row has no {key}, so it would drop every time"), help);
        return Some((Place { column, ..place }, fault));
    }
    let above = rows[..index].last().filter(|above| above.place.row + 1 == place.row)?;
    let odds =
        above.get("chance").filter(|odds| odds.value != "\"100%\"").or(above.get("weight"))?;
    let cause = format!(
        "this cell is empty right below a {}, as the rest of a merged cell is saved",
        odds.key
    );
    Some((Place { column: odds.place.column, ..place }, Fault::new(cause, help)))
}

/// Under `Chance %`, numbers that add up to 1 look like fractions.
fn fractions(rows: &[Row], typed: &[Typed]) -> Option<(Place, Fault)> {
    let bare = rows.iter().zip(typed).filter(|(_, typed)| typed.is_bare);
    let chances = bare.filter_map(|(row, _)| row.get("chance"));
    let numbers: Vec<(Place, f64)> = chances
        .filter_map(|chance| Some((chance.place, 100.0 * cells::figure(&chance.value, None)?)))
        .collect();
    // As a fraction, 1 is a row that always drops.
    let parts: Vec<_> = numbers.iter().filter(|&&(_, number)| number != 1.0).collect();
    let sum: f64 = parts.iter().map(|(_, number)| number).sum();
    let fault = Fault::new(
        "these chances add up to 1, so they may be fractions, though the heading has a %",
        "give each a % sign, as in `25%` or `0.25%`",
    );
    (parts.len() > 1 && (sum - 1.0).abs() < 0.011).then(|| (parts[0].0, fault))
}

/// The first row that is the same as an earlier one.
fn repeat(rows: &[Row], typed: &[Typed], headings: &Headings<'_>) -> Option<(Place, Fault)> {
    let mut seen = HashMap::new();
    let (first, index) = rows.iter().enumerate().find_map(|(index, row)| {
        let fields: Vec<_> = row.fields.iter().map(|field| (field.key, &field.value)).collect();
        // Two slots of one row of the sheet were not pasted twice.
        let first = seen.insert(fields, index).filter(|&at| rows[at].place.row != row.place.row)?;
        Some((first, index))
    })?;
    let same = format!("this row is the same as row {}", rows[first].place.row);
    let cells = typed[first].ignored.iter().zip(&typed[index].ignored);
    let fault = match headings.ignored.iter().zip(cells).find(|(_, (one, other))| one != other) {
        Some((&column, _)) => Fault::new(
            format!(
                "{same} but for column {}, which is left out, so both would be rolled",
                letters(column)
            ),
            format!(
                "to make a list for each of that column's values, run:{}",
                headings.split_by(column)
            ),
        ),
        None => Fault::new(
            format!("{same}, so both would be rolled"),
            "if it was pasted twice, remove it",
        ),
    };
    Some((rows[index].place, fault))
}
