//! Lists as they were written, with their names looked up.

use super::list::Count;
use crate::base::ratio::Ratio;
use crate::diagnostic::Located;
use crate::kinds::loot::Shares;

/// A list whose rows are each valid.
pub struct ListDraft {
    /// Where it starts.
    pub offset: usize,
    /// The rows that drop on their own, each with its chance.
    pub own: Vec<(RowDraft, Ratio)>,
    /// The weighted rows and their shares, if there are any.
    pub weighted: Option<(Vec<RowDraft>, Shares)>,
}

/// One row, but for its chance.
#[derive(Clone, Copy)]
pub struct RowDraft {
    /// Where it starts.
    pub offset: usize,
    /// Its `item`.
    pub source: Option<Source>,
    /// Its `count`.
    pub count: Count,
    /// Its `lucky`.
    pub is_lucky: bool,
    /// Its `distinct`.
    pub is_distinct: bool,
}

/// What an `item` names, as an index into those of its kind in the group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// A variant.
    Outcome(usize),
    /// A loot table.
    Loot(usize),
    /// A drop list.
    List(usize),
}

impl RowDraft {
    /// The list that it rolls, if any.
    #[must_use]
    pub fn nested(&self) -> Option<Located<usize>> {
        let Some(Source::List(value)) = self.source else { return None };
        Some(Located { offset: self.offset, value })
    }
}
