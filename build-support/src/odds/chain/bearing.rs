//! Finds the rows and the counters that bear on a question. The others cost nothing afterwards.

use std::collections::{BTreeMap, BTreeSet};

use super::scene::{PlacedRow, Scene};
use crate::base::budget::{Budget, Exceeded};

/// Following one cause, in units of work.
const CAUSE_WORK: u64 = 5;

pub(crate) struct Bearing {
    /// By their index in the scene.
    pub rows: Vec<bool>,
    pub places: Vec<bool>,
    pub counters: BTreeSet<usize>,
}

enum Cause {
    Row(usize),
    Place(usize),
    Counter(usize),
}

struct Search<'s, 'g> {
    scene: &'s Scene<'g>,
    open: Vec<Cause>,
    /// For each place, how many of its weighted rows have had their counters read.
    read: Vec<usize>,
    /// For each place, whether only the rest gains when another row is spent.
    is_cushioned: Vec<Option<bool>>,
}

impl Scene<'_> {
    /// All that decides how often these rows are given, and the value of that counter.
    pub fn bearing(&self, rows: impl Iterator<Item = usize>, counter: Option<usize>) -> Bearing {
        self.search(rows.map(Cause::Row).chain(counter.map(Cause::Counter)).collect(), true).0
    }

    /// The counters that bear on each set of rows. Many sets read the same ones, as a ladder's
    /// rungs do, so what writes those is followed only once.
    pub fn counters_of_each<'r>(
        &self,
        sets: impl Iterator<Item = &'r Vec<usize>>,
        budget: &mut Budget,
    ) -> Result<Vec<BTreeSet<usize>>, Exceeded> {
        let mut search = |open, follows_writers| {
            let (found, causes) = self.search(open, follows_writers);
            budget.pay(causes + self.rows.len() / 100, CAUSE_WORK).map(|()| found.counters)
        };
        let (mut known, mut each) = (BTreeMap::new(), Vec::new());
        for rows in sets {
            let read = search(rows.iter().copied().map(Cause::Row).collect(), false)?;
            if !known.contains_key(&read) {
                let all = search(read.iter().copied().map(Cause::Counter).collect(), true)?;
                known.insert(read.clone(), all);
            }
            each.push(known[&read].clone());
        }
        Ok(each)
    }

    /// With how many causes it followed.
    fn search(&self, open: Vec<Cause>, follows_writers: bool) -> (Bearing, usize) {
        let places = self.places.len();
        let mut search =
            Search { scene: self, open, read: vec![0; places], is_cushioned: vec![None; places] };
        let (rows, places) = (vec![false; self.rows.len()], vec![false; places]);
        let mut found = Bearing { rows, places, counters: BTreeSet::new() };
        let mut causes = 0;
        while let Some(cause) = search.open.pop() {
            causes += 1;
            match cause {
                Cause::Row(row) if !std::mem::replace(&mut found.rows[row], true) => {
                    search.row(row)
                }
                Cause::Place(place) if !std::mem::replace(&mut found.places[place], true) => {
                    let place = &self.places[place];
                    search.open.extend(place.rolled_by.iter().copied().map(Cause::Row));
                    search.open.extend(place.band_of.iter().copied().map(Cause::Place));
                    search.open.extend(place.bands.iter().map(|&(level, _)| Cause::Counter(level)));
                }
                Cause::Counter(counter) if found.counters.insert(counter) && follows_writers => {
                    let writers = self.writers.get(&counter).into_iter().flatten();
                    search.open.extend(writers.copied().map(Cause::Row));
                }
                _ => {}
            }
        }
        (found, causes)
    }
}

impl Search<'_, '_> {
    fn row(&mut self, index: usize) {
        let PlacedRow { rule, place, .. } = self.scene.rows[index];
        self.open.push(Cause::Place(place));
        self.read_counters(index);
        let (pick, has_curves) =
            (&self.scene.places[place].weighted, self.scene.places[place].has_curves);
        let rivals = match pick.contains(&index) {
            true if rule.is_rest => pick.len(),
            true if has_curves => index - pick.start,
            true if !self.is_cushioned(place) => pick.len(),
            _ => 0,
        };
        self.read_pick(place, rivals);
    }

    /// Those that decide whether the row is spent, and its chance.
    fn read_counters(&mut self, index: usize) {
        let PlacedRow { rule, inner, .. } = self.scene.rows[index];
        let counters = rule.curve.map(|(_, misses)| misses).into_iter().chain(rule.once);
        self.open.extend(counters.map(Cause::Counter));
        if let Some(table) = inner.filter(|_| rule.no_repeats && !rule.refills) {
            self.read_pick(table, self.scene.places[table].weighted.len());
        }
    }

    fn read_pick(&mut self, place: usize, rows: usize) {
        let (pick, before) = (self.scene.places[place].weighted.clone(), self.read[place]);
        self.read[place] = before.max(rows);
        for rival in pick.take(rows).skip(before) {
            // The rest comes last, wherever it is written.
            if !(self.scene.rows[rival].rule.is_rest && self.scene.places[place].has_curves) {
                self.read_counters(rival);
            }
        }
    }

    fn is_cushioned(&mut self, place: usize) -> bool {
        let Scene { rows, places, circumstances, .. } = self.scene;
        *self.is_cushioned[place].get_or_insert_with(|| {
            let pick = &rows[places[place].weighted.clone()];
            let is_lasting = |PlacedRow { rule, .. }: &PlacedRow<'_>| {
                rule.is_rest && rule.once.is_none() && !rule.no_repeats
            };
            pick.iter().any(is_lasting)
                && (circumstances.luck == 0 || pick.iter().all(|placed| !placed.row.is_lucky))
        })
    }
}
