//! What each kind of table looks like to a person. Every command and the report see a table only
//! through its [`View`], so a new kind is a file in `kinds` and an arm in [`of`].

mod kinds;
mod shared;

pub use kinds::{fine_chance, of};
pub use shared::comparison::{Comparison, Extent};
pub use shared::draws::Draws;
pub use shared::odds::{Bound, Odds};
pub use shared::view::{Figure, Tally, Value, View, WrittenRow};
pub use shared::{totals, waits};
