//! What generated code calls. Games check that code in, so these signatures never change.

use crate::catalog::Entries;
use crate::drops::Source;
use crate::{Catalog, Chance, Dice, DropList, Loot, Pity, PlayerList};

pub use crate::catalog::Table;
pub use crate::dice::{Odds, dice};
pub use crate::drops::by_level;
pub use crate::drops::group::{self as drops, DropGroup};
pub use crate::guide::GuideTable as Rolls;
pub use crate::{__v1_constants as constants, __v1_outcomes as outcomes};
#[cfg(feature = "macros")]
pub use prd_tables_macros::{expand_dice, expand_loot, expand_pity, expand_prd_table};

/// A chance of `ppm` parts per million.
#[must_use]
pub const fn chance(ppm: u32) -> Chance {
    Chance::from_ppm(ppm)
}

/// A curve as `docs/porting.md` gives it, with `hard` 0 if there is none.
#[must_use]
pub const fn pity(
    listed: &'static [u64],
    base: u64,
    step: u64,
    soft: u32,
    hard: u32,
    digest: u64,
    rate: f64,
) -> Pity {
    let (flat_misses, certain_misses) = (soft.saturating_sub(2), (hard as u64).wrapping_sub(1));
    Pity { listed, base, step, flat_misses, certain_misses, digest, rate }
}

/// `indexes` rolls an index into `outcomes`, which is not empty.
#[must_use]
pub const fn loot<T: Copy>(indexes: Dice, outcomes: &'static [T]) -> Loot<T> {
    Loot::new(indexes, outcomes)
}

/// The same table, with a name for each outcome.
#[must_use]
pub const fn named<T>(table: Loot<T>, names: &'static [&'static str]) -> Loot<&'static str> {
    loot(table.indexes, names)
}

/// The list at `index` in the group.
#[must_use]
pub const fn drop_list<T>(group: fn() -> DropGroup<T>, index: u32, digest: u64) -> DropList<T> {
    DropList { group: Source::Generated(group), index, level: 0, digest }
}

/// The same list, which remembers.
#[must_use]
pub const fn player_list<T>(list: DropList<T>) -> PlayerList<T> {
    PlayerList(list)
}

/// The labels are in the order of their bytes.
#[must_use]
pub const fn catalog(tables: &'static [(&'static str, Table)], digest: u64) -> Catalog {
    Catalog { entries: Entries::Generated(tables), digest }
}
