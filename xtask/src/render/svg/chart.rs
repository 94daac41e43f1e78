//! Bars and lines over an axis of numbers.

use super::axis::Axis;
use super::canvas::{
    BAR_COLOUR, CHARACTER_WIDTH, END, LEFT, MIDDLE, RIGHT, TOP, closed, opening, text,
};
use crate::render::escaping::xml;
use crate::render::numbers::{percent, round_step};
use crate::render::text::{joined, shortened};

const BOTTOM: f64 = 390.0;
pub const MAX_LINES: usize = 8;
/// Okabe and Ito's colours. Neighbours differ in dashes too.
const COLOURS: [&str; MAX_LINES] =
    ["#d55e00", "#111", "#009e73", "#0072b2", "#cc79a7", "#e69f00", "#56b4e9", "#888"];
const LEGEND_COLUMNS: usize = 3;

/// A chance for each span of an axis.
pub struct Series {
    pub name: String,
    pub chances: Vec<f64>,
}

/// Bars, lines or both, over evenly spaced numbers.
pub struct Chart {
    pub title: String,
    pub subtitle: String,
    pub axis: Axis,
    pub y_label: String,
    pub bars: Option<Series>,
    /// There is a legend only if there are lines.
    pub lines: Vec<Series>,
}

impl Chart {
    pub fn to_svg(&self) -> String {
        let tallest =
            self.series().flat_map(|series| series.chances.iter().copied()).fold(0.001, f64::max);
        let tick = round_step(tallest * 1e5 / 6.0) as f64 / 1e5;
        let ticks = (tallest / tick - 1e-9).ceil();
        let y = |chance: f64| BOTTOM - chance / (ticks * tick) * (BOTTOM - TOP);
        let slot = (RIGHT - LEFT) / self.axis.spans.len().max(1) as f64;
        let x = |index: usize| LEFT + (index as f64 + 0.5) * slot;

        let legend_rows =
            if self.lines.is_empty() { 0 } else { self.series().count().div_ceil(LEGEND_COLUMNS) };
        let mut parts = opening(&self.title, &self.subtitle, 450.0 + 20.0 * legend_rows as f64);
        parts.push(text(
            -(TOP + BOTTOM) / 2.0,
            20.0,
            r#"text-anchor="middle" font-size="13" transform="rotate(-90)""#,
            &self.y_label,
        ));
        for line in 0..=ticks as u32 {
            let chance = f64::from(line) * tick;
            let (height, stroke) = (y(chance), if line == 0 { "#222" } else { "#ddd" });
            parts.push(format!(r#"<path d="M{LEFT} {height:.1}H{RIGHT}" stroke="{stroke}"/>"#));
            parts.push(text(
                LEFT - 8.0,
                height + 4.0,
                END,
                &format!("{}%", (chance * 1e5).round() / 1e3),
            ));
        }
        parts.extend(self.axis.draw(LEFT, BOTTOM));

        let (width, bars) =
            ((slot * 0.84).min(90.0), self.bars.as_ref().map_or(&[][..], |bars| &bars.chances));
        // Lines would run through the values.
        let values = values(bars, slot).filter(|_| self.lines.is_empty());
        for (index, (&chance, span)) in bars.iter().zip(&self.axis.spans).enumerate() {
            let (left, top) = (x(index) - width / 2.0, y(chance));
            let tip = xml(&format!("{span}: {}", percent(chance)));
            parts.push(format!(
                r#"<rect x="{left:.1}" y="{top:.1}" width="{width:.1}" height="{:.1}" fill="{BAR_COLOUR}"><title>{tip}</title></rect>"#,
                BOTTOM - top
            ));
            parts.extend(values.as_ref().map(|values| {
                text(x(index), top - 4.0, &format!(r#"{MIDDLE} font-size="11""#), &values[index])
            }));
        }
        for (line, Series { chances, .. }) in self.lines.iter().enumerate() {
            let points =
                || chances.iter().enumerate().map(|(index, &chance)| (x(index), y(chance)));
            let path = joined(points().map(|(x, y)| format!("{x:.1},{y:.1}")), " ");
            parts.push(format!(r#"<polyline points="{path}" fill="none" {}/>"#, stroke(line)));
            let dots = points().filter(|_| slot >= 20.0);
            parts.extend(dots.map(|(x, y)| {
                format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="3.5" fill="{}"/>"#, COLOURS[line])
            }));
        }
        if legend_rows > 0 {
            parts.extend(self.legend());
        }
        closed(&parts)
    }

    fn series(&self) -> impl Iterator<Item = &Series> {
        self.bars.iter().chain(&self.lines)
    }

    fn legend(&self) -> impl Iterator<Item = String> {
        self.series().enumerate().flat_map(|(index, Series { name, .. })| {
            let x = LEFT + (index % LEGEND_COLUMNS) as f64 * (RIGHT - LEFT) / LEGEND_COLUMNS as f64;
            let y = 456.0 + 20.0 * (index / LEGEND_COLUMNS) as f64;
            let key = match index.checked_sub(self.bars.iter().len()) {
                Some(line) => format!(r#"<path d="M{x:.1} {}h24" {}/>"#, y - 4.0, stroke(line)),
                None => format!(
                    r#"<rect x="{x:.1}" y="{}" width="24" height="10" fill="{BAR_COLOUR}"/>"#,
                    y - 9.0
                ),
            };
            [key, text(x + 30.0, y, "", &shortened(name, 25))]
        })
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
