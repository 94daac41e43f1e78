//! The shapes that odds take. Tables of one shape can be compared, whatever their kinds.

use clap::ValueEnum;
use prd_tables_build::__tool::{Analysis, Schedule};

pub enum Odds<'t> {
    /// The chance of each total.
    Totals(&'t Analysis),
    /// The chance of each wait.
    Waits {
        schedule: Box<dyn Schedule + 't>,
        /// The last attempt that is worth a row.
        end: u64,
        /// Attempts between which the chance is a straight line.
        corners: Vec<u64>,
    },
    /// The chance of each name, in the order that bits roll loot. A drop list may end with `NO_ITEM`.
    Outcomes(Vec<(&'t str, f64)>),
}

impl<'t> Odds<'t> {
    /// Totals and waits have none.
    pub fn outcomes(&self) -> &[(&'t str, f64)] {
        if let Self::Outcomes(outcomes) = self { outcomes } else { &[] }
    }

    /// The rolls, if all of `odds` are of totals.
    pub fn all_totals(odds: &[Self]) -> Option<Vec<&'t Analysis>> {
        odds.iter()
            .map(|odds| if let &Self::Totals(roll) = odds { Some(roll) } else { None })
            .collect()
    }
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

    /// For outcomes, which have no order.
    pub fn ensure_exactly(self) -> anyhow::Result<()> {
        anyhow::ensure!(
            self == Self::Exactly,
            "outcomes have no order to be at least or at most in\nhelp: leave out `--view`"
        );
        Ok(())
    }
}
