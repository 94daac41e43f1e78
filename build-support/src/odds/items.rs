//! One item's odds, and how those of a list's parts combine.

use super::count::Counted;

/// What a roll gives of one outcome.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ItemOdds {
    /// An index into the group's variants.
    pub variant: usize,
    /// Of at least one. It is 1 only if that is certain.
    pub chance: f64,
    /// How many, over all rolls.
    pub mean: f64,
    /// The fewest in a roll that gives any, or else 0.
    pub min: u64,
    /// The most.
    pub max: u64,
    /// Whether every roll gives it.
    pub is_certain: bool,
}

/// The chance of either of two independent events.
fn either(a: f64, b: f64) -> f64 {
    a + (1.0 - a) * b
}

/// The least of those that are not 0.
pub(super) fn least(a: u64, b: u64) -> u64 {
    if a == 0 || b == 0 { a + b } else { a.min(b) }
}

impl ItemOdds {
    /// A row that gives the item itself.
    pub(super) fn given(variant: usize, count: Counted<'_>) -> Self {
        let (min, max) = (count.least_above_0().into(), count.max().into());
        Self {
            variant,
            chance: count.at_least(1),
            mean: count.mean(),
            min,
            max,
            is_certain: count.min() > 0,
        }
    }

    /// If it happens only with this chance.
    pub(super) fn thinned(self, chance: f64, is_certain: bool) -> Self {
        if chance == 0.0 {
            return Self { variant: self.variant, ..Self::default() };
        }
        Self {
            chance: self.chance * chance,
            mean: self.mean * chance,
            is_certain: self.is_certain && is_certain,
            ..self
        }
    }

    /// Over `count` independent rolls.
    pub(super) fn repeated(self, count: Counted<'_>) -> Self {
        let fewest = u64::from(count.least_above_0());
        Self {
            variant: self.variant,
            chance: any_of(self.chance, count),
            mean: self.mean * count.mean(),
            min: self.min * if self.is_certain { fewest } else { fewest.min(1) },
            max: self.max * u64::from(count.max()),
            is_certain: self.is_certain && count.min() > 0,
        }
    }

    /// With an independent part of the same roll.
    pub(super) fn and(self, other: Self) -> Self {
        let sure = |part: Self| if part.is_certain { part.min } else { 0 };
        let is_certain = self.is_certain || other.is_certain;
        Self {
            variant: self.variant,
            chance: either(self.chance, other.chance),
            mean: self.mean + other.mean,
            min: if is_certain { sure(self) + sure(other) } else { least(self.min, other.min) },
            max: self.max + other.max,
            is_certain,
        }
    }

    /// With another row of the same pick. Both are already thinned.
    pub(super) fn or(self, other: Self) -> Self {
        Self {
            variant: self.variant,
            chance: self.chance + other.chance,
            mean: self.mean + other.mean,
            min: least(self.min, other.min),
            max: self.max.max(other.max),
            is_certain: false,
        }
    }

    /// With no rounding across the edge of certainty or of impossibility.
    pub(super) fn settled(self) -> Self {
        let chance = match self {
            Self { is_certain: true, .. } => 1.0,
            Self { max: 0, .. } => 0.0,
            _ => self.chance.clamp(f64::MIN_POSITIVE, 1.0 - f64::EPSILON / 2.0),
        };
        Self { chance, ..self }
    }
}

/// The chance of a success in `count` attempts.
fn any_of(chance: f64, count: Counted<'_>) -> f64 {
    let log_miss = libm::log1p(-chance.min(1.0));
    let within = |attempts: u32| match attempts {
        0 => 0.0,
        1 => chance,
        _ => -libm::expm1(log_miss * f64::from(attempts)),
    };
    let Counted::Range(low, high) = count else {
        return count.each().map(|(attempts, share)| share * within(attempts)).sum();
    };
    // By doubling: the sum of `within` over the attempts under `done`.
    let (width, mut done, mut sum) = (high - low + 1, 1, 0.0);
    for bit in (0..width.ilog2()).rev() {
        let first = within(done);
        sum += f64::from(done) * first + (1.0 - first) * sum;
        done *= 2;
        if width >> bit & 1 == 1 {
            sum += within(done);
            done += 1;
        }
    }
    either(within(low), sum / f64::from(width))
}
