//! Rows that share a `pick` exclude each other, so they become the weights of a list of their own.

use prd_tables_build::__tool::{Fault, quoted};

use super::cells::{self, Read};
use super::numbers::Style;
use super::spoiled;
use crate::commands::import::list::{Field, Place, Row, string};
use crate::commands::import::remarks::Remarks;

/// The name of a row's pick, as plain text.
pub fn name(cell: &str, style: Style) -> Read {
    spoiled::check_name(cell)?;
    let cell = cells::unmarked(cell);
    if ["no", "false", "none", "null", "n/a"].contains(&&*cell.to_lowercase()) {
        return Err(Fault::new(
            format!("{} may name a pick, or say that this row is in none", quoted(cell)),
            "leave the cell empty for a row that drops on its own, or give the pick another name",
        ));
    }
    Ok(Some(style.number(cell)?.unwrap_or_else(|| cell.to_owned())).filter(|name| name != "0"))
}

/// Makes a weight of the odds of a row of `list`, whose pick is at `place`.
pub fn weigh(row: &mut Row, place: Place, list: &str, remarks: &mut Remarks) {
    if let Some(moves) = row.get("moves") {
        let fault = Fault::new(
            "a pick is a list of its own, so this row would not move the level of its table",
            "leave its pick empty, and give it a `weight`",
        );
        remarks.refuse(moves.place, fault);
    }
    if row.get("weight").is_some() {
        return;
    }
    let Some(chance) = row.fields.iter_mut().find(|field| field.key == "chance") else {
        let after_item = usize::from(row.get("item").is_some());
        return row
            .fields
            .insert(after_item, Field { key: "weight", value: string("100%"), place });
    };
    chance.key = "weight";
    if chance.value == string("0%") {
        let doubt = Fault::new(
            "in a pick, a chance of 0 may never drop, or take an equal share of what the others leave",
            "write its chance. If no row of the pick has one, give each a `weight` of 1",
        );
        remarks.doubt(list, chance.place, &doubt);
    }
}

/// The row of nothing that a pick needs if its chances may fall short of 100%.
pub fn rest(rows: &[Row], place: Place) -> Option<Row> {
    let weights = || rows.iter().filter_map(|row| Some(&*row.get("weight")?.value));
    let share = |weight: &str| {
        let weight = weight.trim_matches('"');
        let fraction = weight.split_once('/').or_else(|| weight.split_once(" in "));
        let Some((part, all)) = fraction else { return cells::figure(weight, None) };
        Some(part.parse::<f64>().ok()? / all.parse::<f64>().ok()?)
    };
    // The sum differs from level to level, and a rest of 0 does no harm.
    let is_whole = rows.iter().all(|row| row.get("level").is_none())
        && weights().map(share).sum::<Option<f64>>().is_some_and(|sum| sum > 1.0 - 1e-13);
    let has_chances = weights().any(|weight| weight.contains('"'));
    let has_rest = weights().any(|weight| weight.contains("\"rest\""));
    (has_chances && !has_rest && !is_whole).then(|| Row::implied("weight", string("rest"), place))
}
