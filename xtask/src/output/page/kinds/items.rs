//! Loot and drop lists, with their tables expanded, so that no nested table is named.

use std::borrow::Cow;

use prd_tables_build::__tool::LootTable;

use crate::output::page::card::{Body, Grid, Row};
use crate::output::page::names::Names;
use crate::output::page::words::{capped, odds, percent, range};
use crate::render::numbers::counted;
use crate::view::{NO_ITEM, View};

const HEADINGS: [&str; 4] = ["Item", "Chance", "Odds", "Quantity"];

fn row(name: Cow<'_, str>, chance: f64, quantity: Option<String>) -> Row<'_> {
    let cells = [percent(chance), odds(chance)].into_iter().chain(quantity).collect();
    Row { name, chance, cells }
}

fn grid<'c>(
    headings: &'static [&str],
    mut rows: Vec<Row<'c>>,
    nothing: Option<Row<'c>>,
) -> Option<Grid<'c>> {
    rows.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    Some(Grid { summary: counted(rows.len(), "item"), headings, rows, is_items: true, nothing })
}

/// An outcome that cannot come up is left out, since it may be one that is not yet released.
pub fn loot<'c>(table: &'c LootTable, names: Names<'c>) -> Body<'c> {
    let possible: Vec<_> = table.named_chances().filter(|&(_, chance)| chance > 0.0).collect();
    let rows = possible
        .iter()
        .map(|&(name, chance)| row(names.outcome(name), capped(chance, possible.len() == 1), None));
    Body {
        kind: "Draw",
        about: "Each draw gives exactly one of these.".to_owned(),
        grid: grid(&HEADINGS[..3], rows.collect(), None),
        ..Body::default()
    }
}

pub fn drops<'c>(view: &dyn View, names: Names<'c>) -> Body<'c> {
    let (mut rows, mut nothing) = (Vec::new(), None);
    for (&(name, chance), amount) in
        view.odds().outcomes().iter().zip(view.amounts().unwrap_or_default())
    {
        if name == NO_ITEM {
            nothing = Some(row("No item at all".into(), chance, Some(String::new())));
        } else {
            rows.push(row(names.outcome(name), chance, Some(range(amount.min, amount.max))));
        }
    }
    Body {
        kind: "Drops",
        about: "The chance of getting at least one of each item, with no luck bonus.".to_owned(),
        grid: grid(&HEADINGS, rows, nothing),
        ..Body::default()
    }
}
