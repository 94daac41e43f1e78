//! What `show` adds for a list that remembers the player.

use anyhow::Result;
use prd_tables_build::__tool::Table;

use crate::render::joined;
use crate::view::levels::LevelRange;
use crate::view::memory::{Clause, Depth, Sharing, Step, clauses, steps};
use crate::view::outcomes::Outcome;
use crate::view::{Facts, Viewer};

const STEPS: &str = "These are each level's rows, with no luck.";

#[derive(Default)]
pub struct Workings<'t> {
    pub tiers: Vec<Outcome<'t>>,
    pub steps: Vec<Step<'t>>,
    pub clauses: Vec<Clause<'t>>,
}

impl<'t> Workings<'t> {
    /// Any other table has none.
    pub fn of(facts: &Facts<'t>, viewer: &mut Viewer<'t>, sharing: &Sharing<'t>) -> Result<Self> {
        let outcomes = facts.odds.outcomes().filter(|outcomes| outcomes.remembers);
        let (Some(Table::Drops(list)), Some(outcomes)) = (facts.table, outcomes) else {
            return Ok(Self::default());
        };
        let level = outcomes.circumstances.level;
        Ok(Self {
            tiers: viewer.tiers(list, level)?,
            steps: steps(&list.group, list.index),
            clauses: clauses(list, LevelRange::only(level), Depth::Nested, sharing),
        })
    }

    /// The steps and the clauses.
    pub fn text(&self) -> String {
        let clauses = joined(self.clauses.iter().map(Clause::text), "\n");
        if self.steps.is_empty() {
            return clauses;
        }
        format!("{}\n{STEPS}\n\n{clauses}", Step::columns(&self.steps).to_grid().to_text())
    }
}
