//! A list's rows, with nothing expanded.

use prd_tables_build::__tool::{Count, DropList, Gives, RowKind, WrittenRow as Written};

use crate::render::numbers::{always_percent, data};
use crate::render::{Grid, Text, joined};
use crate::view::shared::amounts::{NO_ITEM, outcome_label};
use crate::view::shared::view::WrittenRow;

fn item(row: &Written) -> &str {
    row.item.as_deref().unwrap_or(NO_ITEM)
}

/// Such as `weight 60, count 100..250, lucky`.
fn spelling(row: &Written) -> String {
    let share = match row.kind {
        RowKind::Always => "always".to_owned(),
        RowKind::Chance => format!("chance {}", row.share),
        RowKind::Weight => format!("weight {}", row.share),
    };
    let more = [
        (row.count != "1").then(|| format!("count {}", row.count)),
        row.is_lucky.then(|| "lucky".to_owned()),
        row.is_distinct.then(|| "distinct".to_owned()),
    ];
    joined([share].into_iter().chain(more.into_iter().flatten()), ", ")
}

pub fn grid(list: &DropList) -> Grid {
    let mut grid = Grid::new(["row", "as written", "chance"]);
    for row in &list.rows {
        let chance = always_percent(row.chance).into();
        grid.row([outcome_label(item(row)), Text::written(spelling(row)), chance]);
    }
    grid
}

/// In the order that they are rolled. Meanings come from the solved rows, which have no spelling.
pub fn written(list: &DropList) -> Vec<WrittenRow> {
    let mut rows = Vec::new();
    for (is_weighted, solved) in [(false, &list.list().own), (true, &list.list().weighted)] {
        let mut solved = solved.iter();
        for row in list.rows.iter().filter(|row| (row.kind == RowKind::Weight) == is_weighted) {
            let meaning = (row.chance > 0.0).then(|| solved.next()).flatten().map(|solved| {
                let count = match solved.count {
                    Count::Range(low, high) => format!("{low}..{high}"),
                    Count::Dice(index) => list.group.counts[index].digest().to_string(),
                };
                let flags = [is_weighted, solved.is_lucky, row.is_distinct];
                format!("{} {} {count} {flags:?}", solved.threshold, data(solved.chance))
            });
            rows.push(WrittenRow {
                item: item(row).to_owned(),
                spelling: spelling(row),
                meaning: meaning.unwrap_or_default(),
                is_weighted,
            });
        }
    }
    rows
}

/// Whether the list, or any table that it rolls, has a lucky row.
pub fn has_luck(list: &DropList) -> bool {
    let lists = &list.group.lists[..=list.index];
    let mut is_reached = vec![false; lists.len()];
    is_reached[list.index] = true;
    // Each list rolls only earlier ones.
    for (index, each) in lists.iter().enumerate().rev() {
        if !is_reached[index] {
            continue;
        }
        for row in each.rows() {
            if row.is_lucky {
                return true;
            }
            if let Gives::List(inner) | Gives::Distinct(inner) = row.gives {
                is_reached[inner] = true;
            }
        }
    }
    false
}
