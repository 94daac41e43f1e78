use core::fmt;
use core::hash::{Hash, Hasher};

use super::group::DropGroup;
use super::roller::Roller;
use crate::split_mix::SplitMix;

/// Everything that one kill, chest or offer gives: rows that always drop, rows that drop by chance,
/// one pick among weighted rows, and the tables that those roll.
///
/// Make one under `[drops]` in `tables.toml`. The manual's `drop-lists.md` has the rules.
///
/// ```
/// # #[cfg(feature = "load")] {
/// let catalog = prd_tables::Catalog::load(
///     "drops.wolf = [{ item = 'Bones' }, { item = 'Coins', count = '3..12', chance = '50%' }]",
/// )?;
/// let mut bag = Vec::new();
/// catalog.drops("wolf").unwrap().roll(42, |item, count| bag.push((item, count)));
/// assert_eq!(bag[0], ("Bones", 1));
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Two lists are equal when their digests are.
#[derive(Clone, Copy)]
pub struct DropList<T: 'static> {
    pub(crate) group: Source<T>,
    pub(crate) index: u32,
    /// What `at` chose, or else 0.
    pub(crate) level: u32,
    pub(crate) digest: u64,
}

#[derive(Clone, Copy)]
pub(crate) enum Source<T: 'static> {
    /// A function, since the compiler would check all that a reference reaches once for each constant.
    Generated(fn() -> DropGroup<T>),
    #[cfg(feature = "load")]
    Loaded(&'static DropGroup<T>),
}

impl<T: Copy> DropList<T> {
    /// Rolls the whole list, and calls `give` with an item and its count for each row that gives one.
    ///
    /// The count is never 0. An item that is in several rows, or is rolled twice, is given each time.
    #[inline]
    pub fn roll(self, bits: u64, give: impl FnMut(T, u32)) {
        self.roll_as::<true>(0, |_| true, bits, give);
    }

    /// Rolls with luck, and with only the items that `allows` accepts. Both reach nested tables.
    ///
    /// `luck` is a bonus in percent to each `lucky` row's chance or weight: 100 doubles it, and −100 or
    /// less makes it 0. A weighted pick of an item that is not allowed is made again, among that list's
    /// allowed items. At luck 0, with all allowed, this is exactly [`roll`](Self::roll).
    #[inline]
    pub fn roll_with(
        self,
        luck: i32,
        allows: impl Fn(T) -> bool,
        bits: u64,
        give: impl FnMut(T, u32),
    ) {
        self.roll_as::<false>(luck, allows, bits, give);
    }

    #[inline]
    fn roll_as<const IS_PLAIN: bool>(
        self,
        luck: i32,
        allows: impl Fn(T) -> bool,
        bits: u64,
        give: impl FnMut(T, u32),
    ) {
        let group = match self.group {
            Source::Generated(group) => &group(),
            #[cfg(feature = "load")]
            Source::Loaded(group) => group,
        };
        Roller::<_, _, _, IS_PLAIN>::new(group, self.level, luck, allows, give)
            .roll(self.index, &mut SplitMix::new(bits));
    }
}

impl<T> DropList<T> {
    /// A hash of which bits give what, by the items' names, with nested tables included. It is the same
    /// on every machine and in every release.
    #[inline]
    #[must_use]
    pub const fn digest(self) -> u64 {
        self.digest
    }
}

impl<T> PartialEq for DropList<T> {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}

impl<T> Eq for DropList<T> {}

impl<T> Hash for DropList<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digest.hash(state);
    }
}

impl<T> fmt::Debug for DropList<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DropList")
            .field("digest", &format_args!("{:#018x}", self.digest))
            .finish_non_exhaustive()
    }
}
