//! What the search box needs: where each item is, likeliest first. The figures stay in their rows.

use std::collections::BTreeMap;

use serde_json::json;

use super::card::Card;

/// JSON, with a line for each item: its name, and for each source the number of its grid among those
/// of items, then that of its row.
pub fn items(cards: &[Card<'_>]) -> String {
    let grids =
        cards.iter().flat_map(|card| &card.parts).filter_map(|(_, body)| body.grid.as_ref());
    let mut items = BTreeMap::<&str, Vec<(f64, [usize; 2])>>::new();
    for (number, grid) in grids.filter(|grid| grid.is_items()).enumerate() {
        for (index, row) in grid.rows.iter().enumerate() {
            items.entry(&row.name).or_default().push((row.chance, [number, index]));
        }
    }
    let lines = items.into_iter().map(|(name, mut sources)| {
        sources.sort_by(|a, b| b.0.total_cmp(&a.0));
        let places: Vec<usize> = sources.into_iter().flat_map(|(_, place)| place).collect();
        json!([name, places]).to_string()
    });
    format!("[\n{}\n]", lines.collect::<Vec<_>>().join(",\n"))
}
