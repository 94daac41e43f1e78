//! One roll of a list. Replays depend on the order of its draws, which `docs/porting.md` specifies.
//!
//! Every index is in range. Each is checked only so that no panic is linked. What is not inlined takes
//! the draws by value and gives them back, which keeps them in a register.

use super::group::{DropGroup, List, Row};
use crate::guide::ALL_BITS;
use crate::split_mix::SplitMix;
use crate::{below, scaled};

/// The scale of a row that luck leaves alone.
const PLAIN: u32 = 100;
const MAX_DISTINCT: usize = 16;

/// Whether a draw succeeds, at a chance in units of 2^-63 that is scaled.
#[inline]
pub(super) fn is_under(draw: u64, threshold: u64, scale: u32) -> bool {
    if scale == PLAIN {
        return draw / 2 < threshold;
    }
    u128::from(draw / 2) * u128::from(PLAIN) < u128::from(threshold) * u128::from(scale)
}

/// `IS_PLAIN` promises that there is no luck and no filter, so the code for those is left out.
pub(super) struct Roller<'g, T: 'static, Allows, Give, const IS_PLAIN: bool> {
    pub group: &'g DropGroup<T>,
    /// The level of the list that is being rolled.
    pub level: u32,
    /// The scale of a lucky row.
    lucky: u32,
    allows: Allows,
    give: Give,
}

impl<'g, T: Copy, Allows: Fn(T) -> bool, Give: FnMut(T, u32), const IS_PLAIN: bool>
    Roller<'g, T, Allows, Give, IS_PLAIN>
{
    #[inline]
    pub fn new(group: &'g DropGroup<T>, level: u32, luck: i32, allows: Allows, give: Give) -> Self {
        Self { group, level, lucky: PLAIN.saturating_add_signed(luck), allows, give }
    }

    /// The pick comes last, so a chain of picks is a loop and takes no stack.
    #[inline(always)]
    pub fn roll(&mut self, mut index: u32, draws: &mut SplitMix) {
        while let Some(list) = self.group.lists.get(index as usize) {
            for row in self.group.own(list) {
                if self.drops(row, draws) && self.is_allowed(row) {
                    if row.has(Row::ITEM) && !row.has(Row::DRAWN) {
                        self.give_item(row, row.least);
                    } else {
                        self.give_row(row, self.count(row, draws), draws);
                    }
                }
            }
            let Some(row) = self.pick(list, draws) else { return };
            if !row.has(Row::LINK) {
                return self.give_row(row, self.count(row, draws), draws);
            }
            index = row.target;
        }
    }

    #[inline]
    pub fn scale(&self, row: &Row) -> u32 {
        if !IS_PLAIN && row.has(Row::LUCKY) { self.lucky } else { PLAIN }
    }

    #[inline]
    pub fn is_allowed(&self, row: &Row) -> bool {
        !row.has(Row::ITEM)
            || self.group.outcomes.get(row.target as usize).is_none_or(|&item| (self.allows)(item))
    }

    #[inline]
    pub fn drops(&self, row: &Row, draws: &mut SplitMix) -> bool {
        row.has(Row::ALWAYS) || is_under(draws.next(), row.threshold, self.scale(row))
    }

    #[inline(always)]
    pub fn pick(&mut self, list: &List, draws: &mut SplitMix) -> Option<&'static Row> {
        if !list.has(List::WEIGHTED) {
            return if list.has(List::BANDS) {
                self.group.band(list, &mut self.level)
            } else {
                None
            };
        }
        let bits = draws.next();
        let row = if IS_PLAIN || self.lucky == PLAIN || list.lucky_bits == 0 {
            // A guide table (Chen and Asau, 1974). The list's last row takes any bits.
            let part = list.guide as usize + (bits >> list.shift) as usize;
            let mut index = list.first_picked as usize + usize::from(*self.group.guides.get(part)?);
            while bits > self.group.rows.get(index)?.threshold {
                index += 1;
            }
            self.group.rows.get(index)?
        } else {
            let rows = self.group.picked(list);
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
            let rows = self.group.picked(list);
            rows.get(self.pick_item(rows, |_| false, draws.next())?)
        }
    }

    /// The index of one of the allowed items that is not taken.
    #[inline(never)]
    fn pick_item(
        &self,
        rows: &[Row],
        is_taken: impl Fn(usize) -> bool,
        bits: u64,
    ) -> Option<usize> {
        let scaled = rows.iter().enumerate().map(|(index, row)| {
            let is_left = row.has(Row::ITEM) && !is_taken(index) && self.is_allowed(row);
            (row.threshold, if is_left { self.scale(row) } else { 0 })
        });
        scaled::pick(scaled, bits)
    }

    #[inline(always)]
    pub fn count(&self, row: &Row, draws: &mut SplitMix) -> u32 {
        let bits = draws.next_if(row.has(Row::DRAWN));
        if row.has(Row::ROLLED) {
            self.roll_dice(row.least, bits)
        } else {
            row.least.wrapping_add(below(row.more.wrapping_add(1), bits))
        }
    }

    #[cold]
    #[inline(never)]
    fn roll_dice(&self, index: u32, bits: u64) -> u32 {
        self.group.counts.get(index as usize).map_or(0, |dice| dice.roll(bits).unsigned_abs())
    }

    #[inline(always)]
    fn give_item(&mut self, row: &Row, count: u32) {
        if let Some(&item) = self.group.outcomes.get(row.target as usize).filter(|_| count > 0) {
            (self.give)(item, count);
        }
    }

    #[inline(always)]
    pub fn give_row(&mut self, row: &Row, count: u32, draws: &mut SplitMix) {
        if row.has(Row::ITEM) {
            self.give_item(row, count);
        } else if row.has(Row::TABLE) {
            *draws = self.roll_table(row.target, count, *draws);
        } else if row.has(Row::DISTINCT) {
            *draws = self.pick_distinct(row.target, count, *draws);
        }
    }

    #[inline(never)]
    pub fn roll_table(&mut self, index: u32, count: u32, mut draws: SplitMix) -> SplitMix {
        let level = self.level;
        for _ in 0..count {
            self.roll(index, &mut draws);
            self.level = level;
        }
        draws
    }

    #[inline(never)]
    fn pick_distinct(&mut self, index: u32, count: u32, mut draws: SplitMix) -> SplitMix {
        let rows = self.group.flat(index, self.level).unwrap_or_default();
        let mut taken = [0; MAX_DISTINCT];
        for picks in 0..MAX_DISTINCT.min(count as usize) {
            let is_taken = |index| taken.iter().take(picks).any(|&other| other == index);
            let picked = self.pick_item(rows, is_taken, draws.next());
            let Some((index, row)) = picked.and_then(|index| Some((index, rows.get(index)?)))
            else {
                break;
            };
            taken[picks] = index;
            self.give_row(row, self.count(row, &mut draws), &mut draws);
        }
        draws
    }
}
