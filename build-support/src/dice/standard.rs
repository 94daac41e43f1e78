//! The standard tables, of `prd_table!()` and of `standard = true`.

use super::table::Analysis;

/// The sides of the exploding dice.
pub(crate) const STANDARD_SIDES: [u32; 6] = [4, 6, 8, 10, 12, 20];

pub(crate) fn standard_die(sides: u32) -> Analysis {
    Analysis::of(&format!("x{sides}")).expect("a standard die is a valid roll")
}
