//! How an outcome's chance and quantity changed.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::collections::HashMap;

use crate::render::Text;
use crate::render::numbers::{always_percent, apart, means_apart, one_in, ratio};
use crate::view::{Amount, NO_ITEM, View, outcome_label};

/// A list's sums come out this far apart, for their size, when its rows only change places.
const LIST_ROUNDING: f64 = 1e-12;

/// A side is `None` if the table lacks the outcome there.
pub struct Move<'o> {
    pub outcome: Cow<'o, str>,
    old: Option<Amount>,
    new: Option<Amount>,
    has_new_chance: bool,
    has_new_mean: bool,
}

impl<'o> Move<'o> {
    /// `None` if it has not moved by more than `rounding` of itself.
    fn of(outcome: &'o str, sides: [Option<Amount>; 2], rounding: f64) -> Option<Self> {
        // Every list has a chance of no item, if only of 0.
        let [old, new] =
            sides.map(|side| side.or((outcome == NO_ITEM).then(|| Amount::single(0.0))));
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
            outcome: outcome.into(),
            old,
            new,
            has_new_chance,
            has_new_mean,
        })
    }

    pub fn into_owned(self) -> Move<'static> {
        let Self { outcome, old, new, has_new_chance, has_new_mean } = self;
        Move { outcome: outcome.into_owned().into(), old, new, has_new_chance, has_new_mean }
    }

    /// Larger ratios come first, of chance or of mean, and of equal ones the likelier outcome.
    pub fn order(&self, other: &Move<'_>) -> Ordering {
        let ((ours, our_chance), (theirs, their_chance)) = (self.size(), other.size());
        theirs.total_cmp(&ours).then(their_chance.total_cmp(&our_chance))
    }

    fn size(&self) -> (f32, f64) {
        let [old, new] = [self.old, self.new].map(|side| side.unwrap_or(Amount::single(0.0)));
        // With the last digits left on, noise would choose between equal ratios.
        let ratio = |old: f64, new: f64| {
            if old == new { 0.0 } else { ((old - new).abs() / old.min(new)) as f32 }
        };
        (ratio(old.chance, new.chance).max(ratio(old.mean, new.mean)), old.chance.max(new.chance))
    }

    pub fn text(&self) -> Text {
        let whole = |side: Amount| both(side.chance) + &count_unless_1(side);
        let words = match (self.old, self.new) {
            (None, new) => format!("is new, at {}", new.map(whole).unwrap_or_default()),
            (Some(old), None) => format!("is gone, from {}", whole(old)),
            (Some(old), Some(new)) => {
                let chance = self.has_new_chance.then(|| chances(old.chance, new.chance));
                let count = ((old.min, old.max) != (new.min, new.max))
                    .then(|| format!("count {} → {}", old.range(), new.range()));
                // Where a roll hardly ever gives two, the mean would only repeat the chance.
                let repeats = [old, new].iter().all(|side| side.mean <= 1.01 * side.chance);
                let mean = (self.has_new_mean && !(repeats && self.has_new_chance))
                    .then(|| means(old.mean, new.mean));
                [chance, count, mean].into_iter().flatten().collect::<Vec<_>>().join(", ")
            }
        };
        outcome_label(&self.outcome) + " " + words
    }
}

pub fn count_unless_1(amount: Amount) -> String {
    if amount.max > 1 { format!(", count {}", amount.range()) } else { String::new() }
}

fn both(chance: f64) -> String {
    format!("{} ({})", always_percent(chance), one_in(chance))
}

fn chances(old: f64, new: f64) -> String {
    if old == 0.0 || new == 0.0 {
        return format!("{} → {}", both(old), both(new));
    }
    let percents = Some([old, new].map(always_percent)).filter(|[a, b]| a != b);
    match percents.or_else(|| apart([old, new])) {
        Some([before, after]) => {
            format!("{before} → {after} ({}, {} → {})", ratio(old, new), one_in(old), one_in(new))
        }
        None => format!("moves too little to state, from {}", both(old)),
    }
}

fn means(old: f64, new: f64) -> String {
    let [before, after] = means_apart([old, new]);
    let factor = if old.min(new) > 0.0 { format!(" ({})", ratio(old, new)) } else { String::new() };
    format!("mean {before} → {after}{factor}")
}

/// Each of a table's `outcomes`, with how many it gives.
pub fn amounts<'o>(view: &dyn View, outcomes: &[(&'o str, f64)]) -> Vec<(&'o str, Amount)> {
    let singles = || outcomes.iter().map(|&(_, chance)| Amount::single(chance)).collect();
    outcomes.iter().map(|&(name, _)| name).zip(view.amounts().unwrap_or_else(singles)).collect()
}

/// Those of the new table in its order, then those that are gone.
pub fn between<'o>(
    old: &[(&'o str, Amount)],
    new: &[(&'o str, Amount)],
    has_list: bool,
) -> Vec<Move<'o>> {
    let rounding = if has_list { LIST_ROUNDING } else { 0.0 };
    let mut was: HashMap<&str, Amount> = old.iter().copied().collect();
    let mut moves = Vec::new();
    for &(name, amount) in new {
        moves.extend(Move::of(name, [was.remove(name), Some(amount)], rounding));
    }
    if !was.is_empty() {
        // Loot has a row for an outcome that cannot drop, and a list has none.
        let gone = old
            .iter()
            .filter(|(name, amount)| was.contains_key(name) && (amount.chance > 0.0 || !has_list));
        moves.extend(gone.filter_map(|&(name, was)| Move::of(name, [Some(was), None], rounding)));
    }
    moves
}
