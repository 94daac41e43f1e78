//! Loot and drop lists, with their tables expanded, so that no nested table is named.

use crate::output::page::card::{Body, Grid, GridStyle, Line};
use crate::output::page::names::Names;
use crate::output::page::words::{average, odds, percent};
use crate::render::numbers::counted;
use crate::view::outcomes::{Outcome, Outcomes, RUNS_OUT};

const HEADINGS: [&str; 4] = ["Item", "Chance", "Odds", "Quantity"];
const REMEMBERING: [&str; 5] = ["Item", "First attempt", "Odds", "Quantity", "Overall"];

/// Such as "1.6%", "70 per attempt" or "runs out".
pub fn overall(outcome: &Outcome<'_>) -> String {
    match outcome.overall {
        Some(it) if it.mean > 0.0 && !it.is_single => format!("{} per attempt", average(it.mean)),
        _ => outcome.overall_words(percent),
    }
}

pub fn body<'c>(outcomes: &Outcomes<'c>, group: &'c str, names: Names<'c>) -> Body<'c> {
    let (kind, about, headings) = if outcomes.remembers {
        (
            "Drops",
            "These odds change with what a player has had. The first figure is a new player's chance of at least one, \
             and the overall rate is the average over many attempts. Both are with no luck bonus.",
            &REMEMBERING[..],
        )
    } else if outcomes.is_list() {
        (
            "Drops",
            "The chance of getting at least one of each item, with no luck bonus.",
            &HEADINGS[..],
        )
    } else {
        ("Draw", "Each draw gives exactly one of these.", &HEADINGS[..3])
    };
    let line = |name, it: &Outcome<'_>| {
        let odds = if it.chance == 0.0 { "not at first".to_owned() } else { odds(it.chance) };
        let cells = [percent(it.chance), odds, it.count(), overall(it)].into_iter();
        Line { name, chance: it.chance, cells: cells.take(headings.len() - 1).collect() }
    };
    // An outcome that cannot come up is left out, since it may be one that is not yet released.
    let possible = outcomes.each.iter().filter(|it| it.chance > 0.0 || it.overall.is_some());
    let mut possible: Vec<_> = possible.collect();
    possible.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    let rows: Vec<_> = possible.iter().map(|it| line(names.outcome(group, it.name), it)).collect();
    let nothing = outcomes.nothing.filter(|&chance| chance > 0.0);
    let nothing = nothing.map(|chance| line("No item at all".into(), &Outcome::nothing(chance)));
    let grid = Grid {
        summary: counted(rows.len(), "item"),
        headings,
        rows,
        outcomes: possible.iter().map(|it| (group, it.name)).collect(),
        style: GridStyle::Items,
        nothing,
    };
    let mut about = about.to_owned();
    if outcomes.each.iter().any(Outcome::runs_out) {
        about +=
            &format!(" An item that {RUNS_OUT} stops coming for good, so it has no overall rate.");
    }
    Body { kind, about, grid: Some(grid), ..Body::default() }
}
