//! Follows a list to the lists that it can roll, level by level.

use std::collections::BTreeSet;

use super::list::{Circumstances, DropGroup, Form, Gives, LevelBand, LevelFrom, Row};
use super::rule::Rule;

/// All that a roll can come to, whatever the player's memory.
#[derive(Debug, Default)]
pub struct Reach {
    /// The list itself is one of them.
    pub lists: BTreeSet<usize>,
    /// Each list that is rolled, with the level that it is passed.
    pub rolls: BTreeSet<(usize, u32)>,
    /// The variants that it can give.
    pub outcomes: BTreeSet<usize>,
    /// The counters that it can read or write.
    pub counters: BTreeSet<usize>,
}

impl LevelBand {
    /// The list of the band that holds `level`.
    #[must_use]
    pub fn list_at(bands: &[Self], level: u32) -> usize {
        bands[bands.partition_point(|band| band.last < level)].list
    }
}

impl DropGroup {
    /// The row's rule, which does nothing if it has none.
    #[must_use]
    pub fn rule(&self, row: &Row) -> &Rule {
        static NONE: Rule = Rule {
            curve: None,
            once: None,
            is_rest: false,
            no_repeats: false,
            refills: false,
            resets: Vec::new(),
            moves: None,
        };
        row.rule.map_or(&NONE, |index| &self.rules[index])
    }

    /// What the list at `index` stands for at `level`: a list with rows or with a level of its own,
    /// and the level that this passes on, which is 0 if it makes no difference.
    #[must_use]
    pub fn at(&self, mut index: usize, mut level: u32) -> (usize, u32) {
        loop {
            match &self.lists[index].form {
                Form::Bands(LevelFrom::Caller, bands) => index = LevelBand::list_at(bands, level),
                &Form::Bands(LevelFrom::Fixed(fixed), ref bands) => {
                    (index, level) = (LevelBand::list_at(bands, fixed), fixed);
                }
                _ => return (index, if self.lists[index].is_by_level { level } else { 0 }),
            }
        }
    }

    /// The name of the counter that holds the list's level, if it keeps its own.
    #[must_use]
    pub fn own_level(&self, index: usize) -> Option<&str> {
        match self.lists[index].form {
            Form::Bands(LevelFrom::Counter(counter), _) => Some(&self.counters[counter]),
            _ => None,
        }
    }

    /// The first level of each run in which the list rolls alike, with the tables that it rolls. The
    /// first is 0. For a list with a level of its own, these are values of its counter.
    #[must_use]
    pub fn level_starts(&self, index: usize) -> Vec<u32> {
        let (mut starts, mut seen) = (BTreeSet::from([0]), BTreeSet::new());
        let mut open = vec![(index, 0, u32::MAX)];
        while let Some((list, first, last)) = open.pop() {
            if !(self.lists[list].is_by_level || list == index) || !seen.insert((list, first, last))
            {
                continue;
            }
            let Form::Bands(from, bands) = &self.lists[list].form else {
                open.extend(
                    self.lists[list]
                        .rows()
                        .filter_map(Row::table)
                        .map(|inner| (inner, first, last)),
                );
                continue;
            };
            let firsts = [0].into_iter().chain(bands.iter().map(|band| band.last.wrapping_add(1)));
            for (band, start) in bands.iter().zip(firsts) {
                if start <= last && first <= band.last && !matches!(from, LevelFrom::Fixed(_)) {
                    starts.insert(start.max(first));
                    open.push((band.list, start.max(first), band.last.min(last)));
                }
            }
        }
        starts.into_iter().collect()
    }

    /// What a roll of the list at `index` can come to, at that luck and level.
    #[must_use]
    pub fn reach(&self, index: usize, circumstances: &Circumstances) -> Reach {
        let (mut reach, mut seen) = (Reach::default(), BTreeSet::new());
        let mut open = vec![(index, circumstances.level)];
        while let Some((named, level)) = open.pop() {
            reach.rolls.insert(match &self.lists[named].form {
                &Form::Bands(LevelFrom::Fixed(fixed), ref bands) => (bands[0].list, fixed),
                _ => (named, level),
            });
            let (index, level) = self.at(named, level);
            reach.lists.extend([named, index]);
            if !seen.insert((index, level)) {
                continue;
            }
            if let &Form::Bands(LevelFrom::Counter(counter), ref bands) = &self.lists[index].form {
                reach.counters.insert(counter);
                let starts = self.level_starts(index).into_iter();
                open.extend(starts.map(|level| (LevelBand::list_at(bands, level), level)));
            }
            for row in self.lists[index].rows() {
                let Rule { curve, once, resets, .. } = self.rule(row);
                reach
                    .counters
                    .extend(curve.iter().map(|(_, misses)| misses).chain(once).chain(resets));
                // Luck does not stop an attempt that cannot miss.
                let has_guarantee =
                    curve.is_some_and(|(curve, _)| self.curves[curve].guaranteed_by.is_some());
                let is_stopped = row.is_lucky && circumstances.luck <= -100 && !has_guarantee;
                match row.gives {
                    _ if is_stopped || row.count.ends(&self.counts).1 == 0 => {}
                    Gives::Nothing => {}
                    Gives::Item(variant) => _ = reach.outcomes.insert(variant),
                    Gives::List(inner) | Gives::Distinct(inner) => open.push((inner, level)),
                }
            }
        }
        reach
    }

    /// Whether the list at `index` can reach a lucky row at `level`.
    #[must_use]
    pub fn has_luck(&self, index: usize, level: u32) -> bool {
        let lists = self.reach(index, &Circumstances { level, ..Circumstances::default() }).lists;
        lists.into_iter().any(|index| self.lists[index].rows().any(|row| row.is_lucky))
    }
}

impl Row {
    /// The index of the list that it rolls, if any.
    #[must_use]
    pub fn table(&self) -> Option<usize> {
        match self.gives {
            Gives::List(index) | Gives::Distinct(index) => Some(index),
            Gives::Nothing | Gives::Item(_) => None,
        }
    }
}
