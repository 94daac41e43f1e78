//! What a row does with the player's memory. `docs/porting.md` specifies it.

/// Each counter here is an index into those of the group.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rule {
    /// The index of the curve that its chance follows, and the counter of that curve's misses.
    pub curve: Option<(usize, usize)>,
    /// The counter that spends it. A `no_repeats` row rolls a copy of its table in which every row has one.
    pub once: Option<usize>,
    /// Whether it is the `"rest"` of a pick that has a curve, or a row that can be spent.
    pub is_rest: bool,
    /// Its `no_repeats`.
    pub no_repeats: bool,
    /// Its `refills`.
    pub refills: bool,
    /// The counters that it zeroes, in the order of their names' bytes.
    pub resets: Vec<usize>,
    /// The counter of its list's level, and what it does to that.
    pub moves: Option<(usize, Move)>,
}

/// A change of level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// By so many, as far as `u32::MAX`.
    Up(u32),
    /// By so many, as far as 0.
    Down(u32),
    /// To that level.
    To(u32),
}

impl Move {
    /// The level after it.
    #[must_use]
    pub fn from(self, level: u32) -> u32 {
        match self {
            Self::Up(steps) => level.saturating_add(steps),
            Self::Down(steps) => level.saturating_sub(steps),
            Self::To(level) => level,
        }
    }
}
