//! One roll of a list. Replays depend on the order of its draws, which `docs/porting.md` specifies.
//!
//! Every index is in range. Each is checked only so that no panic is linked.

use super::group::{Count, DropGroup, Gives, Row};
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
            let Some(row) = self.pick(self.rows(list.first_weighted, list.end), list.has_luck)
            else {
                return;
            };
            match (row.gives, row.count) {
                (Gives::Table(inner), Count::Range(1, 1)) => index = inner,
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
    fn pick(&mut self, rows: &'static [Row], has_luck: bool) -> Option<&'static Row> {
        if rows.is_empty() {
            return None;
        }
        let bits = self.draws.next();
        let row = if has_luck && self.lucky != PLAIN {
            rows.get(pick_scaled(rows, |_, row| self.scale(row), bits)?)?
        } else {
            rows.get(rows.partition_point(|row| row.threshold < bits))?
        };
        if self.is_allowed(row) { Some(row) } else { self.pick_item(rows, &[]).map(|(_, row)| row) }
    }

    /// One of the allowed items whose index is not `taken`.
    fn pick_item(
        &mut self,
        rows: &'static [Row],
        taken: &[usize],
    ) -> Option<(usize, &'static Row)> {
        let bits = self.draws.next();
        let scale = |index, row: &Row| {
            let is_left = matches!(row.gives, Gives::Item(_))
                && !taken.contains(&index)
                && self.is_allowed(row);
            if is_left { self.scale(row) } else { 0 }
        };
        let index = pick_scaled(rows, scale, bits)?;
        Some((index, rows.get(index)?))
    }

    #[inline]
    fn give_row(&mut self, row: &Row) {
        let count = match row.count {
            Count::Range(low, high) if low == high => low,
            Count::Range(low, high) => {
                low.wrapping_add(below(high.wrapping_sub(low).wrapping_add(1), self.draws.next()))
            }
            Count::Roll(index) => {
                let bits = self.draws.next();
                self.group
                    .counts
                    .get(index as usize)
                    .map_or(0, |dice| dice.roll(bits).unsigned_abs())
            }
        };
        match row.gives {
            Gives::Item(item) if count > 0 => {
                if let Some(&item) = self.group.outcomes.get(item as usize) {
                    (self.give)(item, count);
                }
            }
            Gives::Item(_) | Gives::Nothing => {}
            Gives::Table(inner) => (0..count).for_each(|_| self.roll(inner)),
            Gives::Distinct(inner) => self.pick_distinct(inner, count),
        }
    }

    #[inline(never)]
    fn pick_distinct(&mut self, index: u32, count: u32) {
        let Some(list) = self.group.lists.get(index as usize) else { return };
        let (rows, mut taken) = (self.rows(list.first_weighted, list.end), [0; MAX_DISTINCT]);
        for picks in 0..MAX_DISTINCT.min(count as usize) {
            let Some((index, row)) = self.pick_item(rows, &taken[..picks]) else { return };
            taken[picks] = index;
            self.give_row(row);
        }
    }
}

#[inline]
fn pick_scaled(rows: &[Row], scale: impl Fn(usize, &Row) -> u32, bits: u64) -> Option<usize> {
    let scale_of = |index| rows.get(index).map_or(0, |row| scale(index, row));
    scaled::pick(rows.iter().map(|row| row.threshold), scale_of, bits)
}
