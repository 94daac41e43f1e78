//! A roll of dice.

use prd_tables_build::__tool::{Analysis, PERCENTILES};

use crate::render::numbers::{brief, decimal};
use crate::render::{Value, joined};
use crate::view::facts::{Facts, Odds};

const PERCENTILES_HEADING: &str = "percentiles (5/25/50/75/95)";
const _: () = assert!(matches!(PERCENTILES, [5, 25, 50, 75, 95]));

pub fn roll(roll: &Analysis) -> Facts<'_> {
    let Analysis { table, mode, condition, percentiles: [_, lower, median, upper, _], .. } = roll;
    let (sd, range) = (table.variance().sqrt(), format!("{} to {}", table.min(), table.max()));
    let percentiles = joined(roll.percentiles, "/");
    let mut facts = Facts::new("dice", "Dice", Odds::Totals(roll));
    (facts.title, facts.about) =
        (Some(roll.roll.clone()), condition.map(brief).unwrap_or_default());
    let shape = roll.skew_and_kurtosis.map_or(String::new(), |(skew, kurtosis)| {
        format!(", skew {}, excess kurtosis {}", decimal(skew), decimal(kurtosis))
    });
    let beyond = match table.tail() {
        0.0 => "nothing".to_owned(),
        tail => format!("a chance of {}", brief(tail)),
    };
    let [mean, spread, variance] = [table.mean(), sd, table.variance()].map(decimal);
    facts.notes = vec![
        format!("mean {mean}, sd {spread}, variance {variance}{shape}"),
        format!("median {median}, mode {mode}, {PERCENTILES_HEADING} {percentiles}"),
        format!("The table runs from {range}, and {beyond} lies beyond it."),
    ];
    let mean =
        condition.map_or(Value::Number(table.mean(), decimal), |it| Value::Chance(it, brief));
    facts.state("roll", "roll", Value::Written(roll.roll.clone()));
    facts.state("", "mean", mean);
    facts.state("sd", "sd", Value::Number(sd, decimal));
    facts.state("", PERCENTILES_HEADING, Value::Words(percentiles));
    facts.state("", "range", Value::Words(range));
    facts.digest(table.digest());
    facts.data("min", table.min());
    facts.data("max", table.max());
    facts.data("stride", table.stride());
    facts.data("tail", table.tail());
    facts.data("mean", table.mean());
    facts.data("variance", table.variance());
    facts.data("skew", roll.skew_and_kurtosis.map(|(skew, _)| skew));
    facts.data("kurtosis", roll.skew_and_kurtosis.map(|(_, kurtosis)| kurtosis));
    facts.data("median", *median);
    facts.data("mode", *mode);
    facts.data("fivenum", [table.min(), *lower, *median, *upper, table.max()]);
    facts
}
