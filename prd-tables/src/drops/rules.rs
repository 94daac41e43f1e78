//! What a group's rows do with a player's memory, as generated code spells it. These signatures never change.

use crate::Pity;

/// A group's rules, and all that they refer to by index.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(crate) rules: &'static [Rule],
    pub(crate) resets: &'static [u32],
    pub(crate) curves: &'static [Pity],
    pub(crate) counters: &'static [&'static str],
}

/// One rule. Its flags say which of its numbers count.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    flags: u32,
    pub(crate) curve: u32,
    pub(crate) misses: u32,
    pub(crate) once: u32,
    pub(crate) first_reset: u32,
    pub(crate) end_of_resets: u32,
    pub(crate) level: u32,
    amount: u32,
}

impl Rule {
    pub(crate) const NONE: Self = rule([0; 8]);
    pub(crate) const CURVE: u32 = 1;
    pub(crate) const ONCE: u32 = 2;
    pub(crate) const REST: u32 = 4;
    pub(crate) const NO_REPEATS: u32 = 8;
    pub(crate) const REFILLS: u32 = 16;
    const UP: u32 = 32;
    const DOWN: u32 = 64;
    const TO: u32 = 128;
    pub(crate) const MOVES: u32 = Self::UP | Self::DOWN | Self::TO;
    /// It zeroes some counters. Generated code does not spell this flag.
    pub(crate) const RESETS: u32 = 256;

    /// Whether it has any of those flags.
    #[inline]
    pub(crate) fn has(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }

    /// The level after its move.
    #[inline]
    pub(crate) fn moved(&self, level: u32) -> u32 {
        match self.flags & Self::MOVES {
            Self::UP => level.saturating_add(self.amount),
            Self::DOWN => level.saturating_sub(self.amount),
            _ => self.amount,
        }
    }
}

/// A rule, as the build library's `RuleRecord` lays it out.
#[must_use]
pub const fn rule(numbers: [u32; 8]) -> Rule {
    let [flags, curve, misses, once, first_reset, end_of_resets, level, amount] = numbers;
    let flags = if first_reset < end_of_resets { flags | Rule::RESETS } else { flags };
    Rule { flags, curve, misses, once, first_reset, end_of_resets, level, amount }
}

/// Each of `resets` is an index into `counters`.
#[must_use]
pub const fn rules(
    rules: &'static [Rule],
    resets: &'static [u32],
    curves: &'static [Pity],
    counters: &'static [&'static str],
) -> Rules {
    Rules { rules, resets, curves, counters }
}
