//! More bits from one roll's, by SplitMix64 (Steele, Lea and Flood, 2014).

pub(crate) struct SplitMix(u64);

impl SplitMix {
    #[inline]
    pub const fn new(bits: u64) -> Self {
        Self(bits)
    }

    /// Even the first is unrelated to a roll of the bits themselves.
    #[inline]
    pub const fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }
}
