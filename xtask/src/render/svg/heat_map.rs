//! Many series over one axis, as shaded cells.

use super::axis::Axis;
use super::canvas::{BAR_COLOUR, CHARACTER_WIDTH, END, MIDDLE, RIGHT, TOP, closed, opening, text};
use super::chart::Series;
use crate::render::text::shortened;

const LEFT: f64 = 130.0;
const ROW: f64 = 22.0;

/// A row for each name, and a cell for each span, shaded by its chance.
pub fn heat_map(title: &str, subtitle: &str, axis: &Axis, rows: &[Series]) -> String {
    let (bottom, slot) = (TOP + ROW * rows.len() as f64, (RIGHT - LEFT) / axis.spans.len() as f64);
    let mut parts = opening(title, subtitle, bottom + 60.0);
    let darkest =
        rows.iter().flat_map(|row| row.chances.iter().copied()).fold(f64::MIN_POSITIVE, f64::max);
    for (row, Series { name, chances }) in rows.iter().enumerate() {
        let top = TOP + ROW * row as f64;
        parts.push(text(LEFT - 8.0, top + 15.0, END, &shortened(name, 15)));
        for (column, &chance) in
            chances.iter().enumerate().filter(|&(_, &chance)| chance >= 0.005 * darkest)
        {
            let (left, shade) = (LEFT + slot * column as f64, chance / darkest);
            parts.push(format!(
                r#"<rect x="{left:.2}" y="{top}" width="{slot:.2}" height="{}" fill="{BAR_COLOUR}" fill-opacity="{shade:.2}"/>"#,
                ROW - 1.0
            ));
            if slot >= 2.4 * CHARACTER_WIDTH {
                // Only a certainty is 100.
                let value = if chance < 1.0 { (100.0 * chance).min(99.0) } else { 100.0 };
                let style = format!(
                    r#"{MIDDLE} font-size="10" fill="{}""#,
                    if shade > 0.7 { "#fff" } else { "#222" }
                );
                parts.push(text(left + slot / 2.0, top + 14.0, &style, &format!("{value:.0}")));
            }
        }
    }
    parts.extend(axis.draw(LEFT, bottom));
    closed(&parts)
}
