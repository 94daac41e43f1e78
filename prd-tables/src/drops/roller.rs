//! One roll of a list. Replays depend on the order of its draws, which `docs/porting.md` specifies.
//!
//! Every index is in range. Each is checked only so that no panic is linked. What is not inlined takes
//! the draws by value and gives them back, which keeps them in a register.

use super::group::{DropGroup, Gives, List, Row};
use crate::guide::ALL_BITS;
use crate::split_mix::SplitMix;
use crate::units::CERTAIN;
use crate::{below, scaled};

/// The scale of a row that luck leaves alone.
const PLAIN: u32 = 100;
const MAX_DISTINCT: usize = 16;

/// Whether a draw succeeds, at a chance in units of 2^-63 that is scaled.
#[inline]
pub(super) fn is_under(draw: u64, threshold: u64, scale: u32) -> bool {
    u128::from(draw / 2) * u128::from(PLAIN) < u128::from(threshold) * u128::from(scale)
}

pub(super) struct Roller<'g, T: 'static, Allows, Give> {
    pub group: &'g DropGroup<T>,
    /// The level of the list that is being rolled.
    pub level: u32,
    /// The scale of a lucky row.
    lucky: u32,
    allows: Allows,
    give: Give,
}

impl<'g, T: Copy, Allows: Fn(T) -> bool, Give: FnMut(T, u32)> Roller<'g, T, Allows, Give> {
    #[inline]
    pub fn new(group: &'g DropGroup<T>, level: u32, luck: i32, allows: Allows, give: Give) -> Self {
        Self { group, level, lucky: PLAIN.saturating_add_signed(luck), allows, give }
    }

    /// The pick comes last, so a chain of picks is a loop and takes no stack.
    #[inline(always)]
    pub fn roll(&mut self, mut index: u32, draws: &mut SplitMix) {
        while let Some(mut list) = self.group.lists.get(index as usize) {
            if list.has(List::BANDS) {
                let (Some(band), level) = self.group.resolve(index, self.level) else { return };
                (list, self.level) = (band, level);
            }
            for row in self.group.own(list) {
                if self.drops(row, draws) && self.is_allowed(row) {
                    let bits = if row.is_drawn() { draws.next() } else { 0 };
                    self.give_row(row, bits, draws);
                }
            }
            let Some(row) = self.pick(list, draws) else { return };
            match row {
                &Row {
                    gives: Gives::Table(inner), least: 1, more: 0, is_rolled: false, ..
                } => index = inner,
                _ => return self.give_row(row, draws.next_if(row.is_drawn()), draws),
            }
        }
    }

    #[inline]
    pub fn scale(&self, row: &Row) -> u32 {
        if row.is_lucky { self.lucky } else { PLAIN }
    }

    #[inline]
    pub fn is_allowed(&self, row: &Row) -> bool {
        let Gives::Item(item) = row.gives else { return true };
        self.group.outcomes.get(item as usize).is_none_or(|&item| (self.allows)(item))
    }

    #[inline]
    pub fn drops(&self, row: &Row, draws: &mut SplitMix) -> bool {
        (row.threshold == CERTAIN && !row.is_lucky)
            || is_under(draws.next(), row.threshold, self.scale(row))
    }

    #[inline(always)]
    pub fn pick(&self, list: &List, draws: &mut SplitMix) -> Option<&'static Row> {
        let rows = self.group.weighted(list);
        if rows.is_empty() {
            return None;
        }
        let bits = draws.next();
        let row = if self.lucky == PLAIN || list.lucky_bits == 0 {
            // A guide table (Chen and Asau, 1974).
            let part = list.guide as usize + (bits >> list.shift) as usize;
            let index = usize::from(*self.group.guides.get(part)?);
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
            let is_left =
                matches!(row.gives, Gives::Item(_)) && !is_taken(index) && self.is_allowed(row);
            (row.threshold, if is_left { self.scale(row) } else { 0 })
        });
        scaled::pick(scaled, bits)
    }

    #[inline(always)]
    pub fn count(&self, row: &Row, bits: u64) -> u32 {
        if row.is_rolled {
            self.group
                .counts
                .get(row.least as usize)
                .map_or(0, |dice| dice.roll(bits).unsigned_abs())
        } else {
            row.least.wrapping_add(below(row.more.wrapping_add(1), bits))
        }
    }

    /// `bits` are for its count. Tables are out of line, or this would become a jump table, which is slower.
    #[inline(always)]
    pub fn give_row(&mut self, row: &Row, bits: u64, draws: &mut SplitMix) {
        let count = self.count(row, bits);
        if let Gives::Item(item) = row.gives {
            if let Some(&item) = self.group.outcomes.get(item as usize).filter(|_| count > 0) {
                (self.give)(item, count);
            }
        } else if row.gives != Gives::Nothing {
            *draws = self.roll_table(row.gives, count, *draws);
        }
    }

    #[inline(never)]
    pub fn roll_table(&mut self, gives: Gives, count: u32, mut draws: SplitMix) -> SplitMix {
        match gives {
            Gives::Table(inner) => {
                let level = self.level;
                for _ in 0..count {
                    self.roll(inner, &mut draws);
                    self.level = level;
                }
            }
            Gives::Distinct(inner) => draws = self.pick_distinct(inner, count, draws),
            Gives::Item(_) | Gives::Nothing => {}
        }
        draws
    }

    #[inline(never)]
    fn pick_distinct(&mut self, index: u32, count: u32, mut draws: SplitMix) -> SplitMix {
        let list = self.group.resolve(index, self.level).0;
        let rows = list.map_or(&[][..], |list| self.group.weighted(list));
        let mut taken = [0; MAX_DISTINCT];
        for picks in 0..MAX_DISTINCT.min(count as usize) {
            let is_taken = |index| taken.iter().take(picks).any(|&other| other == index);
            let picked = self.pick_item(rows, is_taken, draws.next());
            let Some((index, row)) = picked.and_then(|index| Some((index, rows.get(index)?)))
            else {
                break;
            };
            taken[picks] = index;
            self.give_row(row, draws.next_if(row.is_drawn()), &mut draws);
        }
        draws
    }
}
