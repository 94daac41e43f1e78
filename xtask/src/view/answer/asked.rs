//! A question, in words.

use prd_tables::Chance;
use prd_tables_build::__tool::{Answer, Circumstances, Gate, GateOdds, Goal, Question};

use crate::render::numbers::{brief, grouped, mean};
use crate::render::{Text, listed};
use crate::view::outcomes::under;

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
    gates + under(&question.circumstances)
}

/// How each gate and the luck were taken, a line each.
pub fn readings(question: &Question) -> String {
    let Circumstances { luck, memory, .. } = &question.circumstances;
    let reading = |Gate { name, odds }: &Gate| {
        let how = match odds {
            &GateOdds::Plain(chance) => {
                format!("is a plain chance of {}, which misses do not raise", brief(chance))
            }
            &GateOdds::Prd(ppm) => format!(
                "is a new Prd at {}, so its chance starts low and rises with each miss",
                Chance::from_ppm(ppm)
            ),
            &GateOdds::Quota(ppm) => format!(
                "is a new Quota at {}, which spreads its successes evenly",
                Chance::from_ppm(ppm)
            ),
            GateOdds::Pity(_) => match memory.get(name).copied().unwrap_or(0) {
                1 => "is a pity curve, and starts at 1 miss".to_owned(),
                misses => format!("is a pity curve, and starts at {} misses", grouped(misses)),
            },
            GateOdds::Roll(_) => "is a roll, and its totals add up".to_owned(),
            GateOdds::Items(group, index) => {
                let luck =
                    if *luck == 0 { "with no luck".to_owned() } else { format!("at luck {luck}") };
                let start = match group.lists[*index].remembers {
                    false => "",
                    true if memory.values().all(|&value| value == 0) => {
                        ", and remembers a player who starts new"
                    }
                    true => ", and remembers the player. Any counter not named above starts at 0",
                };
                format!("is rolled {luck}{start}")
            }
        };
        format!("{} {how}.\n", Text::written(name))
    };
    let mut text: String = question.gates.iter().map(reading).collect();
    if question.gates.len() > 1 {
        text += "Every attempt starts at the first of these, and goes on to the next only if it succeeds.\n\
                 For an upgrade, whose steps stay won, write a list whose rows have `moves`.\n";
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
    let Circumstances { luck, level, memory } = &question.circumstances;
    let is_pooled = matches!(question.goal, Goal::Any(..)) && wanted.len() > 1;
    (
        question.gates.iter().map(gate).collect::<Vec<_>>(),
        wanted,
        is_pooled,
        (luck, level),
        memory.iter().filter(|&(_, &value)| value > 0).collect::<Vec<_>>(),
    )
}

/// Each outcome that is counted on the way, with how many a player gets on average.
pub fn tally<'q>(question: &'q Question, answer: &Answer) -> Vec<(&'q str, f64)> {
    let names = question.tally.iter().map(|&variant| question.outcome(variant));
    names.zip(answer.tally.iter().copied()).collect()
}

/// Such as "12.5 × Coins, 2 × Scratch".
pub fn tally_words(tally: &[(&str, f64)]) -> Text {
    let each =
        tally.iter().map(|&(name, count)| Text::from(mean(count)) + " × " + Text::written(name));
    each.reduce(|all, next| all + ", " + next).unwrap_or_default()
}
