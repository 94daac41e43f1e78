//! Each shape of odds in a player's words. A fact reaches players only if it is asked for here.

mod outcomes;
mod totals;
mod waits;

pub use outcomes::overall;

use super::card::Body;
use super::names::Names;
use crate::view::Odds;

pub fn body<'c>(odds: &Odds<'c>, names: Names<'c>) -> Body<'c> {
    match odds {
        Odds::Totals(roll) => {
            totals::condition(roll).map_or_else(|| totals::body(roll), waits::steady)
        }
        Odds::Waits(waits) => waits::body(waits),
        Odds::Outcomes(outcomes) => outcomes::body(outcomes, names),
    }
}
