//! All that there is to say of a table.

use anyhow::Result;
use prd_tables_build::__tool::{Analysis, Table};
use serde_json::Value as Json;

use super::outcomes::Outcomes;
use super::totals;
use super::waits::Waits;
use crate::render::numbers::percent;
use crate::render::{Columns, Value};

pub struct Facts<'t> {
    /// Where a config has this kind, such as `prd`.
    pub section: &'static str,
    /// What the report calls this kind.
    pub heading: &'static str,
    /// `None` for a typed chance that no table can hold.
    pub table: Option<&'t Table>,
    /// What `show` calls it, if not by its name.
    pub title: Option<String>,
    /// What `show` says after the title, and then under the odds.
    pub about: String,
    pub notes: Vec<String>,
    pub figures: Vec<Figure>,
    pub odds: Odds<'t>,
}

/// Tables of one shape can be compared, whatever their kinds.
pub enum Odds<'t> {
    Totals(&'t Analysis),
    Waits(Waits<'t>),
    Outcomes(Outcomes<'t>),
}

impl<'t> Odds<'t> {
    pub fn totals(&self) -> Option<&'t Analysis> {
        if let &Self::Totals(roll) = self { Some(roll) } else { None }
    }

    pub fn waits(&self) -> Option<&Waits<'t>> {
        if let Self::Waits(waits) = self { Some(waits) } else { None }
    }

    pub fn outcomes(&self) -> Option<&Outcomes<'t>> {
        if let Self::Outcomes(outcomes) = self { Some(outcomes) } else { None }
    }
}

pub struct Figure {
    /// In JSON, or empty.
    pub key: &'static str,
    /// In the report's summary, or empty.
    pub name: &'static str,
    pub value: Value,
    /// Whether `diff` states it too.
    pub is_compared: bool,
}

impl<'t> Facts<'t> {
    pub(super) fn new(section: &'static str, heading: &'static str, odds: Odds<'t>) -> Self {
        let (about, notes, figures) = Default::default();
        Self { section, heading, table: None, title: None, about, notes, figures, odds }
    }

    /// A figure for the report and `diff`, and for JSON if it has a key.
    pub(super) fn state(&mut self, key: &'static str, name: &'static str, value: Value) {
        self.figures.push(Figure { key, name, value, is_compared: true });
    }

    /// One that `diff` leaves out, since it would only repeat the others.
    pub(super) fn list(&mut self, key: &'static str, name: &'static str, value: Value) {
        self.figures.push(Figure { key, name, value, is_compared: false });
    }

    /// One for JSON alone.
    pub(super) fn data(&mut self, key: &'static str, json: impl Into<Json>) {
        self.list(key, "", Value::data(json));
    }

    pub(super) fn digest(&mut self, digest: u64) {
        self.list("", "digest", Value::Written(format!("{digest:#018x}")));
        // It would overflow a JavaScript number.
        self.data("digest", digest.to_string());
    }

    /// A row for each total, wait or outcome. Programs get more rows than people do.
    pub fn columns(&self, for_programs: bool, exact: bool) -> Result<Columns> {
        let mut columns = match &self.odds {
            Odds::Waits(waits) => return Ok(waits.columns(for_programs, exact)),
            Odds::Totals(roll) if for_programs || exact => {
                totals::columns(&totals::each(&roll.table), percent)
            }
            Odds::Totals(roll) => totals::columns(&totals::folded(&roll.table), percent),
            // The text has a sentence on no item.
            Odds::Outcomes(odds) if for_programs => odds.columns(&odds.with_nothing()),
            Odds::Outcomes(odds) => odds.columns(&odds.each),
        };
        if exact {
            columns.add("exact", "exactly", &self.fractions()?, |it| Value::Words(it.clone()));
        }
        Ok(columns)
    }

    /// The chance of each total or outcome, in lowest terms. Waits and drop lists have none.
    pub fn fractions(&self) -> Result<Vec<String>> {
        let too_long = "these fractions are past the work limit\nhelp: leave out `--exact`";
        match self.table {
            Some(Table::Dice(roll)) => Ok(Analysis::with_fractions(&roll.roll)?.1),
            Some(Table::Loot(loot)) => loot.fractions().ok_or_else(|| anyhow::anyhow!(too_long)),
            _ => Ok(Vec::new()),
        }
    }
}
