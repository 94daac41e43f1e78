//! What every chart is drawn on.

use crate::render::escaping::xml;
use crate::render::text::shortened;

pub const LEFT: f64 = 76.0;
pub const RIGHT: f64 = 770.0;
pub const TOP: f64 = 84.0;
pub const BAR_COLOUR: &str = "#3b6ea5";
const MAX_TITLE_LENGTH: usize = 56;
/// About that of a digit, in pixels.
pub const CHARACTER_WIDTH: f64 = 7.7;

pub fn opening(title: &str, subtitle: &str, height: f64) -> Vec<String> {
    vec![
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="800" height="{height}" viewBox="0 0 800 {height}" role="img" font-family="sans-serif" font-size="12" fill="#222">"##
        ),
        format!("<title>{}</title>", xml(title)),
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

pub fn text(x: f64, y: f64, attributes: &str, content: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" {attributes}>{}</text>"#, xml(content))
}

pub const MIDDLE: &str = r#"text-anchor="middle""#;
pub const END: &str = r#"text-anchor="end""#;

pub fn closed(parts: &[String]) -> String {
    parts.join("\n") + "\n</svg>\n"
}
