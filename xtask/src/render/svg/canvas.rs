//! What every chart is drawn on.

use unicode_width::UnicodeWidthStr;

use crate::render::escaping::xml;
use crate::render::text::shortened;

pub const LEFT: f64 = 76.0;
pub const TOP: f64 = 84.0;
pub const BAR_COLOUR: &str = "#3b6ea5";
const MAX_TITLE_LENGTH: usize = 56;
/// About that of a digit, in pixels.
pub const CHARACTER_WIDTH: f64 = 7.7;
pub const MIDDLE: &str = r#"text-anchor="middle""#;
pub const END: &str = r#"text-anchor="end""#;

/// The area that is plotted. A point in it is a share of the way across, and of the way down.
pub struct Frame {
    left: f64,
    top: f64,
    width: f64,
    pub height: f64,
    unit: &'static str,
    /// The least width, in pixels.
    pub room: f64,
}

impl Frame {
    /// It fills its element, however wide, while its text keeps its size. It fits a phone.
    pub const STRETCHED: Self =
        Self { left: 0.0, top: 0.0, width: 100.0, height: 100.0, unit: "%", room: 280.0 };

    pub fn pixels(left: f64, width: f64, height: f64) -> Self {
        Self { left, top: TOP, width, height, unit: "", room: width }
    }

    pub fn size(&self, [across, down]: [f64; 2]) -> [String; 2] {
        [across * self.width, down * self.height].map(|length| format!("{length:.2}{}", self.unit))
    }

    pub fn point(&self, [across, down]: [f64; 2]) -> [String; 2] {
        self.size([across + self.left / self.width, down + self.top / self.height])
    }

    /// Text that is some pixels from a point.
    pub fn text(&self, point: [f64; 2], [dx, dy]: [i32; 2], style: &str, text: &str) -> String {
        let [x, y] = self.point(point);
        format!(r#"<text x="{x}" y="{y}" dx="{dx}" dy="{dy}" {style}>{}</text>"#, xml(text))
    }
}

/// Room for the widest of `names`, in pixels. They are never cut, since two could then read the same.
pub fn margin<'n>(names: impl Iterator<Item = &'n String>) -> f64 {
    8.0 * names.map(|name| name.width()).max().unwrap_or(0) as f64 + 16.0
}

pub fn document(
    title: &str,
    subtitle: &str,
    [width, height]: [f64; 2],
    parts: &[String],
) -> String {
    let heading = shortened(title, MAX_TITLE_LENGTH);
    let opening = [
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="12" fill="#222">"##
        ),
        format!("<title>{}</title>", xml(title)),
        format!(r##"<rect width="{width}" height="{height}" fill="#fff"/>"##),
        text(LEFT, 34.0, r#"font-size="20" font-weight="bold""#, &heading),
        text(LEFT, 56.0, r##"font-size="13" fill="#555""##, subtitle),
    ];
    [&opening, parts].concat().join("\n") + "\n</svg>\n"
}

pub fn text(x: f64, y: f64, attributes: &str, content: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" {attributes}>{}</text>"#, xml(content))
}
