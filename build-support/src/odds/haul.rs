//! A weight that follows one outcome through a roll.

use super::chain::Weight;
use super::items::{ItemOdds, least};
use crate::base::budget::{Budget, Exceeded};

#[derive(Clone, Copy)]
pub(super) struct Haul {
    /// The chances of the paths that give none, and of those that give any.
    none: f64,
    some: f64,
    mean: f64,
    /// The fewest on any path, and on one that gives any, which is 0 if none does.
    fewest: u64,
    min: u64,
    pub max: u64,
}

impl Haul {
    pub fn of(&ItemOdds { chance, mean, min, max, is_certain, .. }: &ItemOdds) -> Self {
        Self {
            none: 1.0 - chance,
            some: chance,
            mean,
            fewest: if is_certain { min } else { 0 },
            min,
            max,
        }
    }

    pub fn odds(self, variant: usize) -> ItemOdds {
        let Self { some, mean, fewest, min, max, .. } = self;
        ItemOdds { variant, chance: some, mean, min, max, is_certain: fewest > 0 }.settled()
    }
}

impl Weight for Haul {
    fn zero() -> Self {
        Self { fewest: u64::MAX, ..Self::chance(0.0) }
    }

    fn chance(chance: f64) -> Self {
        Self { none: chance, some: 0.0, mean: 0.0, fewest: 0, min: 0, max: 0 }
    }

    fn add_product(&mut self, a: &Self, b: &Self, _: &mut Budget) -> Result<(), Exceeded> {
        let with =
            |ours: &Self, theirs: &Self| if ours.min == 0 { 0 } else { ours.min + theirs.fewest };
        self.none += a.none * b.none;
        self.some += a.some * (b.none + b.some) + a.none * b.some;
        self.mean += a.mean * (b.none + b.some) + (a.none + a.some) * b.mean;
        self.fewest = self.fewest.min(a.fewest + b.fewest);
        self.min = least(self.min, least(with(a, b), with(b, a)));
        self.max = self.max.max(a.max + b.max);
        Ok(())
    }
}
