//! A bar chart, laid out in percentages so that it stretches to any width and its text does not.

use super::words::{percent, range, whole};
use crate::render::numbers::round_step;
use crate::render::svg::Span;

pub struct Chart {
    pub caption: String,
    /// Of each bar.
    pub width: String,
    pub bars: Vec<Bar>,
    /// Each gridline's height, and each tick's place, with their text.
    pub levels: Vec<(String, String)>,
    pub ticks: Vec<(String, String)>,
}

pub struct Bar {
    pub x: String,
    pub y: String,
    pub height: String,
    pub tip: String,
}

impl Chart {
    /// Each bar is the chance of a total in its span.
    pub fn of_totals(caption: &str, bars: &[(Span, f64)]) -> Option<Self> {
        Self::new(caption, bars, |span| range(span.first, span.last))
    }

    /// Each bar is the chance by the last attempt of its span.
    pub fn of_attempts(caption: &str, bars: &[(Span, f64)]) -> Option<Self> {
        Self::new(caption, bars, |span| format!("Within {}", whole(span.last)))
    }

    /// The spans are evenly spaced. `None` if there are too few to have a shape.
    fn new(caption: &str, bars: &[(Span, f64)], name: fn(Span) -> String) -> Option<Self> {
        let (first, second, last) = (bars.first()?.0, bars.get(1)?.0, bars.last()?.0);
        let tallest = bars.iter().fold(0.0, |tallest, bar| bar.1.max(tallest));
        // In ppm.
        let step = round_step(tallest * 1e6 / 5.0 - 1e-6) as f64;
        let steps = (tallest * 1e6 / step - 1e-9).ceil().max(1.0);
        let (top, pitch) = (steps * step / 1e6, 1.0 / bars.len() as f64);
        let level = |level: u32| {
            (share(1.0 - f64::from(level) / steps), percent(f64::from(level) * step / 1e6))
        };
        let bar = |(index, &(span, chance)): (usize, &(Span, f64))| Bar {
            x: share((index as f64 + 0.1) * pitch),
            y: share(1.0 - chance / top),
            height: share(chance / top),
            tip: format!("{}: {}", name(span), percent(chance)),
        };
        let (centre, spacing) =
            (f64::midpoint(first.first as f64, first.last as f64), second.first - first.first);
        let tick =
            |at: i128| (share(((at as f64 - centre) / spacing as f64 + 0.5) * pitch), whole(at));
        Some(Self {
            caption: caption.to_owned(),
            width: share(0.8 * pitch),
            bars: bars.iter().enumerate().map(bar).collect(),
            levels: (0..=steps as u32).map(level).collect(),
            ticks: ticks(first.first, last.last).into_iter().map(tick).collect(),
        })
    }
}

/// Round numbers, few enough for a phone.
fn ticks(low: i64, high: i64) -> Vec<i128> {
    let longest = whole(low).chars().count().max(whole(high).chars().count());
    let length = high as f64 - low as f64 + 1.0;
    let step = i128::from(round_step(length / (30 / (longest + 2)).max(1) as f64));
    let multiples = (i128::from(low).div_euclid(step)..).map(|multiple| multiple * step);
    let mut ticks: Vec<i128> =
        multiples.skip_while(|&at| at < low.into()).take_while(|&at| at <= high.into()).collect();
    if ticks.is_empty() {
        ticks.push((i128::from(low) + i128::from(high)) / 2);
    }
    ticks
}

fn share(share: f64) -> String {
    format!("{:.2}%", 100.0 * share.clamp(0.0, 1.0))
}
