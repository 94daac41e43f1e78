//! How an outcome's chance and quantity changed.

use std::cmp::Ordering;
use std::collections::HashMap;

use crate::render::Text;
use crate::render::numbers::{always_percent, apart, both_ways, means_apart, one_in, ratio};
use crate::view::outcomes::{NO_ITEM, Outcome, Outcomes, label};

/// A list's sums come out this far apart, for their size, when its rows only change places.
const LIST_ROUNDING: f64 = 1e-12;

/// A side is `None` if the table lacks the outcome there.
pub struct Move<'o> {
    pub outcome: &'o str,
    old: Option<Outcome<'o>>,
    new: Option<Outcome<'o>>,
    has_new_chance: bool,
    has_new_mean: bool,
}

impl<'o> Move<'o> {
    /// `None` if it has not moved by more than `rounding` of itself.
    fn of(outcome: &'o str, sides: [Option<Outcome<'o>>; 2], rounding: f64) -> Option<Self> {
        // Every list has a chance of no item, if only of 0.
        let [old, new] =
            sides.map(|side| side.or((outcome == NO_ITEM).then(|| Outcome::nothing(0.0))));
        let differ = |old: f64, new: f64| (old - new).abs() > rounding * old;
        let (has_new_chance, has_new_mean, has_new_range) = match (old, new) {
            (Some(old), Some(new)) => (
                differ(old.chance, new.chance) || (old.chance == 1.0) != (new.chance == 1.0),
                differ(old.mean, new.mean),
                (old.min, old.max) != (new.min, new.max),
            ),
            _ => (true, true, true),
        };
        (has_new_chance || has_new_mean || has_new_range).then_some(Self {
            outcome,
            old,
            new,
            has_new_chance,
            has_new_mean,
        })
    }

    /// Larger ratios come first, of chance or of mean, and of equal ones the likelier outcome.
    pub fn order(&self, other: &Move<'_>) -> Ordering {
        let ((ours, our_chance), (theirs, their_chance)) = (self.size(), other.size());
        theirs.total_cmp(&ours).then(their_chance.total_cmp(&our_chance))
    }

    fn size(&self) -> (f32, f64) {
        let [old, new] = [self.old, self.new].map(|side| side.unwrap_or(Outcome::nothing(0.0)));
        // With the last digits left on, noise would choose between equal ratios.
        let ratio = |old: f64, new: f64| {
            if old == new { 0.0 } else { ((old - new).abs() / old.min(new)) as f32 }
        };
        (ratio(old.chance, new.chance).max(ratio(old.mean, new.mean)), old.chance.max(new.chance))
    }

    pub fn text(&self) -> Text {
        let whole = |side: Outcome<'_>| both_ways(side.chance) + &count_unless_1(side);
        let words = match (self.old, self.new) {
            (None, new) => format!("is new, at {}", new.map(whole).unwrap_or_default()),
            (Some(old), None) => format!("is gone, from {}", whole(old)),
            (Some(old), Some(new)) => {
                let chance = self.has_new_chance.then(|| chances(old.chance, new.chance));
                let count = ((old.min, old.max) != (new.min, new.max))
                    .then(|| format!("count {} → {}", old.count(), new.count()));
                // Where a roll hardly ever gives two, the mean would only repeat the chance.
                let repeats = [old, new].iter().all(|side| side.mean <= 1.01 * side.chance);
                let mean = (self.has_new_mean && !(repeats && self.has_new_chance))
                    .then(|| means(old.mean, new.mean));
                [chance, count, mean].into_iter().flatten().collect::<Vec<_>>().join(", ")
            }
        };
        label(self.outcome) + " " + words
    }
}

pub fn count_unless_1(amount: Outcome<'_>) -> String {
    if amount.max > 1 { format!(", count {}", amount.count()) } else { String::new() }
}

fn chances(old: f64, new: f64) -> String {
    if old == 0.0 || new == 0.0 {
        return format!("{} → {}", both_ways(old), both_ways(new));
    }
    let percents = Some([old, new].map(always_percent)).filter(|[a, b]| a != b);
    match percents.or_else(|| apart([old, new])) {
        Some([before, after]) => {
            format!("{before} → {after} ({}, {} → {})", ratio(old, new), one_in(old), one_in(new))
        }
        None => format!("moves too little to state, from {}", both_ways(old)),
    }
}

fn means(old: f64, new: f64) -> String {
    let [before, after] = means_apart([old, new]);
    let factor = if old.min(new) > 0.0 { format!(" ({})", ratio(old, new)) } else { String::new() };
    format!("mean {before} → {after}{factor}")
}

/// Those of the new table in its order, then those that are gone.
pub fn between<'o>(old: &Outcomes<'o>, new: &Outcomes<'o>) -> Vec<Move<'o>> {
    let has_list = old.is_list() || new.is_list();
    let (rounding, old) = (if has_list { LIST_ROUNDING } else { 0.0 }, old.with_nothing());
    let mut was: HashMap<&str, Outcome<'o>> = old.iter().map(|&it| (it.name, it)).collect();
    let moved = |it: Outcome<'o>| Move::of(it.name, [was.remove(it.name), Some(it)], rounding);
    let mut moves: Vec<_> = new.with_nothing().into_iter().filter_map(moved).collect();
    // Loot has a row for an outcome that cannot drop, and a list has none.
    let gone =
        old.into_iter().filter(|it| was.contains_key(it.name) && (it.chance > 0.0 || !has_list));
    moves.extend(gone.filter_map(|it| Move::of(it.name, [Some(it), None], rounding)));
    moves
}
