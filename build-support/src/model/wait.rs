//! A question of how long it takes a player to get something.

use std::sync::Arc;

use crate::base::chance;
use crate::base::ratio::Ratio;
use crate::diagnostic::{Fault, Remark};
use crate::dice::table::{DiceTable, nearest};
use crate::kinds::drops::{Circumstances, DropGroup, luck_changes_nothing};
use crate::kinds::pity::Curve;

/// So many variants take the memory of one row.
const VARIANTS_PER_ROW: usize = 16;

/// One key of `[waits]`.
#[derive(Clone, Debug)]
pub struct NamedWait {
    /// Its name as it was written.
    pub key: String,
    /// Its name as a constant would be spelled.
    pub name: String,
    /// Where the config names it.
    pub line: usize,
    pub(crate) offset: usize,
    /// What it asks.
    pub question: Question,
    /// A bound on the chance of being done within the question's attempts, which it then has.
    pub promise: Option<Pledge>,
}

/// What a wait's `promise` says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pledge {
    /// Of players. It is 1 only if all are meant.
    pub share: f64,
    /// Whether at most so many are done, and not at least.
    pub is_ceiling: bool,
}

/// Reads a share of players, such as `75%` or `3/4`. It is 1 only if all are meant.
pub fn parse_share(text: &str) -> Result<f64, Fault> {
    let Ratio { numerator, denominator } = chance::exact(text)?;
    let most = if numerator == denominator { 1.0 } else { 1.0 - f64::EPSILON };
    Ok(nearest(&numerator, &denominator).min(most))
}

/// A question whose names are looked up, and which is not yet solved.
#[derive(Clone, Debug)]
pub struct Question {
    /// Every attempt starts at the first, and goes on only while it succeeds. Never empty.
    pub gates: Vec<Gate>,
    /// What ends the wait.
    pub goal: Goal,
    /// The last gate's luck and level. Its memory also holds the misses of a curve that is a gate, under that gate's name.
    pub circumstances: Circumstances,
    /// The variants to count on the way.
    pub tally: Vec<usize>,
    /// The attempts for which to give the chance of being done.
    pub within: Option<u64>,
}

/// One step of an attempt.
#[derive(Clone, Debug)]
pub struct Gate {
    /// A table's label, or else the chance or the roll as it was typed.
    pub name: String,
    /// What it rolls.
    pub odds: GateOdds,
}

/// What a gate rolls.
#[derive(Clone, Debug)]
pub enum GateOdds {
    /// A chance with no memory.
    Plain(f64),
    /// A new `Prd` at so many ppm.
    Prd(u32),
    /// A new `Quota` at so many ppm.
    Quota(u32),
    /// A curve.
    Pity(Curve),
    /// The last gate only. It is never negative.
    Roll(DiceTable),
    /// The last gate only: a loot table or a drop list, as the list at this index.
    Items(Arc<DropGroup>, usize),
}

/// What the last gate must give.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// So many successes, or totals that add up to so much.
    Total(u64),
    /// So many of these variants, counted together.
    Any(Vec<usize>, u64),
    /// So many of each variant. None is here twice.
    Each(Vec<(usize, u64)>),
    /// That level or a higher one, of a list that keeps its own.
    Until(u32),
}

impl NamedWait {
    /// A fault of this wait.
    #[must_use]
    pub fn remark(&self, fault: Fault) -> Remark {
        Remark { line: self.line, offset: self.offset, fault }
    }
}

impl Question {
    /// The gate that gives the goal.
    #[must_use]
    pub fn last(&self) -> &Gate {
        &self.gates[self.gates.len() - 1]
    }

    /// The name of one of the goal's variants.
    #[must_use]
    pub fn outcome(&self, variant: usize) -> &str {
        match &self.last().odds {
            GateOdds::Items(group, _) => &group.outcomes.variants[variant].name,
            _ => "",
        }
    }

    /// The warning that its luck changes nothing, if so.
    #[must_use]
    pub fn warning(&self) -> Option<Fault> {
        let GateOdds::Items(group, index) = &self.last().odds else { return None };
        let Circumstances { luck, level, .. } = self.circumstances;
        (luck != 0 && !group.has_luck(*index, level)).then(luck_changes_nothing)
    }

    /// The rows that it holds. Those of a list are shared, so they are not among them.
    #[must_use]
    pub fn rows(&self) -> usize {
        let wanted = match &self.goal {
            Goal::Total(_) | Goal::Until(_) => 0,
            Goal::Any(variants, _) => variants.len(),
            Goal::Each(wanted) => wanted.len(),
        };
        (wanted + self.tally.len()) / VARIANTS_PER_ROW
            + self.gates.iter().map(|gate| gate.odds.rows()).sum::<usize>()
    }
}

impl GateOdds {
    pub(super) fn rows(&self) -> usize {
        match self {
            Self::Plain(_) | Self::Prd(_) | Self::Quota(_) | Self::Items(..) => 1,
            Self::Pity(curve) => curve.listed.len(),
            Self::Roll(table) => table.pmf().len(),
        }
    }
}
