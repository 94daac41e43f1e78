//! How heavy a roll's tails can be. It limits what unweighed totals can add to the moments.

/// For every p ≥ 16, (E|X|^p)^(1/p) ≤ size · (p/16)^degree. So `size` bounds the L¹⁶ norm.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Norm {
    pub size: f64,
    /// How many unlimited explosions multiply in it.
    degree: u32,
    /// Whether it depends on a name whose value is not known, as other parts of the roll may.
    is_named: bool,
}

impl Norm {
    pub const UNKNOWN: Self = Self { size: f64::MAX, degree: 0, is_named: false };

    /// Given that |X| never exceeds `furthest`.
    pub fn at_most(self, furthest: f64) -> Self {
        if self.size < furthest { self } else { Self { size: furthest, ..Self::UNKNOWN } }
    }

    pub fn named(self) -> Self {
        Self { is_named: true, ..self }
    }

    fn with(self, other: Self, size: f64, degree: u32) -> Self {
        Self { size: size.min(f64::MAX), degree, is_named: self.is_named || other.is_named }
    }

    /// Minkowski's inequality, which needs no independence.
    pub fn plus(self, other: Self) -> Self {
        self.with(other, self.size + other.size, self.degree.max(other.degree))
    }

    pub fn max(self, other: Self) -> Self {
        self.with(other, self.size.max(other.size), self.degree.max(other.degree))
    }

    /// Norms multiply if the rolls are independent. If not, the Cauchy–Schwarz inequality needs
    /// each at twice the order.
    pub fn times(self, other: Self) -> Self {
        let degree = self.degree.saturating_add(other.degree);
        let are_tied = self.is_named && other.is_named && self.degree > 0 && other.degree > 0;
        let factor = if are_tied {
            1_u128.checked_shl(degree).map_or(f64::MAX, |factor| factor as f64)
        } else {
            1.0
        };
        self.with(other, self.size * other.size * factor, degree)
    }

    pub fn scaled(self, factor: f64) -> Self {
        self.with(self, self.size * factor, self.degree)
    }

    /// A run of these, where each try ends the run with a chance of 1 in `tries` or more.
    pub fn geometric(self, tries: u64) -> Self {
        // A geometric count N has E[N^p] ≤ p!·tries^p. 16! < 7¹⁶, and (p!)^(1/p) grows slower than p.
        self.with(self, self.size * 7.0 * tries as f64, self.degree + 1)
    }
}
