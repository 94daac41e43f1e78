//! The part of the syntax tree that is a dice term.

use super::{End, Expr, Span};

#[derive(Clone, Debug)]
pub(crate) struct Term {
    pub count: Count,
    pub faces: Faces,
    pub reroll: Option<Reroll>,
    pub explode: Option<Explode>,
    /// The floor and the ceiling of each die.
    pub clamp: Option<Condition>,
    /// Present only when the count is fixed and some dice are dropped, all from one end.
    pub keep: Option<(End, u32)>,
    pub successes: Option<Successes>,
    pub spans: Spans,
}

/// Where the parts of a term were typed, for doubts. They are empty for one that was not typed.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spans {
    pub all: Span,
    /// From the `d` to the end of the faces.
    pub die: Span,
    /// The sign of an explosion, without its condition.
    pub explode: Option<Span>,
    /// A keep, even one that drops nothing.
    pub keep: Option<Span>,
    /// `cs` and any `f`.
    pub successes: Option<Span>,
}

impl Spans {
    /// Empty if no count was typed.
    pub fn count(self) -> Span {
        Span { end: self.die.start, ..self.all }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Count {
    Fixed(u32),
    Rolled(Expr),
}

/// Ranges of faces, each with the weight of every face in it. There is one at least, none has a
/// weight of 0, and they may overlap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Faces(pub Vec<(Condition, u64)>);

impl Faces {
    pub fn range(low: i64, high: i64) -> Self {
        Self(vec![(Condition { low, high }, 1)])
    }

    /// With repeats, and ignoring weights.
    pub fn len(&self) -> u64 {
        self.0.iter().map(|(range, _)| range.high.abs_diff(range.low) + 1).sum()
    }

    pub fn top(&self) -> i64 {
        self.0.iter().fold(i64::MIN, |top, (range, _)| top.max(range.high))
    }

    pub fn weight(&self) -> u64 {
        self.weight_meeting(Condition::ANY)
    }

    pub fn weight_meeting(&self, condition: Condition) -> u64 {
        self.0.iter().fold(0, |sum: u64, (range, weight)| {
            let faces = (condition.high.min(range.high) - condition.low.max(range.low) + 1).max(0);
            sum.saturating_add(weight.saturating_mul(faces as u64))
        })
    }
}

/// The values from `low` to `high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Condition {
    pub low: i64,
    pub high: i64,
}

impl Condition {
    /// Beyond any value, yet safe to subtract.
    pub const INFINITY: i64 = 1 << 62;
    pub const ANY: Self = Self { low: -Self::INFINITY, high: Self::INFINITY };

    pub fn equal(value: i64) -> Self {
        Self { low: value, high: value }
    }

    pub fn holds(self, value: i64) -> bool {
        self.low <= value && value <= self.high
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reroll {
    pub on: Condition,
    pub until_clear: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Explode {
    pub on: Condition,
    pub style: Explosion,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Explosion {
    ExtraDice,
    Compound,
    Penetrate,
    Once,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Successes {
    pub success: Condition,
    pub failure: Option<Condition>,
}

impl Successes {
    pub fn score(self, value: i64) -> i64 {
        let fails = self.failure.is_some_and(|failure| failure.holds(value));
        i64::from(self.success.holds(value)) - i64::from(fails)
    }
}

impl Term {
    pub fn plain(count: u32, faces: Faces) -> Self {
        Self {
            count: Count::Fixed(count),
            faces,
            reroll: None,
            explode: None,
            clamp: None,
            keep: None,
            successes: None,
            spans: Spans::default(),
        }
    }

    /// Like `2x6`.
    pub fn exploding(count: u32, sides: i64) -> Self {
        let explode = Explode { on: Condition::equal(sides), style: Explosion::Compound };
        Self { explode: Some(explode), ..Self::plain(count, Faces::range(1, sides)) }
    }

    pub fn is_one_die(&self) -> bool {
        matches!(self.count, Count::Fixed(1))
    }

    /// Whether it is one die with no modifier that does anything.
    pub fn is_one_plain_die(&self) -> bool {
        let modifiers = (self.reroll, self.explode, self.clamp, self.successes);
        self.is_one_die() && modifiers == (None, None, None, None)
    }

    /// Whether an explosion's faces are dice of their own, which `cs` then sees one by one.
    pub fn adds_dice(&self) -> bool {
        self.explode.is_some_and(|explode| explode.style != Explosion::Compound)
    }

    pub fn explodes_without_limit(&self) -> bool {
        self.explode.is_some_and(|explode| explode.style != Explosion::Once)
    }

    /// The weight of the faces that are not rerolled, or 1 if there is no reroll or no such face.
    pub fn clear_weight(&self) -> u64 {
        let clear = |reroll: Reroll| self.faces.weight() - self.faces.weight_meeting(reroll.on);
        self.reroll.map_or(1, clear).max(1)
    }
}
