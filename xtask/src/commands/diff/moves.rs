//! How an outcome's chance and quantity changed.

use std::cmp::Ordering;
use std::collections::HashMap;

use prd_tables_build::__tool::Overall;

use crate::render::Text;
use crate::render::numbers::{
    always_percent, apart, both_ways, counted, means_apart, one_in, ratio,
};
use crate::view::levels::LevelRange;
use crate::view::outcomes::{NO_ITEM, Outcome, Outcomes, label, overall_words};

/// A list's sums come out this far apart, for their size, when its rows only change places.
const LIST_ROUNDING: f64 = 1e-12;
/// Overall figures come from a Markov chain, and are good to this part of themselves.
const OVERALL_ROUNDING: f64 = 1e-9;

/// A side is `None` if the table lacks the outcome there.
pub struct Move<'o> {
    pub outcome: &'o str,
    old: Option<Outcome<'o>>,
    new: Option<Outcome<'o>>,
    has_new_chance: bool,
    has_new_mean: bool,
    has_new_overall: bool,
    /// For a list by level, where it moved so, and in how many other runs of levels it moved.
    levels: Option<(LevelRange, usize)>,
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
        let has_new_overall = old.zip(new).is_some_and(|(old, new)| {
            let remembers = old.overall.is_some() || new.overall.is_some();
            let [old, new] = [old, new].map(|side| long_run(side).mean);
            remembers && (old - new).abs() > OVERALL_ROUNDING * old
        });
        (has_new_chance || has_new_mean || has_new_range || has_new_overall).then_some(Self {
            outcome,
            old,
            new,
            has_new_chance,
            has_new_mean,
            has_new_overall,
            levels: None,
        })
    }

    pub fn at(self, levels: LevelRange) -> Self {
        Self { levels: Some((levels, 0)), ..self }
    }

    /// Takes in the levels of `next`, if they follow its own and the outcome moves alike there.
    pub fn absorb(&mut self, next: &Self) -> bool {
        let (Some((ours, _)), Some((theirs, _))) = (&mut self.levels, next.levels) else {
            return false;
        };
        let is_alike = |sides: [Option<Outcome<'o>>; 2]| {
            sides.iter().all(Option::is_none)
                || Self::of(next.outcome, sides, LIST_ROUNDING).is_none()
        };
        let follows = ours.last + 1 == theirs.first
            && is_alike([self.old, next.old])
            && is_alike([self.new, next.new]);
        ours.last = if follows { theirs.last } else { ours.last };
        follows
    }

    /// Of one outcome's moves at different levels.
    pub fn largest(moves: Vec<Self>) -> Option<Self> {
        let (others, largest) = (moves.len() - 1, moves.into_iter().min_by(Self::order)?);
        Some(Self { levels: largest.levels.map(|(levels, _)| (levels, others)), ..largest })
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
        let overall = ratio(long_run(old).mean, long_run(new).mean);
        (
            ratio(old.chance, new.chance).max(ratio(old.mean, new.mean)).max(overall),
            old.chance.max(new.chance),
        )
    }

    pub fn text(&self) -> Text {
        let whole = |side: Outcome<'_>| stated(side) + &details(side);
        let words = match (self.old, self.new) {
            (None, new) => format!("is new, at {}", new.map(whole).unwrap_or_default()),
            (Some(old), None) => format!("is gone, from {}", whole(old)),
            (Some(old), Some(new)) => {
                let chance = self.has_new_chance.then(|| match old.chance.min(new.chance) {
                    0.0 => format!("{} → {}", stated(old), stated(new)),
                    _ => chances(old.chance, new.chance),
                });
                let count = ((old.min, old.max) != (new.min, new.max) && old.max.min(new.max) > 0)
                    .then(|| format!("count {} → {}", old.count(), new.count()));
                // Where a roll hardly ever gives two, the mean would only repeat the chance.
                let repeats = [old, new].iter().all(|side| side.mean <= 1.01 * side.chance);
                let mean = (self.has_new_mean && !(repeats && self.has_new_chance))
                    .then(|| means(old.mean, new.mean));
                let overall = self.has_new_overall.then(|| overalls([old, new].map(long_run)));
                [chance, count, mean, overall].into_iter().flatten().collect::<Vec<_>>().join(", ")
            }
        };
        let levels = match self.levels {
            None | Some((LevelRange::ALL, _)) => String::new(),
            Some((levels, 0)) => format!(" at {}", levels.label()),
            Some((levels, others)) => {
                format!(" at {}, and moves in {}", levels.label(), counted(others, "other band"))
            }
        };
        label(self.outcome) + " " + words + levels
    }
}

/// Its count, unless that is 1, and its overall figure, if it has one.
pub fn details(amount: Outcome<'_>) -> String {
    let count = (amount.max > 1).then(|| format!(", count {}", amount.count()));
    let overall =
        amount.overall.map(|it| format!(", overall {}", overall_words(it, always_percent)));
    count.into_iter().chain(overall).collect()
}

fn stated(side: Outcome<'_>) -> String {
    format!("{} ({})", always_percent(side.chance), side.odds())
}

/// In a list that remembers nothing, every roll is like the next.
fn long_run(side: Outcome<'_>) -> Overall {
    side.overall.unwrap_or(Overall { mean: side.mean, is_single: side.max <= 1 })
}

fn overalls([old, new]: [Overall; 2]) -> String {
    let change = match (old.mean.min(new.mean) > 0.0, old.is_single, new.is_single) {
        (true, true, true) => chances(old.mean, new.mean),
        (true, ..) => means(old.mean, new.mean),
        _ => [old, new].map(|side| overall_words(side, always_percent)).join(" → "),
    };
    format!("overall {change}")
}

fn chances(old: f64, new: f64) -> String {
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
    let gone = old.into_iter().filter(|it| {
        was.contains_key(it.name) && (it.chance > 0.0 || it.overall.is_some() || !has_list)
    });
    moves.extend(gone.filter_map(|it| Move::of(it.name, [Some(it), None], rounding)));
    moves
}
