//! What was edited in a table's rows, as they are written.

use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::Hash;

use super::listing::Listing;
use crate::render::Text;
use crate::view::{WrittenRow, outcome_label};

/// Whether what is on both sides comes in another order.
pub fn is_reordered<T: Eq + Hash>(old: &[T], new: &[T]) -> bool {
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

pub struct Edited {
    /// One for each row that was added, removed or given a new meaning.
    pub lines: Vec<Text>,
    pub is_reordered: bool,
}

pub fn edited(old: &[WrittenRow], new: &[WrittenRow], listing: Listing) -> Edited {
    let about = |row: &WrittenRow| Text::from("row ") + outcome_label(&row.item);
    let whole = |row: &WrittenRow, verb| about(row) + " = " + Text::written(&row.spelling) + verb;
    let (origins, is_kept) = origins(old, new);
    let mut lines = Vec::new();
    for (row, origin) in new.iter().zip(&origins) {
        match origin.map(|index| &old[index]) {
            None => lines.push(whole(row, " is added")),
            Some(was) if was.spelling != row.spelling && was.meaning != row.meaning => {
                let [before, after] = listing.excerpts([&was.spelling, &row.spelling]);
                lines.push(about(row) + " " + before + " → " + after);
            }
            Some(_) => {}
        }
    }
    let removed = old.iter().zip(is_kept).filter(|(_, is_kept)| !is_kept);
    lines.extend(removed.map(|(row, _)| whole(row, " is removed")));
    let in_place = new.iter().zip(origins).filter_map(|(row, origin)| {
        origin.filter(|&index| old[index].is_weighted == row.is_weighted)
    });
    Edited { lines: listing.lines(lines.into_iter(), "row"), is_reordered: !in_place.is_sorted() }
}

/// Which old row each new one was, and whether each old one is still there. An item may be in many
/// rows, so those that are spelled the same pair off first.
fn origins(old: &[WrittenRow], new: &[WrittenRow]) -> (Vec<Option<usize>>, Vec<bool>) {
    fn key(row: &WrittenRow, by_spelling: bool) -> (&str, &str) {
        (&row.item, if by_spelling { &row.spelling } else { "" })
    }
    let (mut origins, mut is_kept) = (vec![None; new.len()], vec![false; old.len()]);
    for by_spelling in [true, false] {
        let mut free = HashMap::<_, VecDeque<usize>>::new();
        for (index, row) in old.iter().enumerate().filter(|&(index, _)| !is_kept[index]) {
            free.entry(key(row, by_spelling)).or_default().push_back(index);
        }
        for (row, origin) in new.iter().zip(&mut origins).filter(|(_, origin)| origin.is_none()) {
            *origin = free.get_mut(&key(row, by_spelling)).and_then(VecDeque::pop_front);
            if let Some(index) = *origin {
                is_kept[index] = true;
            }
        }
    }
    (origins, is_kept)
}
