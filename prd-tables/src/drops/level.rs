use super::list::DropList;
use super::player_list::PlayerList;

/// A [`DropList`] or a [`PlayerList`] whose rows depend on a level, such as a depth or a difficulty.
///
/// A list under `[drops]` is one if a row has a `level`, or if it rolls a list that is one. Choose the
/// level with `at`, then roll: `ZOMBIE.at(12).roll(bits, give)`.
///
/// Two are equal when their digests are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ByLevel<L> {
    list: L,
    /// The hash of the list's digest, which `at` need only carry on.
    hashed: u64,
}

/// `digest` is the list's own.
#[must_use]
pub const fn by_level<L>(list: L, digest: u64) -> ByLevel<L> {
    ByLevel { list, hashed: fnv(0xcbf2_9ce4_8422_2325, digest) }
}

impl<T> ByLevel<DropList<T>> {
    /// The list at that level, which reaches nested tables. Any `u32` is a level.
    #[inline]
    #[must_use]
    pub const fn at(self, level: u32) -> DropList<T> {
        DropList { level, digest: fnv(self.hashed, level as u64), ..self.list }
    }

    /// A hash of which bits give what, at every level. It is the same on every machine and in every release.
    #[inline]
    #[must_use]
    pub const fn digest(self) -> u64 {
        self.list.digest
    }
}

impl<T> ByLevel<PlayerList<T>> {
    /// The list at that level, which reaches nested tables. Any `u32` is a level, and a counter is the
    /// same at all of them.
    #[inline]
    #[must_use]
    pub const fn at(self, level: u32) -> PlayerList<T> {
        PlayerList(ByLevel { list: self.list.0, hashed: self.hashed }.at(level))
    }

    /// A hash of which bits and which memory give what, at every level. It is the same on every machine
    /// and in every release.
    #[inline]
    #[must_use]
    pub const fn digest(self) -> u64 {
        self.list.0.digest
    }
}

/// Carries an FNV-1a-64 hash on over the number's bytes, lowest first.
#[inline]
const fn fnv(mut hash: u64, number: u64) -> u64 {
    let mut shift = 0;
    while shift < u64::BITS {
        hash = (hash ^ ((number >> shift) & 0xff)).wrapping_mul(0x100_0000_01b3);
        shift += 8;
    }
    hash
}
