//! The limit on the rows that one roll visits, so that no list can stall a game.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::bands::at_levels;
use super::list::{DropGroup, Form, LevelBand, LevelFrom, List, Row};
use crate::base::budget::Budget;
use crate::diagnostic::{Fault, Refusal};

const MAX_VISITS: u64 = 1_000_000;
/// Luck and a filter scan all the weighted rows. A pick visits one row for each so many of them.
const ROWS_PER_VISIT: usize = 1000;
/// Looking at one row or one band, in units of work.
const LOOK_WORK: u64 = 50;

/// For each of a group's lists, no fewer rows than its worst roll visits at any level.
#[derive(Default)]
pub(super) struct Visits(Vec<u64>);

impl Visits {
    /// Adds the list that is to be the group's next.
    pub fn add(&mut self, list: &List, group: &DropGroup) {
        let most = match &list.form {
            Form::Bands(_, bands) => bands.iter().map(|band| self.0[band.list]).max().unwrap_or(1),
            _ => of_rows(list, group, |inner| self.0[inner]),
        };
        self.0.push(most);
    }

    /// The bound takes each table at its worst level, so a list that is over it is looked at level by level.
    pub fn check(
        &mut self,
        index: usize,
        group: &DropGroup,
        budget: &mut Budget,
    ) -> Result<(), Fault> {
        if self.0[index] <= MAX_VISITS {
            return Ok(());
        }
        let firsts = band_firsts(index, group, budget).map_err(Refusal::of_table)?;
        let lasts = firsts.iter().skip(1).map(|next| next - 1).chain([u32::MAX]);
        let mut most = 1;
        for (&level, last) in firsts.iter().zip(lasts) {
            let mut exact = Exact { bounds: &self.0, group, known: HashMap::new(), looks: 0 };
            let visits = exact.of(index, level);
            budget.spend(LOOK_WORK * exact.looks).map_err(Refusal::of_table)?;
            if visits > MAX_VISITS {
                let fault = Fault::new(
                    format!(
                        "one roll of this list can visit {visits} rows, past the limit of 1,000,000"
                    ),
                    "lower the `count` of a row that rolls a table. A `count` of an item costs nothing",
                );
                return Err(at_levels(level, last, fault));
            }
            most = most.max(visits);
        }
        self.0[index] = most;
        Ok(())
    }
}

/// `inner` gives the visits of a table that the list rolls.
fn of_rows(list: &List, group: &DropGroup, mut inner: impl FnMut(usize) -> u64) -> u64 {
    let (mut visits, mut worst_pick) = (list.weighted.len().div_ceil(ROWS_PER_VISIT) as u64, 0);
    for (index, row) in list.rows().enumerate() {
        let (rule, table) = (group.rule(row), row.table().map_or(0, &mut inner));
        let rolls = u64::from(row.count.ends(&group.counts).1).saturating_mul(table);
        let given = rolls.saturating_add(rule.resets.len() as u64);
        // To know whether a row is spent, even a pick must read its counters.
        let marks = if rule.no_repeats { table } else { 0 };
        let is_own = index < list.own.len();
        let is_read = is_own || row.rule.is_some() || list.form == Form::Curves;
        let costs = [is_read.into(), marks, if is_own { given } else { 0 }];
        visits = costs.into_iter().fold(visits, u64::saturating_add);
        worst_pick = worst_pick.max(if is_own { 0 } else { given });
    }
    visits.saturating_add(worst_pick).max(1)
}

/// The first level of each band of the list, and of those that it passes its level to.
fn band_firsts(
    index: usize,
    group: &DropGroup,
    budget: &mut Budget,
) -> Result<BTreeSet<u32>, Refusal> {
    let (mut firsts, mut seen, mut open) = (BTreeSet::from([0]), HashSet::new(), vec![index]);
    while let Some(next) = open.pop() {
        budget.spend(LOOK_WORK)?;
        let list = &group.lists[next];
        if (list.is_by_level || next == index) && seen.insert(next) {
            if let Form::Bands(_, bands) = &list.form {
                firsts.extend(bands.iter().filter_map(|band| band.last.checked_add(1)));
                open.extend(bands.iter().map(|band| band.list));
            }
            open.extend(list.rows().filter_map(Row::table));
        }
    }
    Ok(firsts)
}

struct Exact<'g> {
    bounds: &'g [u64],
    group: &'g DropGroup,
    known: HashMap<(usize, u32), u64>,
    looks: u64,
}

impl Exact<'_> {
    fn of(&mut self, index: usize, level: u32) -> u64 {
        let (group, list) = (self.group, &self.group.lists[index]);
        self.looks += 1 + (list.own.len() + list.weighted.len()) as u64;
        match &list.form {
            &Form::Bands(LevelFrom::Fixed(level), ref bands) => self.inner(bands[0].list, level),
            Form::Bands(_, bands) => self.of(LevelBand::list_at(bands, level), level),
            _ => of_rows(list, group, |inner| self.inner(inner, level)),
        }
    }

    fn inner(&mut self, index: usize, level: u32) -> u64 {
        let list = &self.group.lists[index];
        let is_fixed = matches!(list.form, Form::Bands(LevelFrom::Fixed(_), _));
        // Fixed levels can multiply the work, so past some amount the bound has to do.
        if !(list.is_by_level || is_fixed) || self.looks > 10 * MAX_VISITS {
            return self.bounds[index];
        }
        self.known.get(&(index, level)).copied().unwrap_or_else(|| {
            let visits = self.of(index, level);
            self.known.insert((index, level), visits);
            visits
        })
    }
}
