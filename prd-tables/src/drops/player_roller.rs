//! One roll of a list that remembers. `docs/porting.md` specifies it, under the same names.
//!
//! Whatever does not remember is left to the plain roller.

use super::group::{List, Row};
use super::roller::{Roller, is_under};
use super::rules::{Rule, Rules, rules};
use crate::split_mix::SplitMix;
use crate::units::CERTAIN;
use crate::{Memory, scaled};

pub(super) struct PlayerRoller<'a, T: 'static, M: ?Sized, Allows, Give, const IS_PLAIN: bool> {
    plain: Roller<'a, T, Allows, Give, IS_PLAIN>,
    rules: &'static Rules,
    memory: &'a mut M,
}

impl<
    'a,
    T: Copy,
    M: Memory + ?Sized,
    Allows: Fn(T) -> bool,
    Give: FnMut(T, u32),
    const IS_PLAIN: bool,
> PlayerRoller<'a, T, M, Allows, Give, IS_PLAIN>
{
    #[inline]
    pub fn new(plain: Roller<'a, T, Allows, Give, IS_PLAIN>, memory: &'a mut M) -> Self {
        let rules = plain.group.rules.unwrap_or(&const { rules(&[], &[], &[], &[]) });
        Self { plain, rules, memory }
    }

    pub fn roll(&mut self, mut index: u32, mut level: u32, draws: &mut SplitMix) {
        let group = self.plain.group;
        let list = loop {
            let Some(list) = group.lists.get(index as usize) else { return };
            if !list.has(List::REMEMBERS) {
                self.plain.level = level;
                *draws = self.plain.roll_table(index, 1, *draws);
                return;
            }
            if !list.has(List::BANDS) {
                break list;
            }
            if list.has(List::COUNTER) {
                level = self.counter(list.level);
            }
            let Some(band) = group.band(list, &mut level) else { return };
            index = band.target;
        };
        for row in group.own(list) {
            if self.is_open(row, level) && self.drops(row, draws) {
                self.give(row, level, draws);
            }
        }
        let picked = if list.has(List::CURVES) {
            self.pick_with_curves(list, level, draws.next())
        } else if list.has(List::SPENDS) {
            self.pick_unspent(group.picked(list), level, draws)
        } else {
            self.plain.pick(list, draws)
        };
        if let Some(row) = picked {
            self.give(row, level, draws);
        }
    }

    #[inline]
    fn rule(&self, row: &Row) -> &'static Rule {
        row.rule().and_then(|index| self.rules.rules.get(index)).unwrap_or(&Rule::NONE)
    }

    #[inline]
    fn counter(&self, index: u32) -> u32 {
        self.rules.counters.get(index as usize).map_or(0, |name| self.memory.counter(name))
    }

    #[inline]
    fn set_counter(&mut self, index: u32, value: u32) {
        if let Some(name) = self.rules.counters.get(index as usize) {
            self.memory.set_counter(name, value);
        }
    }

    #[inline]
    fn update_counter(&mut self, index: u32, mut change: impl FnMut(u32) -> u32) {
        if let Some(name) = self.rules.counters.get(index as usize) {
            self.memory.update_counter(name, &mut change);
        }
    }

    /// The weighted rows of the table that it rolls, if that has no others and no level of its own.
    fn table(&self, row: &Row, level: u32) -> &'static [Row] {
        if !row.has(Row::TABLE | Row::DISTINCT) {
            return &[];
        }
        self.plain.group.flat(row.target, level).unwrap_or_default()
    }

    #[inline]
    fn can_drop(&self, row: &Row) -> bool {
        self.plain.is_allowed(row) && self.plain.scale(row) > 0
    }

    #[inline]
    fn is_marked(&self, rule: &Rule) -> bool {
        rule.has(Rule::ONCE) && self.counter(rule.once) != 0
    }

    /// Whether a `no_repeats` row's table has a row that can drop and is not marked.
    fn has_any_left(&self, table: &[Row]) -> bool {
        table.iter().any(|row| self.can_drop(row) && !self.is_marked(self.rule(row)))
    }

    #[inline]
    fn is_spent(&self, row: &Row, level: u32) -> bool {
        let rule = self.rule(row);
        self.is_marked(rule)
            || rule.has(Rule::NO_REPEATS) && {
                let table = self.table(row, level);
                if rule.has(Rule::REFILLS) {
                    !table.iter().any(|row| self.can_drop(row))
                } else {
                    !self.has_any_left(table)
                }
            }
    }

    #[inline]
    fn is_refused(&self, row: &Row, level: u32) -> bool {
        !self.plain.is_allowed(row)
            || !IS_PLAIN && self.rule(row).has(Rule::CURVE | Rule::ONCE) && {
                // Only an item is ever not allowed, so such a table is flat.
                let table = self.table(row, level);
                !table.is_empty() && !table.iter().any(|row| self.plain.is_allowed(row))
            }
    }

    /// Whether the row is rolled at all. A refused row with no rule still takes its draw, as in a plain list.
    #[inline]
    fn is_open(&self, row: &Row, level: u32) -> bool {
        row.rule().is_none() || !(self.is_spent(row, level) || self.is_refused(row, level))
    }

    /// Makes the next attempt of the rule's curve. `succeeds` is given its threshold.
    #[inline]
    fn attempt(&mut self, rule: &Rule, mut succeeds: impl FnMut(u64) -> bool) -> bool {
        let (curve, mut success) = (self.rules.curves.get(rule.curve as usize), false);
        self.update_counter(rule.misses, |misses| {
            success = succeeds(curve.map_or(0, |curve| curve.threshold(misses)));
            if success { 0 } else { misses.saturating_add(1) }
        });
        success
    }

    #[inline]
    fn drops(&mut self, row: &Row, draws: &mut SplitMix) -> bool {
        let rule = self.rule(row);
        if !rule.has(Rule::CURVE) {
            return self.plain.drops(row, draws) && self.plain.is_allowed(row);
        }
        let (bits, scale) = (draws.next(), self.plain.scale(row));
        self.attempt(rule, |threshold| threshold >= CERTAIN || is_under(bits, threshold, scale))
    }

    fn pick_with_curves(&mut self, list: &List, level: u32, bits: u64) -> Option<&'static Row> {
        let (mut left, mut picked, mut rest) = (bits / 2, None, None);
        for row in self.plain.group.picked(list) {
            let rule = self.rule(row);
            if list.has(List::SPENDS) && self.is_spent(row, level) || self.is_refused(row, level) {
                continue;
            }
            let mut takes = |threshold| {
                let is_picked = picked.is_none() && left < threshold;
                left = left.saturating_sub(threshold);
                if is_picked {
                    picked = Some(row);
                }
                is_picked
            };
            if rule.has(Rule::REST) {
                rest = Some(row);
            } else if rule.has(Rule::CURVE) {
                self.attempt(rule, takes);
            } else {
                takes(row.threshold);
            }
        }
        picked.or(rest)
    }

    /// A spent row's share goes to its heir, which is the rest.
    fn pick_unspent(
        &self,
        rows: &'static [Row],
        level: u32,
        draws: &mut SplitMix,
    ) -> Option<&'static Row> {
        let rest = rows.iter().find(|row| self.rule(row).has(Rule::REST));
        let rest = rest.filter(|rest| !self.is_spent(rest, level));
        let heir = |row: &'static Row| if self.is_spent(row, level) { rest } else { Some(row) };
        let mut pick = |is_again: bool| {
            let is_in = |row: &&Row| !is_again || row.has(Row::ITEM) && self.plain.is_allowed(row);
            let scale = |row| heir(row).filter(is_in).map_or(0, |heir| self.plain.scale(heir));
            let scaled = rows.iter().map(|row| (row.threshold, scale(row)));
            heir(rows.get(scaled::pick(scaled, draws.next())?)?)
        };
        let row = pick(false)?;
        if self.is_refused(row, level) { pick(true) } else { Some(row) }
    }

    #[inline(always)]
    fn give(&mut self, row: &Row, level: u32, draws: &mut SplitMix) {
        let rule = self.rule(row);
        if rule.has(Rule::ONCE | Rule::MOVES | Rule::RESETS) {
            self.remember(rule);
        }
        let count = self.plain.count(row, draws);
        if row.has(Row::TABLE) {
            self.roll_table(row, count, level, draws);
        } else {
            self.plain.level = level;
            self.plain.give_row(row, count, draws);
        }
    }

    /// What giving a row does to the counters, before its table is rolled.
    fn remember(&mut self, rule: &Rule) {
        let resets = self.rules.resets.get(rule.first_reset as usize..rule.end_of_resets as usize);
        for &counter in resets.unwrap_or_default() {
            self.set_counter(counter, 0);
        }
        if rule.has(Rule::ONCE) {
            self.set_counter(rule.once, 1);
        }
        if rule.has(Rule::MOVES) {
            self.update_counter(rule.level, |level| rule.moved(level));
        }
    }

    fn roll_table(&mut self, row: &Row, count: u32, level: u32, draws: &mut SplitMix) {
        let rule = self.rule(row);
        for _ in 0..count {
            if rule.has(Rule::NO_REPEATS) && !self.has_any_left(self.table(row, level)) {
                if !rule.has(Rule::REFILLS) {
                    break;
                }
                for row in self.table(row, level) {
                    if self.plain.is_allowed(row) {
                        self.set_counter(self.rule(row).once, 0);
                    }
                }
            }
            self.roll(row.target, level, draws);
        }
    }
}
