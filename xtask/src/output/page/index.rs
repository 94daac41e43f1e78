//! What the search box needs: where each item is, likeliest first. The figures stay in their rows.

use std::collections::HashMap;

use serde_json::json;

use super::card::Card;

/// JSON, with a line for each outcome: its label, and for each source the number of its grid among those
/// of items, then that of its row. Two outcomes stay apart even if they have one label.
pub fn items(cards: &[Card<'_>]) -> String {
    let grids =
        cards.iter().flat_map(|card| &card.parts).filter_map(|(_, body)| body.grid.as_ref());
    let mut items = HashMap::<_, (&str, Vec<(f64, [usize; 2])>)>::new();
    for (number, grid) in grids.filter(|grid| grid.is_items()).enumerate() {
        for (index, (row, outcome)) in grid.rows.iter().zip(&grid.outcomes).enumerate() {
            items
                .entry(outcome)
                .or_insert((&row.name, Vec::new()))
                .1
                .push((row.chance, [number, index]));
        }
    }
    let mut items: Vec<_> = items.into_values().collect();
    items.sort_unstable_by_key(|(name, sources)| (*name, sources[0].1));
    let lines = items.into_iter().map(|(name, mut sources)| {
        sources.sort_by(|a, b| b.0.total_cmp(&a.0));
        let places: Vec<usize> = sources.into_iter().flat_map(|(_, place)| place).collect();
        json!((name, places)).to_string()
    });
    format!("[\n{}\n]", lines.collect::<Vec<_>>().join(",\n"))
}
