//! More bits from one roll's, by SplitMix64 (Steele, Lea and Flood, 2014).

const GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Clone, Copy)]
pub(crate) struct SplitMix(u64);

impl SplitMix {
    #[inline]
    pub const fn new(bits: u64) -> Self {
        Self(bits)
    }

    /// The next draw, which is used up only if `is_wanted`. That is often a toss-up, so it must not branch.
    #[inline]
    pub const fn next_if(&mut self, is_wanted: bool) -> u64 {
        let draw = Self(self.0).next();
        self.0 = self.0.wrapping_add(GAMMA * is_wanted as u64);
        draw
    }

    /// Even the first is unrelated to a roll of the bits themselves.
    #[inline]
    pub const fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GAMMA);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }
}
