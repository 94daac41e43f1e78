//! Bars and lines over an axis of numbers, as a picture or as part of a page.

use super::axis::{Axis, Bound};
use super::canvas::{
    BAR_COLOUR, CHARACTER_WIDTH, END, Frame, LEFT, MIDDLE, TOP, document, margin, text,
};
use crate::render::escaping::xml;
use crate::render::numbers::{brief, round_step};
use crate::render::text::joined;

const WIDTH: f64 = 694.0;
const HEIGHT: f64 = 306.0;
pub const MAX_LINES: usize = 8;
/// Okabe and Ito's colours. Neighbours differ in dashes too.
const COLOURS: [&str; MAX_LINES] =
    ["#d55e00", "#111", "#009e73", "#0072b2", "#cc79a7", "#e69f00", "#56b4e9", "#888"];

/// A chance for each span of an axis.
pub struct Series {
    pub name: String,
    pub chances: Vec<f64>,
}

pub struct Chart {
    pub axis: Axis,
    pub y_label: String,
    pub bars: Option<Series>,
    /// There is a legend only if there are lines.
    pub lines: Vec<Series>,
}

impl Chart {
    /// Its scales and its bars, to fill an `<svg>` of any size.
    pub fn to_markup(&self) -> String {
        self.plot(&Frame::STRETCHED).0.join("\n")
    }

    pub fn to_svg(&self, title: &str, subtitle: &str) -> String {
        let (frame, slots) = (Frame::pixels(LEFT, WIDTH, HEIGHT), self.axis.spans.len() as f64);
        let (mut parts, top) = self.plot(&frame);
        let place =
            |(index, chance): (usize, &f64)| [(index as f64 + 0.5) / slots, 1.0 - chance / top];
        let upright = format!(r#"{MIDDLE} transform="rotate(-90)""#);
        parts.push(text(-TOP - HEIGHT / 2.0, 20.0, &upright, &self.y_label));
        parts.push(frame.text([0.5, 1.0], [0, 44], MIDDLE, &self.axis.label));
        // Lines would run through the values.
        if let (Some(Series { chances, .. }), []) = (&self.bars, &self.lines[..]) {
            let style = format!(r#"{MIDDLE} font-size="11""#);
            let values = values(chances, WIDTH / slots).unwrap_or_default();
            let placed = chances.iter().enumerate().map(place).zip(values);
            parts.extend(placed.map(|(at, value)| frame.text(at, [0, -4], &style, &value)));
        }
        for (line, Series { chances, .. }) in self.lines.iter().enumerate() {
            let points = || chances.iter().enumerate().map(|each| frame.point(place(each)));
            let path = joined(points().map(|point| point.join(",")), " ");
            parts.push(format!(r#"<polyline points="{path}" fill="none" {}/>"#, stroke(line)));
            parts.extend(points().filter(|_| WIDTH / slots >= 20.0).map(|[x, y]| {
                format!(r#"<circle cx="{x}" cy="{y}" r="3.5" fill="{}"/>"#, COLOURS[line])
            }));
        }
        let size = self.legend(&mut parts);
        document(title, subtitle, size, &parts)
    }

    fn series(&self) -> impl Iterator<Item = &Series> {
        self.bars.iter().chain(&self.lines)
    }

    /// The scales and the bars, and the chance at the top of the frame.
    fn plot(&self, frame: &Frame) -> (Vec<String>, f64) {
        let chances = self.series().flat_map(|series| series.chances.iter().copied());
        // In parts per million, so that a step is a whole number.
        let tallest = 1e6 * chances.fold(1e-6, f64::max);
        let step = round_step(tallest / 6.0) as f64;
        let steps = (tallest / step - 1e-9).ceil();
        let (top, mut parts) = (steps * step / 1e6, self.axis.ticks(frame));
        for level in (0..=steps as u32).map(f64::from) {
            let down = 1.0 - level / steps;
            let ([x1, y], [x2, _]) = (frame.point([0.0, down]), frame.point([1.0, down]));
            let stroke = if level == 0.0 { "#222" } else { "#ddd" };
            parts.push(format!(
                r#"<line x1="{x1}" x2="{x2}" y1="{y}" y2="{y}" stroke="{stroke}"/>"#
            ));
            parts.push(frame.text([0.0, down], [-8, 4], END, &format!("{}%", level * step / 1e4)));
        }
        let (Axis { bound, spans, .. }, slot) = (&self.axis, 1.0 / self.axis.spans.len() as f64);
        let lead = if *bound == Bound::Exactly { "" } else { bound.words() };
        let (breadth, bars) = ((0.84 * slot).min(0.13), self.bars.iter());
        for (index, &chance) in bars.flat_map(|bars| &bars.chances).enumerate() {
            let corner = [(index as f64 + 0.5) * slot - breadth / 2.0, 1.0 - chance / top];
            let ([x, y], [width, height]) =
                (frame.point(corner), frame.size([breadth, chance / top]));
            let tip =
                xml(format!("{lead} {}: {}", bound.label(spans[index]), brief(chance)).trim());
            parts.push(format!(
                r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{BAR_COLOUR}"><title>{tip}</title></rect>"#
            ));
        }
        (parts, top)
    }

    /// Adds it under the chart, and gives the size of the whole picture.
    fn legend(&self, parts: &mut Vec<String>) -> [f64; 2] {
        let pitch = (margin(self.series().map(|series| &series.name)) + 30.0).max(230.0);
        let (columns, mut bottom) = (((WIDTH / pitch) as usize).max(1), 450.0);
        for (index, series) in self.series().enumerate().filter(|_| !self.lines.is_empty()) {
            let x = LEFT + (index % columns) as f64 * pitch;
            let y = 452.0 + 20.0 * (index / columns) as f64;
            let key = match index.checked_sub(self.bars.iter().len()) {
                Some(line) => stroke(line),
                None => format!(r#"stroke="{BAR_COLOUR}" stroke-width="10""#),
            };
            parts.push(format!(r#"<path d="M{x} {y}h24" {key}/>"#));
            parts.push(text(x + 30.0, y + 4.0, "", &series.name));
            bottom = y + 18.0;
        }
        [LEFT + WIDTH.max(pitch) + 30.0, bottom]
    }
}

fn stroke(line: usize) -> String {
    let dashes = if line % 2 == 1 { r#" stroke-dasharray="6 3""# } else { "" };
    format!(r#"stroke="{}" stroke-width="2.5"{dashes}"#, COLOURS[line])
}

/// Each bar's value, with as many decimals as fit in `slot`, or `None` if too few do. One that rounds
/// to 0% or 100%, but is not that, is left blank.
fn values(bars: &[f64], slot: f64) -> Option<Vec<String>> {
    let with = |decimals: usize| {
        let value = |&chance: &f64| {
            let text = format!("{:.decimals$}", 100.0 * chance);
            match (chance, text.parse()) {
                (1.0.., _) => "100%".to_owned(),
                (_, Ok(0.0 | 100.0)) => String::new(),
                _ => text + "%",
            }
        };
        bars.iter().map(value).collect::<Vec<_>>()
    };
    let fits = |values: &Vec<String>| {
        values.iter().all(|value| value.len() as f64 * CHARACTER_WIDTH <= slot + 2.0)
    };
    [2, 1, 0].into_iter().map(with).find(fits)
}
