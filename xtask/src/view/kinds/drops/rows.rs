//! A list's rows, with nothing expanded.

use prd_tables_build::__tool::{DropList, WrittenRow as Written};

use crate::render::numbers::always_percent;
use crate::render::{Grid, Text};
use crate::view::shared::amounts::{NO_ITEM, outcome_label};
use crate::view::shared::view::WrittenRow;

fn item(row: &Written) -> &str {
    row.item.as_deref().unwrap_or(NO_ITEM)
}

pub fn grid(list: &DropList) -> Grid {
    let mut grid = Grid::new(["row", "as written", "chance"]);
    for row in &list.rows {
        let chance = always_percent(row.chance).into();
        grid.row([outcome_label(item(row)), Text::written(row.spelling()), chance]);
    }
    grid
}

/// In the order that they are rolled.
pub fn written(list: &DropList) -> Vec<WrittenRow> {
    let rows = list.rows.iter().map(|row| WrittenRow {
        item: item(row).to_owned(),
        spelling: row.spelling().to_owned(),
        meaning: row.meaning.to_string(),
        is_weighted: row.is_weighted(),
    });
    let mut rows: Vec<_> = rows.collect();
    rows.sort_by_key(|row| row.is_weighted);
    rows
}

pub fn has_luck(list: &DropList) -> bool {
    list.group.has_luck(list.index)
}
