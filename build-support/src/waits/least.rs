//! The least that one roll of a list gives of some outcomes, which bounds a wait.

use std::collections::{BTreeSet, HashMap};

use crate::kinds::drops::{DropGroup, Gives, Row};
use crate::odds::luck::{hit_and_miss, picks};

/// `lists` are those that the roll can reach, of which it is the last.
pub(super) fn least(
    group: &DropGroup,
    lists: &BTreeSet<usize>,
    luck: i32,
    is_wanted: &dyn Fn(usize) -> bool,
) -> u64 {
    let (mut solved, mut last) = (HashMap::new(), 0);
    for &index in lists {
        let list = &group.lists[index];
        let of_row = |row| of_row(row, group, luck, is_wanted, &solved);
        let certain = |row: &&Row| hit_and_miss(row, luck).1 == 0.0;
        let own: u64 =
            list.own.iter().filter(|&row| of_row(row) > 0).filter(certain).map(of_row).sum();
        last = own
            + picks(&list.weighted, luck)
                .into_iter()
                .map(|(row, _)| of_row(row))
                .min()
                .unwrap_or(0);
        solved.insert(index, last);
    }
    last
}

fn of_row(
    row: &Row,
    group: &DropGroup,
    luck: i32,
    is_wanted: &dyn Fn(usize) -> bool,
    solved: &HashMap<usize, u64>,
) -> u64 {
    let (count, _) = row.count.ends(&group.counts);
    match row.gives {
        Gives::Item(item) if is_wanted(item) => count.into(),
        Gives::Item(_) | Gives::Nothing => 0,
        Gives::List(inner) => u64::from(count) * solved.get(&inner).unwrap_or(&0),
        Gives::Distinct(inner) => {
            let picks = picks(&group.lists[inner].weighted, luck).into_iter();
            let mut each: Vec<u64> =
                picks.map(|(row, _)| of_row(row, group, luck, is_wanted, solved)).collect();
            each.sort_unstable();
            each.into_iter().take(count as usize).sum()
        }
    }
}
