//! Each shape of odds in a player's words. A fact reaches players only if it is asked for here.

mod outcomes;
mod totals;
mod waits;

pub use outcomes::overall;

use super::card::Body;
use super::names::Names;
use crate::view::Odds;

/// `group` is the enum of its outcomes, if it has any.
pub fn body<'c>(odds: &Odds<'c>, group: &'c str, names: Names<'c>) -> Body<'c> {
    match odds {
        Odds::Totals(roll) => {
            totals::condition(roll).map_or_else(|| totals::body(roll), waits::steady)
        }
        Odds::Waits(waits) => waits::body(waits),
        Odds::Outcomes(outcomes) => outcomes::body(outcomes, group, names),
    }
}
