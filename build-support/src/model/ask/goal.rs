//! What `get`, `any` and `count` mean.

use std::collections::BTreeMap;

use super::Ask;
use super::lookup::Lookup;
use crate::diagnostic::{Fault, did_you_mean, quoted};
use crate::kinds::drops::{Circumstances, DropGroup, Reach};
use crate::model::entry::Table;
use crate::model::wait::{Gate, GateOdds, Goal};

impl Lookup<'_> {
    pub(super) fn goal(&mut self, ask: &Ask, last: &Gate) -> Result<Goal, Fault> {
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
        let group = match (&last.odds, ask.get.is_empty()) {
            (GateOdds::Items(group, _), false) => group,
            (GateOdds::Items(group, index), true) => {
                let example = group
                    .reach(*index, &Circumstances::default())
                    .outcomes
                    .first()
                    .map_or("", |&variant| &group.outcomes.variants[variant].name);
                let help = format!(
                    "say what is wanted with `get`, such as {}, or {} for one of everything",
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
        let mut wanted = BTreeMap::new();
        for (index, typed) in ask.get.iter().enumerate() {
            for variant in self.outcomes(typed.trim(), group)? {
                let most = wanted.entry(variant).or_default();
                *most = count(index).max(*most);
            }
        }
        Ok(if ask.any {
            Goal::Any(wanted.into_keys().collect(), count(0))
        } else {
            Goal::Each(wanted.into_iter().collect())
        })
    }

    /// The variants that one of `get` stands for.
    fn outcomes(&mut self, typed: &str, group: &DropGroup) -> Result<Vec<usize>, Fault> {
        let (enumeration, variants) = (&group.outcomes.name, &group.outcomes.variants);
        self.pay(variants.len())?;
        if !typed.starts_with('@') {
            let exactly = variants.iter().position(|outcome| outcome.name == typed);
            let loosely = || {
                variants.iter().position(|outcome| {
                    outcome.name.eq_ignore_ascii_case(typed) || outcome.variant == typed
                })
            };
            return exactly.or_else(loosely).map(|variant| vec![variant]).ok_or_else(|| {
                let near = did_you_mean(typed, variants.iter().map(|outcome| &*outcome.name));
                let help = format!(
                    "{near}`get` takes an outcome, or `@` and a table for all that it gives"
                );
                Fault::new(format!("{} is not an outcome of `{enumeration}`", quoted(typed)), help)
            });
        }
        let named = self.named(typed)?;
        let outcomes: Vec<usize> = match self.table(&named)? {
            Table::Loot(loot) if loot.group.name == *enumeration => loot
                .variants
                .iter()
                .zip(loot.indexes.pmf())
                .filter(|&(_, &chance)| chance > 0.0)
                .map(|(&variant, _)| variant)
                .collect(),
            Table::Drops(list) if list.group.outcomes.name == *enumeration => {
                let Reach { lists, outcomes, .. } =
                    list.group.reach(list.index, &Circumstances::default());
                self.pay(lists.iter().map(|&index| list.group.lists[index].rows().count()).sum())?;
                outcomes.into_iter().collect()
            }
            _ => Vec::new(),
        };
        if outcomes.is_empty() {
            let cause = format!("{} gives no outcome of `{enumeration}`", quoted(typed));
            return Err(Fault::new(cause, "name a loot table or a list of the last gate's group"));
        }
        Ok(outcomes)
    }
}
