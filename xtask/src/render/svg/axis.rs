//! The numbers along the foot of a chart.

use std::fmt;

use super::canvas::{MIDDLE, RIGHT, text};
use crate::render::numbers::round_step;

/// The totals or attempts from `first` to `last`, both included.
#[derive(Clone, Copy)]
pub struct Span {
    pub first: i64,
    pub last: i64,
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { first, last } = self;
        if first == last { write!(f, "{first}") } else { write!(f, "{first} to {last}") }
    }
}

/// A slot of the same width for each span. They rise.
pub struct Axis {
    pub label: String,
    pub spans: Vec<Span>,
}

impl Axis {
    pub(super) fn draw(&self, left: f64, bottom: f64) -> Vec<String> {
        let slot = (RIGHT - left) / self.spans.len().max(1) as f64;
        let ends = self.spans.iter().flat_map(|span| [span.first, span.last]);
        let widest = ends.map(|end| end.to_string().len()).max().unwrap_or(1);
        let room = (widest as f64 * 8.0 + 18.0) / slot;
        let ticks = match self.spans.first() {
            None => Vec::new(),
            Some(span) if span.first == span.last => self.single_ticks(room),
            Some(_) => self.grouped_ticks(room),
        };
        let draw = |(position, number): (f64, i64)| {
            let x = left + position * slot;
            [
                format!(r##"<path d="M{x:.1} {bottom}v4" stroke="#222"/>"##),
                text(x, bottom + 18.0, MIDDLE, &number.to_string()),
            ]
        };
        let style = format!(r#"{MIDDLE} font-size="13""#);
        let label = text((left + RIGHT) / 2.0, bottom + 44.0, &style, &self.label);
        ticks.into_iter().flat_map(draw).chain([label]).collect()
    }

    /// Each tick's position in slots, and its number. They are `room` slots apart or more.
    fn single_ticks(&self, room: f64) -> Vec<(f64, i64)> {
        let (spans, every) = (&self.spans, round_step(room));
        let gap = spans.get(1).map_or(1, |second| second.first - spans[0].first);
        let beat = gap.saturating_mul(every).max(1);
        let round = spans.iter().position(|span| span.first % beat == 0).unwrap_or(0);
        let ticks = spans.iter().enumerate().skip(round % every as usize).step_by(every as usize);
        ticks.map(|(index, span)| (index as f64 + 0.5, span.first)).collect()
    }

    /// A group may start anywhere, so these are round numbers, each where it falls in its slot.
    fn grouped_ticks(&self, room: f64) -> Vec<(f64, i64)> {
        let length = |span: &Span| (span.last - span.first) as f64 + 1.0;
        let (start, end) = (self.spans[0], self.spans[self.spans.len() - 1]);
        let step = round_step(room * length(&start));
        let position = |number: i64| {
            let index = self.spans.partition_point(|span| span.last < number);
            let span = &self.spans[index];
            index as f64 + ((number - span.first) as f64 + 0.5) / length(span)
        };
        let numbers = (start.first.div_euclid(step)..=end.last.div_euclid(step))
            .map(|multiple| multiple * step)
            .filter(|&number| number >= start.first);
        let mut ticks: Vec<(f64, i64)> = numbers.map(|number| (position(number), number)).collect();
        // An attempt with a slot to itself is a guarantee, which is worth its number.
        if end.first == end.last {
            ticks.retain(|&(tick, _)| tick + room <= position(end.last));
            ticks.push((position(end.last), end.last));
        }
        ticks
    }
}
