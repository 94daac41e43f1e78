//! Streak-free crits, exact dice, pity, loot and drop lists that roll alike on every machine.
//!
//! The odds are solved at build time. This crate only rolls from the resulting tables: it is
//! `no_std`, never allocates or panics, and rolls with integers alone.
//!
//! ```
//! use prd_tables::{Chance, Prd, Seed, tables::X6};
//!
//! let seed = Seed::new(42);
//! let mut crit = Prd::new(Chance::from_percent(50));
//!
//! let crits = (0..4).filter(|&tick| crit.roll(seed.bits([7, 0, tick, 0]))).count();
//! assert!(crits >= 1); // at 50%, the fourth attempt cannot miss
//!
//! let damage = X6.roll(seed.bits([7, 1, 0, 0]));
//! assert!(damage >= 1 && damage % 6 != 0); // a six always explodes
//! ```
//!
//! Every roll takes `bits`, 64 uniformly random bits, from [`Seed`] or from any generator.
//! The manual is the folder `docs` of this crate's repository. Start with `crits.md` or `notation.md`.
//!
//! | Feature | Adds |
//! |---|---|
//! | `macros` (default) | `dice!`, `pity!`, `loot!` and `prd_table!` |
//! | `alloc` | [`Memory`] for `BTreeMap<String, u32>`, which needs an allocator |
//! | `load` | `Catalog::load` and `FromStr` for [`Dice`], which solve at run time, and need `std`. It implies `alloc` |
//! | `serde` | `Serialize` and `Deserialize` for [`Chance`], [`Prd`], [`Quota`] and [`Seed`] |

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
// The generated tables name this crate as a game's generated tables do.
extern crate self as prd_tables;
#[cfg(feature = "load")]
extern crate std;

#[doc(hidden)]
pub mod __v1;
mod catalog;
mod chance;
mod dice;
mod drops;
mod generated;
mod guide;
#[cfg(feature = "load")]
mod load;
#[cfg(feature = "load")]
mod load_error;
mod loot;
#[cfg(feature = "macros")]
mod macros;
mod memory;
mod parse;
mod pity;
mod prd;
mod quota;
#[cfg(feature = "serde")]
mod saving;
mod scaled;
mod seed;
mod shuffle;
mod split_mix;
mod stationary;
mod step;
mod uniform;
mod units;

/// The standard tables: the PRD constants and the common exploding dice.
///
/// The `f64` arrays are for display and analysis. Roll with [`Chance::from_percent`] and [`Dice`],
/// which are the same tables in integers: float arithmetic can differ between machines.
pub mod tables;

pub use catalog::Catalog;
pub use chance::Chance;
pub use dice::Dice;
pub use drops::{ByLevel, DropList, PlayerList};
#[cfg(feature = "load")]
pub use load_error::{LoadError, LoadFault};
pub use loot::Loot;
pub use memory::Memory;
pub use parse::ParseChanceError;
pub use pity::Pity;
pub use prd::Prd;
pub use quota::Quota;
pub use seed::Seed;
pub use shuffle::shuffle;
pub use uniform::{below, between};

/// What the tool needs. It pins this crate with `=`, so this may change in any release.
#[cfg(feature = "load")]
#[doc(hidden)]
pub mod __load {
    pub use crate::load::intern::{dice, pity, player_list};
}
