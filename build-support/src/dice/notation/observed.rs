//! What each condition of a roll came to while it was solved, for the warnings.

use super::{Expr, Kind, Operator};

const FAILS: u8 = 1;
const HOLDS: u8 = 2;

/// Two slots for each character: one for a test whose second operand starts there, and one for an
/// argument that does. The innermost loop of a `let` writes here, so there is no map.
#[derive(Clone, Debug, Default)]
pub(crate) struct Observed(Vec<u8>);

fn slot_of_operation(rest: &[(Operator, Expr)]) -> Option<usize> {
    rest[0].0.is_test().then(|| 2 * rest[0].1.span.start)
}

fn slot(condition: &Expr) -> usize {
    let of_operation = match &condition.kind {
        Kind::Fold(_, rest) => slot_of_operation(rest),
        _ => None,
    };
    of_operation.unwrap_or(2 * condition.span.start + 1)
}

impl Observed {
    /// Records that a run of operators can give from `low` to `high`, if it is a test.
    pub fn operation(&mut self, rest: &[(Operator, Expr)], low: i64, high: i64) {
        if let Some(slot) = slot_of_operation(rest) {
            self.record(slot, low, high);
        }
    }

    /// Likewise for a condition of `if` or `binom`.
    pub fn argument(&mut self, condition: &Expr, low: i64, high: i64) {
        self.record(slot(condition), low, high);
    }

    fn record(&mut self, slot: usize, low: i64, high: i64) {
        if self.0.len() <= slot {
            self.0.resize(slot + 1, 0);
        }
        self.0[slot] |= if low <= 0 { FAILS } else { 0 } | if high >= 1 { HOLDS } else { 0 };
    }

    /// Whether it holds, if it was reached and came out the same every time.
    pub fn constant(&self, condition: &Expr) -> Option<bool> {
        match *self.0.get(slot(condition))? {
            FAILS => Some(false),
            HOLDS => Some(true),
            _ => None,
        }
    }
}
