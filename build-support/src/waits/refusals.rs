//! Questions that have no answer, and what to ask instead of one that is too large.

use crate::diagnostic::{Error, Fault, error_in_file, quoted};
use crate::model::{Config, Gate, GateOdds, Goal, NamedWait, Question};

/// Refuses each of a config's waits that can never end. This solves none of them.
pub fn check_waits_can_end(config: &Config) -> Result<(), Error> {
    let refusal = |wait: &NamedWait| Some(wait.remark(check_that_it_ends(&wait.question).err()?));
    let refusals: Vec<_> = config.waits.iter().filter_map(refusal).collect();
    if refusals.is_empty() { Ok(()) } else { Err(error_in_file(&config.file, refusals)) }
}

pub(super) fn check_that_it_ends(question: &Question) -> Result<(), Fault> {
    let never =
        |cause: String, help| Err(Fault::new(format!("this wait can never end: {cause}"), help));
    for Gate { name, odds } in &question.gates {
        let name = quoted(name);
        match odds {
            GateOdds::Plain(0.0) | GateOdds::Prd(0) | GateOdds::Quota(0) => {
                return never(format!("{name} never succeeds"), "give it a chance above 0%");
            }
            GateOdds::Roll(table) if table.max() == 0 => {
                return never(format!("{name} is always 0"), "ask about a roll that can be more");
            }
            GateOdds::Items(group, index) => {
                let given = group.reach(*index, &question.circumstances).outcomes;
                let missing = match &question.goal {
                    Goal::Any(variants, _) => variants
                        .first()
                        .filter(|_| !variants.iter().any(|variant| given.contains(variant))),
                    Goal::Each(wanted) => wanted
                        .iter()
                        .map(|(variant, _)| variant)
                        .find(|variant| !given.contains(variant)),
                    Goal::Total(_) | Goal::Until(_) => None,
                };
                if let Some(&variant) = missing {
                    let luck =
                        if question.circumstances.luck <= -100 { " at this luck" } else { "" };
                    let cause =
                        format!("{name} never gives {}{luck}", quoted(question.outcome(variant)));
                    return never(
                        cause,
                        "take it out of `get`, or ask about a table that gives it",
                    );
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// For a list whose memory can shut the goal off.
pub(super) fn might_never_end() -> Fault {
    Fault::new(
        "this wait might never end, since some players can no longer reach its goal",
        "look for a row that is spent, or a level that cannot be left, before they have enough. Then ask for less, or start from another `memory`",
    )
}

/// Ever larger goals short of this one, each with how it differs.
pub(super) fn smaller(goal: &Goal) -> Vec<(Goal, String)> {
    let counts =
        |most: u64| (0..).map(|power| 10_u64.pow(power)).take_while(move |&count| count < most);
    let fewer = |count: u64| format!("with a `count` of {count}");
    match goal {
        Goal::Until(_) => Vec::new(),
        &Goal::Total(most) => {
            counts(most).map(|count| (Goal::Total(count), fewer(count))).collect()
        }
        Goal::Any(variants, most) => {
            counts(*most).map(|count| (Goal::Any(variants.clone(), count), fewer(count))).collect()
        }
        Goal::Each(wanted) => {
            let capped = |wanted: &[(usize, u64)], most: u64| {
                Goal::Each(
                    wanted.iter().map(|&(variant, count)| (variant, count.min(most))).collect(),
                )
            };
            let most = wanted.iter().map(|&(_, count)| count).max().unwrap_or(1);
            let lengths =
                [1, 2, 4, 8, 16, 24, 100].into_iter().take_while(|&length| length < wanted.len());
            let some = lengths.map(|length| {
                let once = if most > 1 { ", once each" } else { "" };
                (
                    capped(&wanted[..length], 1),
                    format!("for {length} of these {} outcomes{once}", wanted.len()),
                )
            });
            some.chain(
                (1..most.min(10))
                    .chain(counts(most).skip(1))
                    .map(|count| (capped(wanted, count), format!("with no `count` over {count}"))),
            )
            .collect()
        }
    }
}
