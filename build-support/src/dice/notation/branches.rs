//! What became of each condition of an `if` while the roll was solved. It shows a branch that an
//! earlier one hides.

use super::{Expr, Kind};

/// What one condition came to, over all cases.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Fate {
    pub is_taken: bool,
    /// Bit n is set if it held in a case that took the branch n + 1 places before it.
    pub holds_under: u64,
    /// Likewise if it failed in such a case.
    pub fails_under: u64,
}

impl Fate {
    /// A bit for each earlier branch that takes both cases that meet this condition and others.
    pub fn narrower_than(self) -> u64 {
        self.holds_under & self.fails_under
    }
}

/// By the character at which each condition starts. The innermost loop of a `let` writes here, so
/// there is no map.
#[derive(Default)]
pub(crate) struct Observed(Vec<Fate>);

impl Observed {
    pub fn of(&mut self, condition: &Expr) -> &mut Fate {
        let slot = condition.span.start;
        if self.0.len() <= slot {
            self.0.resize(slot + 1, Fate::default());
        }
        &mut self.0[slot]
    }

    pub fn into_branches(mut self, root: &Expr) -> Branches {
        Branches(conditions(root).map(|condition| *self.of(condition)).collect())
    }
}

/// In the order of the syntax tree, which is the same at every level of a roll by level.
#[derive(Clone, Debug, Default)]
pub(crate) struct Branches(Vec<Fate>);

impl Branches {
    /// Adds the cases of another level.
    pub fn merge(&mut self, other: &Self) {
        self.0.resize(other.0.len(), Fate::default());
        for (fate, other) in self.0.iter_mut().zip(&other.0) {
            fate.is_taken |= other.is_taken;
            fate.holds_under |= other.holds_under;
            fate.fails_under |= other.fails_under;
        }
    }

    /// The conditions that can hold, but only when an earlier one does.
    pub fn hidden<'e>(&self, root: &'e Expr) -> impl Iterator<Item = (&'e Expr, Fate)> {
        let fates = conditions(root).zip(self.0.iter().copied());
        fates.filter(|(_, fate)| !fate.is_taken && fate.holds_under != 0)
    }
}

fn conditions(root: &Expr) -> impl Iterator<Item = &Expr> {
    let arms = root.descendants().flat_map(|expr| match &expr.kind {
        Kind::If(arms, _) => &arms[..],
        _ => &[],
    });
    arms.map(|(condition, _)| condition)
}
