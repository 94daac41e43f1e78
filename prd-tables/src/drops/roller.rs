//! One roll of a list. Replays depend on the order of its draws, which `docs/porting.md` specifies.
//!
//! Every index is in range. Each is checked only so that no panic is linked.

use super::group::{DropGroup, Gives, List, Row};
use crate::guide::ALL_BITS;
use crate::split_mix::SplitMix;
use crate::step::CERTAIN;
use crate::{below, scaled};

/// The scale of a row that luck leaves alone.
const PLAIN: u32 = 100;
const MAX_DISTINCT: usize = 16;

pub(super) struct Roller<T: 'static, Allows, Give> {
    group: DropGroup<T>,
    /// The scale of a lucky row.
    lucky: u32,
    allows: Allows,
    draws: SplitMix,
    give: Give,
}

impl<T: Copy, Allows: Fn(T) -> bool, Give: FnMut(T, u32)> Roller<T, Allows, Give> {
    #[inline]
    pub fn new(group: DropGroup<T>, luck: i32, allows: Allows, bits: u64, give: Give) -> Self {
        let lucky = PLAIN.saturating_add_signed(luck);
        Self { group, lucky, allows, draws: SplitMix::new(bits), give }
    }

    /// The pick comes last, so a chain of picks is a loop and takes no stack.
    pub fn roll(&mut self, mut index: u32) {
        while let Some(list) = self.group.lists.get(index as usize) {
            for row in self.rows(list.first, list.first_weighted) {
                if self.drops(row) && self.is_allowed(row) {
                    self.give_row(row);
                }
            }
            let Some(row) = self.pick(list) else { return };
            match row {
                &Row {
                    gives: Gives::Table(inner), least: 1, more: 0, is_rolled: false, ..
                } => index = inner,
                _ => return self.give_row(row),
            }
        }
    }

    #[inline]
    fn rows(&self, first: u32, end: u32) -> &'static [Row] {
        self.group.rows.get(first as usize..end as usize).unwrap_or_default()
    }

    #[inline]
    fn scale(&self, row: &Row) -> u32 {
        if row.is_lucky { self.lucky } else { PLAIN }
    }

    #[inline]
    fn is_allowed(&self, row: &Row) -> bool {
        let Gives::Item(item) = row.gives else { return true };
        self.group.outcomes.get(item as usize).is_none_or(|&item| (self.allows)(item))
    }

    #[inline]
    fn drops(&mut self, row: &Row) -> bool {
        (row.threshold == CERTAIN && !row.is_lucky)
            || u128::from(self.draws.next() / 2) * u128::from(PLAIN)
                < u128::from(row.threshold) * u128::from(self.scale(row))
    }

    #[inline]
    fn pick(&mut self, list: &List) -> Option<&'static Row> {
        let rows = self.rows(list.first_weighted, list.end);
        if rows.is_empty() {
            return None;
        }
        let bits = self.draws.next();
        let row = if self.lucky == PLAIN || list.lucky_bits == 0 {
            // A guide table (Chen and Asau, 1974). The first step is a toss-up, so it must not branch.
            let part = list.guide as usize + (bits >> list.shift) as usize;
            let mut index = usize::from(*self.group.guides.get(part)?);
            index += usize::from(rows.get(index)?.threshold < bits);
            rows.get(index..)?.iter().find(|row| bits <= row.threshold)?
        } else {
            let lucky_bits = u128::from(list.lucky_bits) + u128::from(list.lucky_bits == u64::MAX);
            let total =
                lucky_bits * u128::from(self.lucky) + (ALL_BITS - lucky_bits) * u128::from(PLAIN);
            rows.get(scaled::pick_of(
                total,
                rows.iter().map(|row| (row.threshold, self.scale(row))),
                bits,
            )?)?
        };
        if self.is_allowed(row) {
            Some(row)
        } else {
            self.pick_item(rows, |_| false).map(|(_, row)| row)
        }
    }

    /// One of the allowed items whose index is not taken.
    fn pick_item(
        &mut self,
        rows: &'static [Row],
        is_taken: impl Fn(usize) -> bool,
    ) -> Option<(usize, &'static Row)> {
        let bits = self.draws.next();
        let scaled = rows.iter().enumerate().map(|(index, row)| {
            let is_left =
                matches!(row.gives, Gives::Item(_)) && !is_taken(index) && self.is_allowed(row);
            (row.threshold, if is_left { self.scale(row) } else { 0 })
        });
        let index = scaled::pick(scaled, bits)?;
        Some((index, rows.get(index)?))
    }

    /// What is rare is out of line. That also keeps this from becoming a jump table, which is slower.
    #[inline(always)]
    fn give_row(&mut self, row: &Row) {
        let count = if row.is_rolled {
            self.roll_count(row.least)
        } else {
            row.least
                .wrapping_add(below(row.more.wrapping_add(1), self.draws.next_if(row.more > 0)))
        };
        if let Gives::Item(item) = row.gives {
            if let Some(&item) = self.group.outcomes.get(item as usize).filter(|_| count > 0) {
                (self.give)(item, count);
            }
        } else if row.gives != Gives::Nothing {
            self.roll_table(row.gives, count);
        }
    }

    #[inline(never)]
    fn roll_count(&mut self, index: u32) -> u32 {
        let bits = self.draws.next();
        self.group.counts.get(index as usize).map_or(0, |dice| dice.roll(bits).unsigned_abs())
    }

    #[inline(never)]
    fn roll_table(&mut self, gives: Gives, count: u32) {
        match gives {
            Gives::Table(inner) => (0..count).for_each(|_| self.roll(inner)),
            Gives::Distinct(inner) => self.pick_distinct(inner, count),
            Gives::Item(_) | Gives::Nothing => {}
        }
    }

    #[inline(never)]
    fn pick_distinct(&mut self, index: u32, count: u32) {
        let Some(list) = self.group.lists.get(index as usize) else { return };
        let (rows, mut taken) = (self.rows(list.first_weighted, list.end), [0; MAX_DISTINCT]);
        for picks in 0..MAX_DISTINCT.min(count as usize) {
            let is_taken = |index| taken.iter().take(picks).any(|&other| other == index);
            let Some((index, row)) = self.pick_item(rows, is_taken) else { return };
            taken[picks] = index;
            self.give_row(row);
        }
    }
}
