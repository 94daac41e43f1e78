use core::fmt;
use core::num::ParseIntError;
use core::str::FromStr;

/// Random bits by key, with no state: the order in which systems ask cannot desync a game.
///
/// ```
/// use prd_tables::Seed;
///
/// let seed = Seed::new(42);
/// let (unit, source, tick) = (7, 0, 1200);
/// assert_eq!(seed.bits([unit, source, tick, 0]), seed.bits([unit, source, tick, 0]));
/// assert_ne!(seed.bits([unit, source, tick, 0]), seed.bits([unit, source, tick, 1]));
/// ```
///
/// Whoever knows the seed can look ahead at every roll. It is not for cryptography.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Seed(u64);

impl Seed {
    /// Any number is a good seed, 0 included.
    #[inline]
    #[must_use]
    pub const fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// The number that this was made from.
    #[inline]
    #[must_use]
    pub const fn get(self) -> u64 {
        self.0
    }

    /// 64 random bits for `key`, such as `[unit_id, source, tick, nth]`. Give each roll its own key.
    ///
    /// This is the first two words of Philox4x32-10, with `key` as its counter.
    #[inline]
    #[must_use]
    pub const fn bits(self, key: [u32; 4]) -> u64 {
        let [low, high, _, _] = philox(key, [self.0 as u32, (self.0 >> 32) as u32]);
        low as u64 | (high as u64) << 32
    }
}

impl fmt::Display for Seed {
    /// Writes its number in decimal.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Seed {
    type Err = ParseIntError;

    /// Reads a decimal number, with any white space around it.
    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        text.trim().parse().map(Self)
    }
}

#[inline]
const fn philox(mut counter: [u32; 4], mut key: [u32; 2]) -> [u32; 4] {
    let mut round = 0;
    while round < 10 {
        let first = counter[0] as u64 * 0xd251_1f53;
        let second = counter[2] as u64 * 0xcd9e_8d57;
        counter = [
            (second >> 32) as u32 ^ counter[1] ^ key[0],
            second as u32,
            (first >> 32) as u32 ^ counter[3] ^ key[1],
            first as u32,
        ];
        key = [key[0].wrapping_add(0x9e37_79b9), key[1].wrapping_add(0xbb67_ae85)];
        round += 1;
    }
    counter
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The vectors are Random123's.
    #[test]
    fn philox_gives_its_known_answers() {
        let zeros = [0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8];
        assert_eq!(philox([0; 4], [0; 2]), zeros);
        let ones = [0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd];
        assert_eq!(philox([u32::MAX; 4], [u32::MAX; 2]), ones);
        let counter = [0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344];
        let pi = [0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1];
        assert_eq!(philox(counter, [0xa4093822, 0x299f31d0]), pi);
        assert_eq!(Seed::new(0x299f31d0_a4093822).bits(counter), 0x94fdcceb_d16cfe09);
    }
}
