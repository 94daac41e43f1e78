//! What gives items: loot and drop lists.

use prd_tables_build::__tool::{Circumstances, DropList, DropOdds, ItemOdds, LootTable};

use crate::render::Value;
use crate::render::numbers::{always_percent, both_ways, capped};
use crate::view::facts::{Facts, Odds};
use crate::view::outcomes::{Outcome, Outcomes, at_luck};

const LEGEND: &str = "A chance is of at least one. A count is in a roll that gives any, and a mean is over all rolls.";

pub fn loot(table: &LootTable) -> Facts<'_> {
    let is_certain = table.indexes.pmf().iter().filter(|&&chance| chance > 0.0).count() == 1;
    let outcome = |(name, chance): (_, f64)| {
        let chance = capped(chance, is_certain && chance > 0.0);
        Outcome { name, chance, mean: chance, min: 1, max: 1 }
    };
    let each = table.named_chances().map(outcome).collect();
    let odds = Odds::Outcomes(Outcomes { each, nothing: None, luck: 0 });
    let mut facts = Facts::new("loot", "Loot", odds);
    facts.about = format!("a table of {}", table.group.name);
    facts.state("enum", "enum", Value::Written(table.group.name.clone()));
    facts.list("", "outcomes", Value::data(table.variants.len()));
    facts.digest(table.indexes.digest());
    facts
}

pub fn drops<'t>(list: &'t DropList, odds: &DropOdds, circumstances: &Circumstances) -> Facts<'t> {
    let (group, luck) = (&list.group.outcomes, circumstances.luck);
    let outcome = |&ItemOdds { variant, chance, mean, min, max, .. }: &ItemOdds| Outcome {
        name: &group.variants[variant].name,
        chance,
        mean,
        min,
        max,
    };
    let nothing = capped(odds.nothing, odds.outcomes.is_empty());
    let each = odds.outcomes.iter().map(outcome).collect();
    let outcomes = Outcomes { each, nothing: Some(nothing), luck };
    let mut facts = Facts::new("drops", "Drop lists", Odds::Outcomes(outcomes));
    facts.about = format!("a drop list of {}{}", group.name, at_luck(luck));
    facts.notes = match nothing {
        1.0 => vec!["No roll gives an item.".into()],
        0.0 => vec!["Every roll gives an item.".into(), LEGEND.into()],
        _ => {
            vec![format!("The chance of no item at all is {}.", both_ways(nothing)), LEGEND.into()]
        }
    };
    facts.state("enum", "enum", Value::Written(group.name.clone()));
    facts.list("", "rows", Value::data(list.rows.len()));
    facts.list("", "outcomes", Value::data(odds.outcomes.len()));
    facts.list("nothing", "no item", Value::Chance(nothing, always_percent));
    facts.digest(list.list().digest);
    facts.data("luck", luck);
    facts
}
