//! Finds a list that reaches two rows with one curve and different items.

use std::collections::HashMap;

use crate::base::budget::Budget;
use crate::diagnostic::{Fault, Faults, Located, quoted};
use crate::kinds::drops::{WrittenList, WrittenRow, at_levels};

/// Copying, sorting or comparing one use, in units of work.
const USE_WORK: u64 = 300;

/// A row that follows a curve, at some levels of a list that reaches it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Use<'g> {
    curve: &'g str,
    first: u32,
    last: u32,
    item: Option<&'g str>,
}

pub(super) struct CurveDoubts<'g> {
    /// Whether each curve is followed by rows with different items, anywhere in the group.
    is_shared: HashMap<&'g str, bool>,
    /// For each list, what its callers reach of such curves. One that is doubted there goes no further.
    reached: Vec<Vec<Use<'g>>>,
}

fn uses(row: &WrittenRow) -> impl Iterator<Item = Use<'_>> {
    // A table is the same item at any level.
    let item = row.item.as_deref().map(|item| match row.fixed_level {
        Some(_) => item.rsplit_once('[').map_or(item, |(table, _)| table),
        None => item,
    });
    row.runs(&row.odds).filter_map(move |(first, last, odds)| {
        Some(Use { curve: &odds.curve()?.name, first, last, item })
    })
}

impl<'g> CurveDoubts<'g> {
    /// `None` if no list can have this doubt.
    pub fn new(lists: &'g [Option<WrittenList>]) -> Option<Self> {
        let (mut items, mut is_shared) = (HashMap::new(), HashMap::new());
        for Use { curve, item, .. } in
            lists.iter().flatten().flat_map(|list| &list.rows).flat_map(uses)
        {
            *is_shared.entry(curve).or_default() |= *items.entry(curve).or_insert(item) != item;
        }
        let is_possible = is_shared.values().any(|&is_shared| is_shared);
        is_possible.then(|| Self { is_shared, reached: vec![Vec::new(); lists.len()] })
    }

    /// Those of the list at `index`, which is asked about after each that it rolls.
    pub fn of(
        &mut self,
        index: usize,
        list: &'g WrittenList,
        budget: &mut Budget,
    ) -> Result<Vec<Located<Fault>>, Faults> {
        let mut pay = |uses: usize| {
            budget
                .spend(USE_WORK * uses as u64)
                .map_err(|refusal| refusal.of_table().at(list.offset))
        };
        // Each use, with the offset of the row here that leads to it.
        let mut all = Vec::new();
        for row in list.rows.iter().filter(|row| row.can_drop) {
            let inner = row.nested().map_or(&[][..], |inner| &self.reached[inner.value]);
            pay(inner.len())?;
            let (first, last) = row.span();
            let inner = inner.iter().filter_map(|&each| match row.fixed_level {
                Some(level) => {
                    (each.first..=each.last).contains(&level).then_some(Use { first, last, ..each })
                }
                None => {
                    Some(Use { first: first.max(each.first), last: last.min(each.last), ..each })
                }
            });
            let own = uses(row).filter(|each| self.is_shared[each.curve]);
            let reached =
                own.map(|each| (each, None)).chain(inner.map(|each| (each, Some(row.offset))));
            all.extend(
                reached
                    .filter(|(each, _)| each.first <= each.last)
                    .map(|(each, through)| (each, through, row.offset)),
            );
        }
        all.sort_unstable();
        let (mut doubts, mut reached) = (Vec::new(), Vec::new());
        'curves: for alike in all.chunk_by(|a, b| a.0.curve == b.0.curve) {
            let is_one_item = alike.iter().all(|(each, ..)| each.item == alike[0].0.item);
            for (at, (a, a_through, a_offset)) in alike.iter().enumerate().filter(|_| !is_one_item)
            {
                let later = &alike[at + 1..];
                let overlapping = &later[..later.partition_point(|(b, ..)| b.first <= a.last)];
                pay(overlapping.len() / 32)?;
                let rival = overlapping.iter().find(|(b, through, _)| {
                    b.item != a.item && (through.is_none() || through != a_through)
                });
                if let Some((b, _, offset)) = rival {
                    doubts.push(Located { offset: *offset.max(a_offset), value: shared(a, b) });
                    continue 'curves;
                }
            }
            let whole = |each: Use<'g>| Use { first: 0, last: u32::MAX, ..each };
            reached.extend(
                alike.iter().map(|&(each, ..)| if list.keeps_level { whole(each) } else { each }),
            );
        }
        reached.dedup();
        self.reached[index] = reached;
        Ok(doubts)
    }
}

/// `b` starts no lower than `a`.
fn shared(a: &Use<'_>, b: &Use<'_>) -> Fault {
    let [one, other] = [a, b].map(|each| each.item.map_or("nothing".to_owned(), quoted));
    let fault = Fault::new(
        format!(
            "the rows of {one} and {other} both follow the curve `{}`, so a miss of one counts towards the other's guarantee",
            a.curve
        ),
        "to count them apart, add a second curve under `[pity]` for one of them",
    );
    at_levels(b.first, a.last.min(b.last), fault)
}
