//! What the names in `get` and `tally` stand for.

use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;

use super::lookup::Lookup;
use crate::diagnostic::{Fault, did_you_mean, quoted};
use crate::kinds::drops::{Circumstances, DropGroup, DropList, Reach, needs_a_level};
use crate::model::entry::Table;
use crate::model::wait::{Gate, GateOdds};

/// Copying so many variants is as much work as looking at one row.
const VARIANTS_PER_LOOK: usize = 10;

/// The last gate: a list of a group, at a level.
#[derive(Clone, Copy)]
pub(super) struct Source<'g> {
    pub group: &'g DropGroup,
    pub index: usize,
    pub level: u32,
}

impl Lookup<'_> {
    /// The variants to count on the way, in the order that they are named.
    pub(super) fn tally(
        &mut self,
        typed: &[String],
        last: &Gate,
        level: u32,
    ) -> Result<Vec<usize>, Fault> {
        let (mut tally, mut seen) = (Vec::new(), HashSet::new());
        for typed in typed {
            let &GateOdds::Items(ref group, index) = &last.odds else {
                return Err(Fault::new(
                    format!(
                        "`tally` needs loot or a drop list as the last gate, and that is {}",
                        quoted(&last.name)
                    ),
                    "leave it out, or end with the table that gives the outcome",
                ));
            };
            let variants = self.outcomes("tally", typed.trim(), Source { group, index, level })?;
            tally.extend(variants.into_iter().filter(|&variant| seen.insert(variant)));
        }
        Ok(tally)
    }

    /// The variants that one name under `key` stands for.
    pub(super) fn outcomes(
        &mut self,
        key: &str,
        typed: &str,
        source: Source<'_>,
    ) -> Result<Vec<usize>, Fault> {
        if !typed.starts_with('@') {
            return self.outcome(key, typed, source.group).map(|variant| vec![variant]);
        }
        let (named, enumeration) = (self.named(typed)?, &source.group.outcomes.name);
        let mut outcomes = Vec::new();
        match self.table(&named)? {
            Table::Loot(loot) if loot.group.name == *enumeration => {
                let chances = loot.variants.iter().zip(loot.indexes.pmf());
                outcomes.extend(
                    chances.filter(|&(_, &chance)| chance > 0.0).map(|(&variant, _)| variant),
                );
            }
            Table::Drops(list) if list.group.outcomes.name == *enumeration => {
                for level in self.levels(list, named.level, source)? {
                    outcomes.extend(&self.reach(&list.group, list.index, level)?.outcomes);
                }
            }
            _ => {
                let cause = format!("{} gives no outcome of `{enumeration}`", quoted(typed));
                return Err(Fault::new(
                    cause,
                    "name a loot table or a list of the last gate's group",
                ));
            }
        }
        self.pay(outcomes.len() / VARIANTS_PER_LOOK)?;
        if outcomes.is_empty() {
            let cause = format!("{} gives no outcome here", quoted(typed));
            return Err(Fault::new(cause, "name a table or a level at which something can drop"));
        }
        Ok(outcomes)
    }

    fn outcome(&mut self, key: &str, typed: &str, group: &DropGroup) -> Result<usize, Fault> {
        let (enumeration, variants) = (&group.outcomes.name, &group.outcomes.variants);
        let names = self.known.variants.entry(enumeration.clone());
        let names =
            names.or_insert_with(|| variants.iter().map(|it| it.name.clone()).zip(0..).collect());
        if let Some(&variant) = names.get(typed) {
            return Ok(variant);
        }
        self.pay(variants.len() / VARIANTS_PER_LOOK)?;
        let loosely = variants
            .iter()
            .position(|it| it.name.eq_ignore_ascii_case(typed) || it.variant == typed);
        loosely.ok_or(()).or_else(|()| {
            self.pay(variants.len())?;
            let near = did_you_mean(typed, variants.iter().map(|outcome| &*outcome.name));
            let help =
                format!("{near}`{key}` takes an outcome, or `@` and a table for all that it gives");
            Err(Fault::new(format!("{} is not an outcome of `{enumeration}`", quoted(typed)), help))
        })
    }

    /// The levels at which a list is meant: the one in its brackets, or else those at which the last
    /// gate rolls it, or else that gate's own.
    fn levels(
        &mut self,
        list: &DropList,
        typed: Option<u32>,
        source: Source<'_>,
    ) -> Result<BTreeSet<u32>, Fault> {
        if typed.is_some() || !list.is_by_level() {
            return Ok([typed.unwrap_or(0)].into());
        }
        let (Source { group, index, level }, name) = (source, &list.list().name);
        let reach = self.reach(group, index, level)?;
        self.pay(reach.rolls.len())?;
        let rolls = reach.rolls.iter().filter(|&&(rolled, _)| group.lists[rolled].name == *name);
        match rolls.map(|&(_, level)| level).collect::<BTreeSet<_>>() {
            levels if !levels.is_empty() => Ok(levels),
            _ if group.lists[index].is_by_level => Ok([level].into()),
            _ => Err(needs_a_level(&format!("@{name}"))),
        }
    }

    /// What a list can come to at that level, with no luck.
    pub(super) fn reach(
        &mut self,
        group: &DropGroup,
        index: usize,
        level: u32,
    ) -> Result<Rc<Reach>, Fault> {
        let key = (std::ptr::from_ref(group), index, level);
        if let Some(reach) = self.known.reaches.get(&key) {
            return Ok(Rc::clone(reach));
        }
        let reach =
            Rc::new(group.reach(index, &Circumstances { level, ..Circumstances::default() }));
        self.pay(reach.lists.iter().map(|&index| group.lists[index].rows().count()).sum())?;
        self.known.reaches.insert(key, Rc::clone(&reach));
        Ok(reach)
    }
}
