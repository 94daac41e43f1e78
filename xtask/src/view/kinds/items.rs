//! What gives items: loot and drop lists.

use prd_tables_build::__tool::{Circumstances, DropList, DropOdds, ItemOdds, LootTable, Overall};

use crate::render::Value;
use crate::render::numbers::{always_percent, both_ways, capped};
use crate::view::facts::{Facts, Odds};
use crate::view::outcomes::{Outcome, Outcomes, RUNS_OUT, under};

const LEGEND: &str = "A chance is of at least one. A count is in a roll that gives any, and a mean is over all rolls.";
const OVERALL: &str = "Those are for the next roll. \"Overall\" is how often a roll gives it in the long run, or how many.";

pub fn loot(table: &LootTable) -> Facts<'_> {
    let is_certain = table.indexes.pmf().iter().filter(|&&chance| chance > 0.0).count() == 1;
    let outcome = |(name, chance): (_, f64)| {
        let chance = capped(chance, is_certain && chance > 0.0);
        Outcome { name, chance, mean: chance, min: 1, max: 1, overall: None }
    };
    let each = table.named_chances().map(outcome).collect();
    let odds = Odds::Outcomes(Outcomes {
        each,
        nothing: None,
        circumstances: Circumstances::default(),
        remembers: false,
    });
    let mut facts = Facts::new("loot", "Loot", odds);
    facts.about = format!("a table of {}", table.group.name);
    facts.state("enum", "enum", Value::Written(table.group.name.clone()));
    facts.list("", "outcomes", Value::data(table.variants.len()));
    facts.digest(table.indexes.digest());
    facts
}

/// Those of `odds`, whose variants `name` names.
pub fn outcomes<'t>(odds: &DropOdds, name: impl Fn(usize) -> &'t str) -> Vec<Outcome<'t>> {
    let outcome = |(index, &ItemOdds { variant, chance, mean, min, max, .. }): (usize, _)| {
        let overall = odds.overall.as_ref().map(|all| match all[index] {
            // What every roll gives must not be rounded short of certain.
            it if it.is_single && chance == 1.0 && it.mean > 1.0 - 1e-12 => {
                Overall { mean: 1.0, ..it }
            }
            it => it,
        });
        Outcome { name: name(variant), chance, mean, min, max, overall }
    };
    odds.outcomes.iter().enumerate().map(outcome).collect()
}

pub fn drops<'t>(list: &'t DropList, odds: &DropOdds, circumstances: Circumstances) -> Facts<'t> {
    let (group, luck, remembers) =
        (&list.group.outcomes, circumstances.luck, odds.overall.is_some());
    let each = outcomes(odds, |variant| &group.variants[variant].name);
    let nothing = capped(odds.nothing, each.iter().all(|it| it.chance == 0.0));
    let mut notes = vec![match nothing {
        1.0 if remembers => "The next roll gives no item.".into(),
        1.0 => "No roll gives an item.".into(),
        0.0 if remembers => "The next roll is sure to give an item.".into(),
        0.0 => "Every roll gives an item.".into(),
        _ => format!("The chance of no item at all is {}.", both_ways(nothing)),
    }];
    if !each.is_empty() {
        notes.push(LEGEND.into());
        notes.extend(remembers.then(|| OVERALL.into()));
    }
    if each.iter().any(Outcome::runs_out) {
        notes.push(format!(
            "What {RUNS_OUT} gets spent or is left behind, so it has no overall rate."
        ));
    }
    let kind = if remembers { " that remembers the player" } else { "" };
    let about = format!("a drop list of {}{kind}{}", group.name, under(&circumstances));
    let (level, memory) = (circumstances.level, serde_json::json!(circumstances.memory));
    let outcomes = Outcomes { each, nothing: Some(nothing), circumstances, remembers };
    let mut facts =
        Facts { about, notes, ..Facts::new("drops", "Drop lists", Odds::Outcomes(outcomes)) };
    if list.is_by_level() {
        facts.data("level", level);
    }
    if remembers {
        facts.data("memory", memory);
    }
    facts.state("enum", "enum", Value::Written(group.name.clone()));
    facts.list("", "rows", Value::data(list.rows.len()));
    facts.list("", "outcomes", Value::data(odds.outcomes.len()));
    facts.list("nothing", "no item", Value::Chance(nothing, always_percent));
    facts.digest(list.list().digest);
    facts.data("luck", luck);
    facts
}
