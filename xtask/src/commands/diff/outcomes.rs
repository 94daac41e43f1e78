//! What changed in a table of outcomes: its rows as written, and each outcome's chance.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet, VecDeque};

use super::listing::Listing;
use crate::render::Text;
use crate::render::numbers::{always_percent, apart, one_in, ratio};
use crate::view::WrittenRow;

/// An outcome whose chance changed. A side is `None` if the table lacks it there.
#[derive(Clone)]
pub struct Move {
    pub outcome: String,
    old: Option<f64>,
    new: Option<f64>,
}

impl Move {
    /// Larger ratios come first, and of equal ones the likelier outcome.
    pub fn order(&self, other: &Self) -> Ordering {
        let size = |change: &Self| {
            let [old, new] = [change.old, change.new].map(|chance| chance.unwrap_or(0.0));
            // With the last digits left on, noise would choose between equal ratios.
            let ratio = if old == new { 0.0 } else { ((old - new).abs() / old.min(new)) as f32 };
            (ratio, old.max(new))
        };
        let ((ours, our_chance), (theirs, their_chance)) = (size(self), size(other));
        theirs.total_cmp(&ours).then(their_chance.total_cmp(&our_chance))
    }

    pub fn text(&self) -> Text {
        let both = |chance| format!("{} ({})", always_percent(chance), one_in(chance));
        let words = match (self.old, self.new) {
            (None, new) => format!(" is new, at {}", both(new.unwrap_or(0.0))),
            (Some(old), None) => format!(" is gone, from {}", both(old)),
            (Some(old), Some(new)) if old == 0.0 || new == 0.0 => {
                format!(" {} → {}", both(old), both(new))
            }
            (Some(old), Some(new)) => {
                let percents = Some([old, new].map(always_percent)).filter(|[a, b]| a != b);
                match percents.or_else(|| apart([old, new])) {
                    Some([before, after]) => format!(
                        " {before} → {after} ({}, {} → {})",
                        ratio(old, new),
                        one_in(old),
                        one_in(new)
                    ),
                    None => format!(" moves too little to state, from {}", both(old)),
                }
            }
        };
        Text::written(&self.outcome) + words
    }
}

/// The largest first.
pub fn moves(old: &[(&str, f64)], new: &[(&str, f64)]) -> Vec<Move> {
    let [before, after] = [old, new].map(|side| side.iter().copied().collect::<HashMap<_, _>>());
    let outcomes = new.iter().chain(old.iter().filter(|(outcome, _)| !after.contains_key(outcome)));
    let mut moves: Vec<Move> = outcomes
        .map(|(outcome, _)| (outcome, before.get(outcome).copied(), after.get(outcome).copied()))
        .filter(|(_, old, new)| old != new)
        .map(|(outcome, old, new)| Move { outcome: (*outcome).to_owned(), old, new })
        .collect();
    moves.sort_by(Move::order);
    moves
}

/// Whether what is on both sides comes in another order.
pub fn is_reordered<T: Eq + std::hash::Hash>(old: &[T], new: &[T]) -> bool {
    let [before, after] = [old, new].map(|side| side.iter().collect::<HashSet<_>>());
    old.iter()
        .filter(|item| after.contains(item))
        .ne(new.iter().filter(|item| before.contains(item)))
}

/// Whether the rows mean the same, so that any change came from a table that they roll.
pub fn is_unedited(old: &[WrittenRow], new: &[WrittenRow]) -> bool {
    old.iter().any(|row| row.item.starts_with('@'))
        && old
            .iter()
            .map(|row| (&row.item, &row.meaning))
            .eq(new.iter().map(|row| (&row.item, &row.meaning)))
}

/// A line for each row that was added, removed or given a new meaning.
pub fn edited_rows(old: &[WrittenRow], new: &[WrittenRow], listing: Listing) -> Vec<Text> {
    let mut unmatched = HashMap::<&str, VecDeque<usize>>::new();
    for (index, row) in old.iter().enumerate() {
        unmatched.entry(&row.item).or_default().push_back(index);
    }
    let about = |row: &WrittenRow| Text::from("row ") + Text::written(&row.item);
    let whole = |row: &WrittenRow, verb| about(row) + " = " + Text::written(&row.spelling) + verb;
    let mut lines = Vec::new();
    for row in new {
        match unmatched.get_mut(&*row.item).and_then(VecDeque::pop_front).map(|index| &old[index]) {
            None => lines.push(whole(row, " is added")),
            Some(was) if was.spelling != row.spelling && was.meaning != row.meaning => {
                let [before, after] = listing.excerpts([&was.spelling, &row.spelling]);
                lines.push(about(row) + " " + before + " → " + after);
            }
            Some(_) => {}
        }
    }
    let mut removed: Vec<usize> = unmatched.into_values().flatten().collect();
    removed.sort_unstable();
    lines.extend(removed.into_iter().map(|index| whole(&old[index], " is removed")));
    listing.lines(lines.into_iter(), "row")
}
