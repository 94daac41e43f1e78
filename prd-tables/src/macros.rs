//! Wrappers that hand the procedural macros `$crate`, so that a renamed dependency works.

/// Solves a roll at compile time, as a [`Dice`](crate::Dice) fit for a `const` or a `static`.
///
/// ```
/// use prd_tables::{Dice, dice};
///
/// const ATTACK: Dice = dice!("x20+x10");
/// assert_eq!(ATTACK.min(), 2);
/// assert_eq!(dice!("p(x20+x10>=20)").probability(1), 44.0 / 125.0);
/// ```
///
/// | Write | For |
/// |---|---|
/// | `3d6+2`, `d%`, `4dF`, `d[1,1,2]` | plain dice |
/// | `x20`, `3d6!`, `d6!p`, `6d4xo` | exploding dice, with no cap on explosions |
/// | `4d6k3`, `2d20kl1`, `d10ro1` | keeping, dropping and rerolling |
/// | `6d10cs>=8`, `d20+5>=15` | counting successes, and conditions (1 or 0) |
/// | `max(x4,x6)`, `min(2#d20)` | pools |
///
/// The manual's `notation.md` has the rest. A roll that is malformed, ambiguous or too
/// large is a compile error that says what to write. Macros run unoptimised, so very large rolls
/// belong in `tables.toml`, for `prd-tables gen`.
#[macro_export]
macro_rules! dice {
    ($($roll:tt)*) => {
        $crate::__v1::expand_dice!($crate $($roll)*)
    };
}

/// Solves a pity curve at compile time, as a [`Pity`](crate::Pity) fit for a `const` or a `static`.
///
/// ```
/// use prd_tables::pity;
///
/// let ramp = pity!(base = "0.6%", soft = 74, step = "6%", hard = 90); // attempt 74 is the first raised
/// let flat = pity!(base = "1/50", hard = 50); // attempt 50 cannot miss
/// let prd = pity!(rate = "10%", hard = 21); // a PRD whose rate is 10%, cap included
/// let listed = pity!(attempts = ["30%", "35%", "50%"]); // the last holds from then on
/// assert_eq!([ramp, flat, prd, listed].map(|pity| pity.guaranteed_by()), [Some(90), Some(50), Some(21), None]);
/// ```
///
/// The manual's `pity-and-loot.md` has the rules.
#[macro_export]
macro_rules! pity {
    ($($keys:tt)*) => {
        $crate::__v1::expand_pity!($crate $($keys)*)
    };
}

/// Solves a table of `Copy` constants at compile time, as a [`Loot`](crate::Loot) fit for a `const` or
/// a `static`.
///
/// ```
/// use prd_tables::{Loot, loot};
///
/// #[derive(Clone, Copy)]
/// enum Item {
///     Gold,
///     Gem(u8),
/// }
///
/// const BY_WEIGHT: Loot<Item> = loot!(Item::Gold => 35, Item::Gem(2) => 5);
/// const BY_CHANCE: Loot<Item> = loot!(Item::Gold => "rest", Item::Gem(2) => "1 in 8");
/// assert_eq!(BY_WEIGHT.digest(), BY_CHANCE.digest());
/// ```
///
/// A table has all weights, or all chances. Chances add up to exactly 100%, or one is `"rest"`.
/// The manual's `pity-and-loot.md` has the rules, and nested tables.
#[macro_export]
macro_rules! loot {
    ($($outcome:expr => $share:expr),* $(,)?) => {
        $crate::__v1::loot($crate::__v1::expand_loot!($crate $($share,)*), const { &[$($outcome),*] })
    };
}

/// Solves the standard `f64` tables at compile time, and defines them where it stands.
///
/// - `pub const PRD_C: [f64; 101]`: the PRD constant, indexed by percent.
/// - `pub const X4_PMF`, `X6_PMF`, `X8_PMF`, `X10_PMF`, `X12_PMF`, `X20_PMF: [f64; N]`: the chance
///   of each total of an exploding die, indexed by total.
///
/// ```
/// prd_tables::prd_table!();
///
/// assert_eq!(PRD_C[25], 0.08474409185231704);
/// assert_eq!(X6_PMF[7], 1.0 / 36.0);
/// ```
///
/// They equal the arrays in [`tables`](crate::tables), and are for display and analysis. Roll with
/// [`Prd`](crate::Prd) and [`Dice`](crate::Dice), which use no floats.
#[macro_export]
macro_rules! prd_table {
    ($($unexpected:tt)*) => {
        $crate::__v1::expand_prd_table! { $($unexpected)* }
    };
}
