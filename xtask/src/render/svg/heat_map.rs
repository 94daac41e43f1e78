//! Many series over one axis, as shaded cells.

use super::axis::Axis;
use super::canvas::{BAR_COLOUR, CHARACTER_WIDTH, END, Frame, MIDDLE, TOP, document, margin, text};
use super::chart::Series;

const WIDTH: f64 = 640.0;
const ROW: f64 = 22.0;

/// A row for each name, and a cell for each span, shaded by its chance.
pub fn heat_map(title: &str, subtitle: &str, axis: &Axis, rows: &[Series]) -> String {
    let start = margin(rows.iter().map(|row| &row.name)).max(130.0);
    let frame = Frame::pixels(start, WIDTH, ROW * rows.len() as f64);
    let (slot, mut parts) = (WIDTH / axis.spans.len() as f64, Vec::new());
    let darkest =
        rows.iter().flat_map(|row| row.chances.iter().copied()).fold(f64::MIN_POSITIVE, f64::max);
    for (row, Series { name, chances }) in rows.iter().enumerate() {
        let top = TOP + ROW * row as f64;
        parts.push(text(start - 8.0, top + 15.0, END, name));
        for (column, &chance) in
            chances.iter().enumerate().filter(|&(_, &chance)| chance >= 0.005 * darkest)
        {
            let (left, shade) = (start + slot * column as f64, chance / darkest);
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
    parts.extend(axis.ticks(&frame));
    parts.push(frame.text([0.5, 1.0], [0, 44], MIDDLE, &axis.label));
    document(title, subtitle, [start + WIDTH + 30.0, TOP + frame.height + 60.0], &parts)
}
