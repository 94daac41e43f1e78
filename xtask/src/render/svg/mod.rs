//! Labelled charts.

mod chart;
mod heat_map;
mod named_bars;

pub use chart::{Chart, MAX_LINES};
pub use heat_map::heat_map;
pub use named_bars::named_bars;

use crate::render::round_step;

const LEFT: f64 = 76.0;
const RIGHT: f64 = 770.0;
const TOP: f64 = 84.0;
const BAR_COLOUR: &str = "#3b6ea5";
const MAX_TITLE_LENGTH: usize = 56;
/// About that of a digit, in pixels.
const CHARACTER_WIDTH: f64 = 7.7;

fn opening(title: &str, subtitle: &str, height: f64) -> Vec<String> {
    vec![
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="800" height="{height}" viewBox="0 0 800 {height}" role="img" font-family="sans-serif" font-size="12" fill="#222">"##
        ),
        format!("<title>{}</title>", escaped(title)),
        format!(r##"<rect width="800" height="{height}" fill="#fff"/>"##),
        text(
            LEFT,
            34.0,
            r#"font-size="20" font-weight="bold""#,
            &shortened(title, MAX_TITLE_LENGTH),
        ),
        text(LEFT, 56.0, r##"font-size="13" fill="#555""##, subtitle),
    ]
}

fn shortened(text: &str, length: usize) -> String {
    text.char_indices().nth(length).map_or(text.to_owned(), |(cut, _)| format!("{}…", &text[..cut]))
}

fn text(x: f64, y: f64, attributes: &str, content: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" {attributes}>{}</text>"#, escaped(content))
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// The numbers under evenly spaced slots: those that have room, and are round where there are such.
/// The last is worth having if it is off the beat, as a hard cap is.
fn axis(marks: &[i64], left: f64, bottom: f64) -> Vec<String> {
    let slot = (RIGHT - left) / marks.len().max(1) as f64;
    let widest = marks.iter().map(|mark| mark.to_string().len()).max().unwrap_or(1);
    let every = round_step((widest as f64 * 8.0 + 10.0) / slot);
    let gap = marks.get(1).map_or(1, |second| second - marks[0]);
    let first_round =
        marks.iter().position(|mark| mark % gap.saturating_mul(every).max(1) == 0).unwrap_or(0);
    let is_off_beat = matches!(marks, [.., before, last] if last - before != gap);
    let labelled =
        marks.iter().enumerate().filter(|&(index, _)| match (marks.len() - 1 - index) as i64 {
            from_end if is_off_beat && from_end < every => from_end == 0,
            _ => (index as i64 - first_round as i64) % every == 0,
        });
    let label = |(index, mark): (usize, &i64)| {
        let x = left + (index as f64 + 0.5) * slot;
        [
            format!(r##"<path d="M{x:.1} {bottom}v4" stroke="#222"/>"##),
            text(x, bottom + 18.0, MIDDLE, &mark.to_string()),
        ]
    };
    labelled.flat_map(label).collect()
}

const MIDDLE: &str = r#"text-anchor="middle""#;
const END: &str = r#"text-anchor="end""#;

fn closed(parts: &[String]) -> String {
    parts.join("\n") + "\n</svg>\n"
}
