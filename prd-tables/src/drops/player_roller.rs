//! One roll of a list that remembers. `docs/porting.md` specifies it, under the same names.
//!
//! Whatever does not remember is left to the plain roller.

use super::group::{Gives, List, Row};
use super::roller::{Roller, is_under};
use super::rules::{Rule, Rules, rules};
use crate::split_mix::SplitMix;
use crate::units::CERTAIN;
use crate::{Memory, scaled};

pub(super) struct PlayerRoller<'a, T: 'static, M: ?Sized, Allows, Give> {
    plain: Roller<'a, T, Allows, Give>,
    rules: &'static Rules,
    memory: &'a mut M,
}

impl<'a, T: Copy, M: Memory + ?Sized, Allows: Fn(T) -> bool, Give: FnMut(T, u32)>
    PlayerRoller<'a, T, M, Allows, Give>
{
    #[inline]
    pub fn new(plain: Roller<'a, T, Allows, Give>, memory: &'a mut M) -> Self {
        let rules = plain.group.rules.unwrap_or(&const { rules(&[], &[], &[], &[]) });
        Self { plain, rules, memory }
    }

    pub fn roll(&mut self, mut index: u32, mut level: u32, draws: &mut SplitMix) {
        let group = self.plain.group;
        let list = loop {
            let Some(list) = group.lists.get(index as usize) else { return };
            if !list.has(List::REMEMBERS) {
                self.plain.level = level;
                *draws = self.plain.roll_table(Gives::Table(index), 1, *draws);
                return;
            }
            if !list.has(List::BANDS) {
                break list;
            }
            if list.has(List::COUNTER) {
                level = self.counter(list.level);
            }
            (index, level) = group.band(list, level);
        };
        for row in group.own(list) {
            if self.is_open(row, level) && self.drops(row, draws) {
                self.give(row, level, draws);
            }
        }
        let picked = if list.has(List::CURVES) {
            self.pick_with_curves(group.weighted(list), level, draws.next())
        } else if list.has(List::SPENDS) {
            self.pick_unspent(group.weighted(list), level, draws)
        } else {
            self.plain.pick(list, draws)
        };
        if let Some(row) = picked {
            self.give(row, level, draws);
        }
    }

    #[inline]
    fn rule(&self, row: &Row) -> &'static Rule {
        self.rules.rules.get(row.rule as usize).unwrap_or(&Rule::NONE)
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

    /// The weighted rows of the table that it rolls, if that has no others and no level of its own.
    fn table(&self, row: &Row, level: u32) -> &'static [Row] {
        let (Gives::Table(index) | Gives::Distinct(index)) = row.gives else { return &[] };
        let group = self.plain.group;
        // A list with a level of its own is not resolved, and has no weighted rows.
        let list = group.resolve(index, level).0.filter(|list| group.own(list).is_empty());
        list.map_or(&[], |list| group.weighted(list))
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
            || self.rule(row).has(Rule::CURVE | Rule::ONCE) && {
                // Only an item is ever not allowed, so such a table is flat.
                let table = self.table(row, level);
                !table.is_empty() && !table.iter().any(|row| self.plain.is_allowed(row))
            }
    }

    /// Whether the row is rolled at all. A refused row with no rule still takes its draw, as in a plain list.
    #[inline]
    fn is_open(&self, row: &Row, level: u32) -> bool {
        row.rule == Row::NO_RULE || !(self.is_spent(row, level) || self.is_refused(row, level))
    }

    /// Makes the next attempt of the rule's curve. `succeeds` is given its threshold.
    #[inline]
    fn attempt(&mut self, rule: &Rule, succeeds: impl FnOnce(u64) -> bool) -> bool {
        let misses = self.counter(rule.misses);
        let curve = self.rules.curves.get(rule.curve as usize);
        let success = succeeds(curve.map_or(0, |curve| curve.threshold(misses)));
        self.set_counter(rule.misses, if success { 0 } else { misses.saturating_add(1) });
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

    fn pick_with_curves(
        &mut self,
        rows: &'static [Row],
        level: u32,
        bits: u64,
    ) -> Option<&'static Row> {
        let (mut left, mut picked, mut rest) = (bits / 2, None, None);
        for row in rows {
            let rule = self.rule(row);
            if self.is_spent(row, level) || self.is_refused(row, level) {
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
            let is_in = |row: &&Row| {
                !is_again || matches!(row.gives, Gives::Item(_)) && self.plain.is_allowed(row)
            };
            let scale = |row| heir(row).filter(is_in).map_or(0, |heir| self.plain.scale(heir));
            let scaled = rows.iter().map(|row| (row.threshold, scale(row)));
            heir(rows.get(scaled::pick(scaled, draws.next())?)?)
        };
        let row = pick(false)?;
        if self.is_refused(row, level) { pick(true) } else { Some(row) }
    }

    fn give(&mut self, row: &Row, level: u32, draws: &mut SplitMix) {
        let rule = self.rule(row);
        let resets = self.rules.resets.get(rule.first_reset as usize..rule.end_of_resets as usize);
        for &counter in resets.unwrap_or_default() {
            self.set_counter(counter, 0);
        }
        if rule.has(Rule::ONCE) {
            self.set_counter(rule.once, 1);
        }
        if rule.has(Rule::MOVES) {
            self.set_counter(rule.level, rule.moved(self.counter(rule.level)));
        }
        let bits = draws.next_if(row.is_drawn());
        let Gives::Table(inner) = row.gives else {
            self.plain.level = level;
            return self.plain.give_row(row, bits, draws);
        };
        for _ in 0..self.plain.count(row, bits) {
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
            self.roll(inner, level, draws);
        }
    }
}
