//! A question, in words.

use prd_tables::Chance;
use prd_tables_build::__tool::{Gate, GateOdds, Goal, Question};

use crate::render::Text;
use crate::render::numbers::{brief, grouped};

/// Past this many outcomes, the rest are counted.
const MAX_NAMED: usize = 8;

/// What is waited for, such as "2 × Ruby and 5 × Opal from DRAGON, at luck 150".
pub fn goal(question: &Question) -> Text {
    let name = |&variant: &usize| Text::written(question.outcome(variant));
    let copies = |(variant, count): &(usize, u64)| match count {
        1 => name(variant),
        _ => Text::from(format!("{} × ", grouped(count))) + name(variant),
    };
    let wanted = match (&question.goal, &question.last().odds) {
        (Goal::Total(total), GateOdds::Roll(_)) => {
            format!("a total of {} from ", grouped(total)).into()
        }
        (Goal::Until(level), _) => format!("level {level} of ").into(),
        (Goal::Total(1), _) => "a success of ".into(),
        (Goal::Total(count), _) => format!("{} successes of ", grouped(count)).into(),
        (Goal::Any(variants, count), _) => {
            let names = listed(variants.iter().map(name), " or ");
            Text::from(format!("any {} of ", grouped(count))) + names + " from "
        }
        (Goal::Each(wanted), _) => listed(wanted.iter().map(copies), " and ") + " from ",
    };
    let gates = question.gates.iter().enumerate().fold(wanted, |text, (index, gate)| {
        text + if index == 0 { "" } else { " then " } + Text::written(&gate.name)
    });
    match question.circumstances.luck {
        0 => gates,
        luck => gates + format!(", at luck {luck}"),
    }
}

fn listed(items: impl ExactSizeIterator<Item = Text>, conjunction: &str) -> Text {
    let rest = if items.len() > MAX_NAMED { items.len() + 1 - MAX_NAMED } else { 0 };
    let (named, mut text) = (items.len() - rest, Text::default());
    let more = (rest > 0).then(|| format!("{} more", grouped(rest)).into());
    let last = (named + more.iter().len()).saturating_sub(1);
    for (index, item) in items.take(named).chain(more).enumerate() {
        let separator = if index == last { conjunction } else { ", " };
        text = text + if index == 0 { "" } else { separator } + item;
    }
    text
}

/// How each gate and the luck were taken, a line each.
pub fn readings(question: &Question) -> String {
    let reading = |Gate { name, odds }: &Gate| {
        let how = match odds {
            &GateOdds::Plain(chance) => {
                format!("is a plain chance of {}, which misses do not raise", brief(chance))
            }
            &GateOdds::Prd(ppm) => format!(
                "is a new Prd at {}, so its chance starts low and rises with each miss",
                Chance::from_ppm(ppm)
            ),
            &GateOdds::Quota(ppm) => format!("is a new Quota at {}", Chance::from_ppm(ppm)),
            GateOdds::Pity(_) => "is a pity curve, and starts at 0 misses".to_owned(),
            GateOdds::Roll(_) => "is a roll, and its totals add up".to_owned(),
            GateOdds::Items(..) if question.circumstances.luck == 0 => {
                "is rolled with no luck".to_owned()
            }
            GateOdds::Items(..) => format!("is rolled at luck {}", question.circumstances.luck),
        };
        format!("{} {how}.\n", Text::written(name))
    };
    let mut text: String = question.gates.iter().map(reading).collect();
    if question.gates.len() > 1 {
        text += "Every attempt starts at the first of these, and goes on to the next only if it succeeds.\n\
                 So they are not the steps of an upgrade, where a step that is won stays won.\n";
    }
    text
}

/// The same for any two spellings of one question, however its outcomes are numbered.
pub fn meaning(question: &Question) -> impl PartialEq + '_ {
    let gate = |gate: &Gate| match &gate.odds {
        GateOdds::Plain(chance) => format!("plain {chance}"),
        GateOdds::Prd(ppm) => format!("prd {ppm}"),
        GateOdds::Quota(ppm) => format!("quota {ppm}"),
        GateOdds::Pity(curve) => format!("pity {}", curve.digest()),
        GateOdds::Roll(table) => format!("roll {}", table.digest()),
        GateOdds::Items(..) => format!("items {}", gate.name),
    };
    let mut wanted: Vec<(&str, u64)> = match &question.goal {
        &Goal::Until(level) => vec![("", level.into())],
        &Goal::Total(count) => vec![("", count)],
        Goal::Any(variants, count) => {
            variants.iter().map(|&variant| (question.outcome(variant), *count)).collect()
        }
        Goal::Each(wanted) => {
            wanted.iter().map(|&(variant, count)| (question.outcome(variant), count)).collect()
        }
    };
    wanted.sort_unstable();
    let is_pooled = matches!(question.goal, Goal::Any(..)) && wanted.len() > 1;
    (
        question.gates.iter().map(gate).collect::<Vec<_>>(),
        wanted,
        is_pooled,
        question.circumstances.luck,
    )
}
