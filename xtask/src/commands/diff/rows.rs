//! What was edited in a table's rows, as they are written.

use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::Hash;

use prd_tables_build::__tool::{LootRow, Table};

use super::listing::Listing;
use crate::render::Text;
use crate::view::outcomes::{NO_ITEM, label};

/// A row of loot or of a list, with nothing expanded.
pub struct Spelled<'t> {
    /// An outcome, `@` and a table, or `NO_ITEM`.
    item: &'t str,
    /// The rest of the row.
    spelling: &'t str,
    /// The same for any two spellings of one row.
    meaning: u64,
    is_weighted: bool,
}

impl Spelled<'_> {
    fn text(&self) -> Text {
        Text::from("row ") + label(self.item) + " = " + Text::written(self.spelling)
    }
}

/// In the order that they are rolled.
pub fn of(table: &Table) -> Vec<Spelled<'_>> {
    let mut rows = Vec::new();
    if let Table::Loot(loot) = table {
        for LootRow { item, share, chance } in &loot.rows {
            rows.push(Spelled {
                item,
                spelling: share,
                meaning: chance.to_bits(),
                is_weighted: true,
            });
        }
    } else if let Table::Drops(list) = table {
        for row in &list.rows {
            let (item, spelling) = (row.item.as_deref().unwrap_or(NO_ITEM), row.spelling());
            rows.push(Spelled {
                item,
                spelling,
                meaning: row.meaning,
                is_weighted: row.is_weighted(),
            });
        }
    }
    rows.sort_by_key(|row| row.is_weighted);
    rows
}

/// The same for two tables whose rows are written alike.
pub fn as_written(table: &Table) -> String {
    format!("{:?}", of(table).iter().map(|row| (row.item, row.spelling)).collect::<Vec<_>>())
}

/// A line for each row.
pub fn lines(table: &Table, listing: Listing) -> Vec<Text> {
    listing.lines(of(table).iter().map(Spelled::text), "row")
}

/// Whether what is on both sides comes in another order.
pub fn is_reordered<T: Eq + Hash>(old: &[T], new: &[T]) -> bool {
    let [before, after] = [old, new].map(|side| side.iter().collect::<HashSet<_>>());
    old.iter()
        .filter(|item| after.contains(item))
        .ne(new.iter().filter(|item| before.contains(item)))
}

/// Whether the rows mean the same, so that any change came from a table that they roll.
pub fn is_unedited(old: &[Spelled<'_>], new: &[Spelled<'_>]) -> bool {
    old.iter().any(|row| row.item.starts_with('@'))
        && old
            .iter()
            .map(|row| (row.item, row.meaning))
            .eq(new.iter().map(|row| (row.item, row.meaning)))
}

pub struct Edited {
    /// One for each row that was added, removed or given a new meaning.
    pub lines: Vec<Text>,
    pub is_reordered: bool,
}

pub fn edited(old: &[Spelled<'_>], new: &[Spelled<'_>], listing: Listing) -> Edited {
    let (origins, is_kept) = origins(old, new);
    let mut lines = Vec::new();
    for (row, origin) in new.iter().zip(&origins) {
        match origin.map(|index| &old[index]) {
            None => lines.push(row.text() + " is added"),
            Some(was) if was.spelling != row.spelling && was.meaning != row.meaning => {
                let [before, after] = listing.excerpts([was.spelling, row.spelling]);
                lines.push(Text::from("row ") + label(row.item) + " " + before + " → " + after);
            }
            Some(_) => {}
        }
    }
    let removed = old.iter().zip(is_kept).filter(|(_, is_kept)| !is_kept);
    lines.extend(removed.map(|(row, _)| row.text() + " is removed"));
    let in_place = new.iter().zip(origins).filter_map(|(row, origin)| {
        origin.filter(|&index| old[index].is_weighted == row.is_weighted)
    });
    Edited { lines: listing.lines(lines.into_iter(), "row"), is_reordered: !in_place.is_sorted() }
}

/// Which old row each new one was, and whether each old one is still there. An item may be in many
/// rows, so those that are spelled the same pair off first.
fn origins(old: &[Spelled<'_>], new: &[Spelled<'_>]) -> (Vec<Option<usize>>, Vec<bool>) {
    fn key<'t>(row: &Spelled<'t>, by_spelling: bool) -> (&'t str, &'t str) {
        (row.item, if by_spelling { row.spelling } else { "" })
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
