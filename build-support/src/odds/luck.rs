//! What luck does to a list's rows.

use crate::base::ratio::Ratio;
use crate::dice::table::nearest;
use crate::kinds::drops::Row;

/// The scale of a row that luck leaves alone.
const PLAIN: u32 = 100;

/// In percent.
pub(crate) fn scale(row: &Row, luck: i32) -> u32 {
    if row.is_lucky { PLAIN.saturating_add_signed(luck) } else { PLAIN }
}

/// The chances that a row of its own drops, and that it does not. Each is 0 only if it cannot happen.
pub(crate) fn hit_and_miss(row: &Row, luck: i32) -> (f64, f64) {
    let Ratio { numerator, denominator } = row.exact.as_deref().expect("this row is not weighted");
    let all = denominator * PLAIN;
    let hits = (numerator * scale(row, luck)).min(all.clone());
    (nearest(&hits, &all), nearest(&(&all - &hits), &all))
}

/// The weighted rows that can be picked, each with its chance.
pub(crate) fn picks(rows: &[Row], luck: i32) -> Vec<(&Row, f64)> {
    let weights = rows.iter().map(|row| (row, row.chance * f64::from(scale(row, luck))));
    let mut picks: Vec<_> = weights.filter(|&(_, weight)| weight > 0.0).collect();
    // Without luck the chances are already the nearest that there are.
    let is_plain = rows.iter().all(|row| scale(row, luck) == PLAIN);
    let total: f64 = picks.iter().map(|&(_, weight)| weight).sum();
    for (row, weight) in &mut picks {
        *weight = if is_plain { row.chance } else { *weight / total };
    }
    picks
}
