//! The odds of each outcome, for loot and drop lists, with every nested table expanded.

use prd_tables_build::__tool::{Circumstances, Overall};

use crate::render::numbers::{always_percent, decimal, mean, one_in, range};
use crate::render::{Columns, Style, Text, Value, listed};

/// Stands among the outcomes for a roll with no item at all. No outcome's name is empty.
pub const NO_ITEM: &str = "";

/// Stands for the overall rate of what every player stops getting.
pub const RUNS_OUT: &str = "runs out";

/// An outcome, or [`NO_ITEM`], for people.
pub fn label(outcome: &str) -> Text {
    if outcome == NO_ITEM { "(no item)".into() } else { Text::written(outcome) }
}

pub struct Outcomes<'t> {
    /// Loot's are in the order that bits roll them. A list has only those that can ever drop.
    pub each: Vec<Outcome<'t>>,
    /// The chance of no item. It is `None` for loot, where a roll gives exactly one.
    pub nothing: Option<f64>,
    pub circumstances: Circumstances,
    /// Whether it is a list that remembers the player, so that each outcome has an overall figure.
    pub remembers: bool,
}

#[derive(Clone, Copy)]
pub struct Outcome<'t> {
    pub name: &'t str,
    /// Of at least one.
    pub chance: f64,
    /// Over all rolls.
    pub mean: f64,
    /// In a roll that gives any.
    pub min: u64,
    pub max: u64,
    /// The figures above are those of the next roll.
    pub overall: Option<Overall>,
}

impl Outcome<'_> {
    pub fn nothing(chance: f64) -> Self {
        Self { name: NO_ITEM, chance, mean: 0.0, min: 0, max: 0, overall: None }
    }

    pub fn count(&self) -> String {
        if self.max == 0 { String::new() } else { range(self.min, self.max) }
    }

    /// Such as "1 in 50".
    pub fn odds(&self) -> String {
        if self.chance == 0.0 && self.overall.is_some() {
            "not now".to_owned()
        } else {
            one_in(self.chance)
        }
    }

    /// Whether every player stops getting it.
    pub fn runs_out(&self) -> bool {
        self.overall.is_some_and(|overall| overall.mean == 0.0)
    }

    /// Its overall figure, if it has one, with a chance in this style.
    pub fn overall_words(&self, style: Style) -> String {
        self.overall.map_or(String::new(), |overall| overall_words(overall, style))
    }
}

impl<'t> Outcomes<'t> {
    pub fn is_list(&self) -> bool {
        self.nothing.is_some()
    }

    /// Each outcome, and then no item if that can happen.
    pub fn with_nothing(&self) -> Vec<Outcome<'t>> {
        let nothing = self.nothing.filter(|&chance| chance > 0.0).map(Outcome::nothing);
        self.each.iter().copied().chain(nothing).collect()
    }

    /// The same columns, for the tables that the list rolls directly.
    pub fn tier_columns(&self, tiers: &[Outcome<'_>]) -> Columns {
        self.columns(tiers).renamed("outcome", "table", "rolls")
    }

    /// What the text, the report, CSV and JSON say of each of `rows`.
    pub fn columns(&self, rows: &[Outcome<'_>]) -> Columns {
        let mut columns = Columns::with_bars(rows, |it| it.chance);
        columns.add("outcome", "outcome", rows, |it| Value::Written(it.name.to_owned()));
        columns.add("chance", "chance", rows, |it| Value::Chance(it.chance, always_percent));
        columns.add("", "odds", rows, |it| Value::Words(it.odds()));
        columns.add("one_in", "", rows, |it| Value::Number(1.0 / it.chance, decimal));
        if self.is_list() {
            columns.add("", "count", rows, |it| Value::Words(it.count()));
            columns.add("mean", "mean", rows, |it| Value::Number(it.mean, mean));
            columns.add("min", "", rows, |it| Value::data(it.min));
            columns.add("max", "", rows, |it| Value::data(it.max));
        }
        if self.remembers {
            let overall = |it: &Outcome<'_>| it.overall.map(|overall| overall.mean);
            columns.add("", "overall", rows, |it| Value::Words(it.overall_words(always_percent)));
            columns.add("overall_mean", "", rows, |it| Value::data(overall(it)));
        }
        columns
    }
}

/// A chance where a roll gives at most one, and otherwise a mean.
pub fn overall_words(overall: Overall, style: Style) -> String {
    match overall {
        Overall { mean: 0.0, .. } => RUNS_OUT.to_owned(),
        Overall { mean, is_single: true } => style(mean),
        Overall { mean: count, .. } => format!("{} per roll", mean(count)),
    }
}

/// Such as ", at luck 150, starting from FIVE_STAR = 35", or nothing.
pub fn under(Circumstances { luck, memory, .. }: &Circumstances) -> Text {
    let text = if *luck == 0 { Text::default() } else { format!(", at luck {luck}").into() };
    let counters = memory.iter().filter(|&(_, &value)| value > 0);
    match counters
        .map(|(name, value)| Text::written(name) + format!(" = {value}"))
        .collect::<Vec<_>>()
    {
        counters if counters.is_empty() => text,
        counters => text + ", starting from " + listed(counters.into_iter(), " and "),
    }
}
