//! What each kind of table looks like to a person. Every command and the report see a table only
//! through its [`View`], so a new kind is a file in `kinds` and an arm in [`Viewer::of`].

pub mod answer;
mod kinds;
mod shared;

pub use kinds::{Viewer, fine_chance, has_luck, is_same_list};
pub use shared::amounts::{Amount, NO_ITEM, outcome_label};
pub use shared::comparison::{Comparison, Extent};
pub use shared::draws::Draws;
pub use shared::odds::{Bound, Odds};
pub use shared::view::{Figure, Tally, Value, View, WrittenRow};
pub use shared::{totals, waits};
