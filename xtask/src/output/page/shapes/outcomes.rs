//! Loot and drop lists, with their tables expanded, so that no nested table is named.

use crate::output::page::card::{Body, Grid, Line};
use crate::output::page::names::Names;
use crate::output::page::words::{odds, percent};
use crate::render::numbers::counted;
use crate::view::outcomes::Outcomes;

const HEADINGS: [&str; 4] = ["Item", "Chance", "Odds", "Quantity"];

pub fn body<'c>(outcomes: &Outcomes<'c>, names: Names<'c>) -> Body<'c> {
    let (kind, about, headings) = if outcomes.is_list() {
        (
            "Drops",
            "The chance of getting at least one of each item, with no luck bonus.",
            &HEADINGS[..],
        )
    } else {
        ("Draw", "Each draw gives exactly one of these.", &HEADINGS[..3])
    };
    let line = |name, chance, quantity| {
        let cells = [percent(chance), odds(chance), quantity].into_iter();
        Line { name, chance, cells: cells.take(headings.len() - 1).collect() }
    };
    // An outcome that cannot come up is left out, since it may be one that is not yet released.
    let possible = outcomes.each.iter().filter(|it| it.chance > 0.0);
    let mut rows: Vec<_> =
        possible.map(|it| line(names.outcome(it.name), it.chance, it.count())).collect();
    rows.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    let nothing = outcomes.nothing.filter(|&chance| chance > 0.0);
    let nothing = nothing.map(|chance| line("No item at all".into(), chance, String::new()));
    let grid =
        Grid { summary: counted(rows.len(), "item"), headings, rows, is_items: true, nothing };
    Body { kind, about: about.to_owned(), grid: Some(grid), ..Body::default() }
}
