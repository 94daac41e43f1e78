//! What `get`, `any`, `count` and `until` mean.

use super::Ask;
use super::lookup::Lookup;
use super::outcomes::Source;
use crate::diagnostic::{Fault, quoted};
use crate::kinds::drops::Circumstances;
use crate::model::wait::{Gate, GateOdds, Goal};

impl Lookup<'_> {
    pub(super) fn goal(
        &mut self,
        ask: &Ask,
        last: &Gate,
        start: &Circumstances,
    ) -> Result<Goal, Fault> {
        if let Some(level) = ask.until {
            return until(level, ask, last, start);
        }
        let name = quoted(&last.name);
        let is_each = !ask.any && !ask.get.is_empty();
        if ask.count.len() > 1 && !(is_each && ask.count.len() == ask.get.len()) {
            let help = if is_each {
                "give one `count` for all, or one for each `get`"
            } else {
                "give just one `count`"
            };
            let cause = format!(
                "there are {} counts for {} of `get`",
                ask.count.len(),
                if ask.any { "the sum".to_owned() } else { ask.get.len().to_string() }
            );
            return Err(Fault::new(cause, help));
        }
        let count = |index: usize| ask.count.get(index).or(ask.count.first()).copied().unwrap_or(1);
        let source = match (&last.odds, ask.get.is_empty()) {
            (&GateOdds::Items(ref group, index), false) => {
                Source { group, index, level: start.level }
            }
            (GateOdds::Items(group, index), true) => {
                let first = self.reach(group, *index, start.level)?.outcomes.first().copied();
                let example = first.map_or("", |variant| &group.outcomes.variants[variant].name);
                let climb = own_level(last).map_or("", |_| ", or give `until` the level to reach");
                let help = format!(
                    "say what is wanted with `get`, such as {}, or {} for one of everything{climb}",
                    quoted(example),
                    quoted(&format!("@{}", last.name))
                );
                return Err(Fault::new(
                    format!("{name} gives outcomes, and none is asked for"),
                    help,
                ));
            }
            (_, true) if !ask.any => return Ok(Goal::Total(count(0))),
            _ => {
                let cause = format!(
                    "`get` and `any` need loot or a drop list as the last gate, and that is {name}"
                );
                return Err(Fault::new(
                    cause,
                    "leave them out, or end with the table that gives the outcome",
                ));
            }
        };
        let mut wanted = Vec::new();
        for (index, typed) in ask.get.iter().enumerate() {
            let variants = self.outcomes("get", typed.trim(), source)?;
            wanted.extend(variants.into_iter().map(|variant| (variant, count(index))));
        }
        // An outcome that is named twice is wanted in the larger number.
        wanted.sort_unstable_by_key(|&(variant, count)| (variant, std::cmp::Reverse(count)));
        wanted.dedup_by_key(|&mut (variant, _)| variant);
        Ok(if ask.any {
            Goal::Any(wanted.iter().map(|&(variant, _)| variant).collect(), count(0))
        } else {
            Goal::Each(wanted)
        })
    }
}

/// The name of the counter that holds the gate's level, if it keeps its own.
fn own_level(gate: &Gate) -> Option<&str> {
    let GateOdds::Items(group, index) = &gate.odds else { return None };
    group.own_level(*index)
}

fn until(level: u32, ask: &Ask, last: &Gate, start: &Circumstances) -> Result<Goal, Fault> {
    let Some(counter) = own_level(last) else {
        return Err(Fault::new(
            format!(
                "`until` needs a list that keeps its own level as the last gate, and that is {}",
                quoted(&last.name)
            ),
            "end with a list whose rows have `moves`, or ask for an outcome with `get`",
        ));
    };
    if !ask.get.is_empty() || !ask.count.is_empty() || ask.any {
        return Err(Fault::new(
            "`until` takes the place of `get`, `any` and `count`",
            "keep one goal. To count outcomes on the way up, name them in `tally`",
        ));
    }
    match start.memory.get(counter).copied().unwrap_or(0) {
        first if first >= level => Err(Fault::new(
            format!("this wait is done at the start, since `{counter}` starts at level {first}"),
            format!("give `until` a level above {first}"),
        )),
        _ => Ok(Goal::Until(level)),
    }
}
