use core::fmt;
use core::hash::{Hash, Hasher};

use super::list::{DropList, Source};
use super::player_roller::PlayerRoller;
use super::roller::Roller;
use crate::Memory;
use crate::split_mix::SplitMix;

/// A drop list that remembers the player: one with pity, a drop that comes once, no repeats, or a level
/// of its own. Each roll takes that player's [`Memory`].
///
/// A list under `[drops]` is one if it, or a list that it rolls, uses any of those.
///
/// ```
/// # #[cfg(feature = "load")] {
/// use std::collections::BTreeMap;
///
/// let catalog = prd_tables::Catalog::load("drops.boss = [{ item = 'Trophy', once = true }]")?;
/// let (boss, mut memory, mut bag) = (catalog.list("boss", 0).unwrap(), BTreeMap::new(), Vec::new());
/// for bits in [7, 8] {
///     boss.roll(&mut memory, bits, |item, count| bag.push((item, count)));
/// }
/// assert_eq!(bag, [("Trophy", 1)]);
/// assert_eq!(memory["BOSS/Trophy"], 1);
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Two lists are equal when their digests are.
#[derive(Clone, Copy)]
pub struct PlayerList<T: 'static>(pub(crate) DropList<T>);

impl<T: Copy> PlayerList<T> {
    /// Rolls the whole list, as [`DropList::roll`] does, and updates the counters that it uses.
    #[inline]
    pub fn roll(self, memory: &mut (impl Memory + ?Sized), bits: u64, give: impl FnMut(T, u32)) {
        self.roll_as::<true>(memory, 0, |_| true, bits, give);
    }

    /// Rolls with luck, and with only the items that `allows` accepts, as [`DropList::roll_with`] does.
    ///
    /// Luck does not stop an attempt that cannot miss. The filter never uses up a guarantee: a row that
    /// it refuses makes no attempt, and changes no counter.
    #[inline]
    pub fn roll_with(
        self,
        memory: &mut (impl Memory + ?Sized),
        luck: i32,
        allows: impl Fn(T) -> bool,
        bits: u64,
        give: impl FnMut(T, u32),
    ) {
        self.roll_as::<false>(memory, luck, allows, bits, give);
    }

    #[inline]
    fn roll_as<const IS_PLAIN: bool>(
        self,
        memory: &mut (impl Memory + ?Sized),
        luck: i32,
        allows: impl Fn(T) -> bool,
        bits: u64,
        give: impl FnMut(T, u32),
    ) {
        let DropList { group, index, level, .. } = self.0;
        let group = match group {
            Source::Generated(group) => &group(),
            #[cfg(feature = "load")]
            Source::Loaded(group) => group,
        };
        let plain = Roller::<_, _, _, IS_PLAIN>::new(group, level, luck, allows, give);
        PlayerRoller::new(plain, memory).roll(index, level, &mut SplitMix::new(bits));
    }
}

impl<T> PlayerList<T> {
    /// A hash of which bits and which memory give what, by the names of the items and the counters. It is
    /// the same on every machine and in every release.
    #[inline]
    #[must_use]
    pub const fn digest(self) -> u64 {
        self.0.digest
    }
}

/// It rolls as that list does, and leaves the memory alone.
impl<T> From<DropList<T>> for PlayerList<T> {
    fn from(list: DropList<T>) -> Self {
        Self(list)
    }
}

impl<T> PartialEq for PlayerList<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for PlayerList<T> {}

impl<T> Hash for PlayerList<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> fmt::Debug for PlayerList<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PlayerList")
            .field("digest", &format_args!("{:#018x}", self.0.digest))
            .finish_non_exhaustive()
    }
}
