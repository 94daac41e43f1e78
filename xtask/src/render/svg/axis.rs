//! The numbers along the foot of a chart.

use clap::ValueEnum;

use super::canvas::{Frame, MIDDLE};
use crate::render::numbers::{round_step, whole};

/// The totals or attempts from `first` to `last`, both included.
#[derive(Clone, Copy)]
pub struct Span {
    pub first: i64,
    pub last: i64,
}

/// Which chance of a total or a wait is meant.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Bound {
    Exactly,
    AtLeast,
    AtMost,
}

impl Bound {
    pub fn words(self) -> &'static str {
        match self {
            Self::Exactly => "exactly",
            Self::AtLeast => "at least",
            Self::AtMost => "at most",
        }
    }

    /// The numbers of a span that its chance is about.
    pub fn label(self, Span { first, last }: Span) -> String {
        match self {
            Self::Exactly if first < last => format!("{first} to {last}"),
            Self::Exactly | Self::AtLeast => first.to_string(),
            Self::AtMost => last.to_string(),
        }
    }
}

/// A slot of the same width for each span. They rise, and are evenly spaced.
pub struct Axis {
    pub label: String,
    pub bound: Bound,
    pub spans: Vec<Span>,
}

impl Axis {
    /// Round numbers, as many as there is room for.
    pub(super) fn ticks(&self, frame: &Frame) -> Vec<String> {
        let (spans, slots) = (&self.spans, self.spans.len() as f64);
        let (start, end) = (spans[0], spans[spans.len() - 1]);
        let widest = [start.first, end.last].map(|end| whole(end).chars().count());
        // In slots.
        let room = (widest[0].max(widest[1]) as f64 * 8.0 + 18.0) * slots / frame.room;
        let ticks = if start.first == start.last {
            self.single_ticks(room)
        } else {
            self.grouped_ticks(room)
        };
        let draw = |(position, number): (f64, i64)| {
            frame.text([position / slots, 1.0], [0, 18], MIDDLE, &whole(number))
        };
        ticks.into_iter().map(draw).collect()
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

    /// A group may start anywhere, so each of these is where it falls in its slot.
    fn grouped_ticks(&self, room: f64) -> Vec<(f64, i64)> {
        let (first, last) = (self.spans[0].first, self.spans[self.spans.len() - 1].last);
        let length = (self.spans[0].last - first) as f64 + 1.0;
        let step = round_step(room * length);
        let numbers = (first.div_euclid(step)..=last.div_euclid(step)).map(|times| times * step);
        let tick = |number: i64| (((number - first) as f64 + 0.5) / length, number);
        numbers.filter(|&number| number >= first).map(tick).collect()
    }
}
