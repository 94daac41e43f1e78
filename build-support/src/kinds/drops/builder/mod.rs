//! From lists as they were written to a group's array of lists.

mod rows;
mod tables;

use std::collections::HashMap;
use std::sync::Arc;

use tables::Placed;

use super::bands::WrittenList;
use super::digest;
use super::list::{DropGroup, Form, Gives, LevelBand, LevelFrom, List, Row};
use super::pool::{Pools, Purpose, WrittenTables};
use super::rules::{Resettable, Rules};
use super::visits::Visits;
use super::written::Source;
use crate::base::budget::Budget;
use crate::diagnostic::Faults;
use crate::dice::table::DiceTable;
use crate::kinds::loot::LootTable;
use crate::kinds::outcomes::Outcomes;

/// Solves a group's lists, each after those that it rolls.
pub(crate) struct Builder<'g> {
    group: DropGroup,
    tables: WrittenTables<'g>,
    resettable: &'g Resettable,
    visits: Visits,
    rules: Rules,
    pools: Pools<'g>,
    /// Where each table is in the array, for each purpose. A fault has no place.
    placed: HashMap<(Source, Purpose), Option<Placed>>,
    /// The list that stands for another at one level, by that list and level.
    fixed: HashMap<(usize, u32), usize>,
    /// The rows and bands in the array.
    size: usize,
}

/// The bands of one list, as they are solved. Those with the same rows share a list.
#[derive(Default)]
struct Bands {
    bands: Vec<LevelBand>,
    by_digest: HashMap<u64, usize>,
}

impl<'g> Builder<'g> {
    /// `counts` are those that the rows name.
    pub fn new(
        outcomes: Arc<Outcomes>,
        counts: Vec<DiceTable>,
        tables: WrittenTables<'g>,
        resettable: &'g Resettable,
    ) -> Self {
        Self {
            pools: Pools::new(Arc::clone(&outcomes), tables),
            group: DropGroup {
                outcomes,
                lists: Vec::new(),
                counts,
                rules: Vec::new(),
                curves: Vec::new(),
                counters: Vec::new(),
            },
            tables,
            resettable,
            visits: Visits::default(),
            rules: Rules::default(),
            placed: HashMap::new(),
            fixed: HashMap::new(),
            size: 0,
        }
    }

    /// Solves the written list at `index`. Gives its index in the array, and how many rows that has
    /// gained, less those of the list's own bands, which were counted before they were weighed.
    pub fn add(&mut self, index: usize, budget: &mut Budget) -> Result<(usize, usize), Faults> {
        let list = self.tables.lists[index].as_ref().ok_or_else(Faults::default)?;
        let before = self.size + self.rules.size;
        let gives = self.all_gives(list, budget)?;
        let (before_bands, mut bands) = (self.size, Bands::default());
        for band in &list.bands {
            let solved = self.band(list, band, &gives, budget);
            let solved = solved.map_err(|faults| faults.map(|fault| band.locate(fault)))?;
            self.push_band(&mut bands, band.last, solved);
        }
        let from = if list.keeps_level {
            Some(LevelFrom::Counter(self.rules.counter(&list.name, &mut self.group)))
        } else {
            list.has_bands().then_some(LevelFrom::Caller)
        };
        let solved = self.join(&list.name, from, bands.bands);
        self.widen(solved, list, &gives);
        self.visits.check(solved, &self.group, budget).map_err(|fault| fault.at(list.offset))?;
        self.placed.insert((Source::List(index), Purpose::Roll), Some(Placed::whole(solved)));
        let counted = if from.is_some() { self.size - before_bands } else { 0 };
        Ok((solved, self.size + self.rules.size - before - counted))
    }

    /// The lists that were added.
    pub fn finish(self) -> DropGroup {
        self.group
    }

    /// Even a row that cannot drop decides how its list is rolled, so that a chance of 0 never changes a game's types.
    fn widen(&mut self, solved: usize, list: &WrittenList, gives: &[Gives]) {
        let lists = &mut self.group.lists;
        for (row, &gives) in list.rows.iter().zip(gives) {
            lists[solved].remembers |= row.odds.iter().any(|odds| row.remembers(odds));
            if let Gives::List(inner) | Gives::Distinct(inner) = gives {
                lists[solved].remembers |= lists[inner].remembers;
                lists[solved].is_by_level |= lists[inner].is_by_level && !list.keeps_level;
            }
        }
    }

    /// A list of these rows or bands, which is not yet in the array.
    fn list(&self, name: &str, own: Vec<Row>, weighted: Vec<Row>, form: Form) -> List {
        let name = name.to_owned();
        let mut list =
            List { own, weighted, form, name, remembers: false, is_by_level: false, digest: 0 };
        let (from, bands) = match &list.form {
            Form::Bands(from, bands) => (Some(*from), &bands[..]),
            _ => (None, &[][..]),
        };
        let inner = || {
            let indexes =
                list.rows().filter_map(Row::table).chain(bands.iter().map(|band| band.list));
            indexes.map(|index| &self.group.lists[index])
        };
        let remembers = matches!(from, Some(LevelFrom::Counter(_)))
            || list.rows().any(|row| row.rule.is_some())
            || inner().any(|inner| inner.remembers);
        let is_by_level = from.map_or_else(
            || inner().any(|inner| inner.is_by_level),
            |from| from == LevelFrom::Caller,
        );
        list.digest = digest::of(&list, &self.group, &self.rules.curve_digests);
        List { remembers, is_by_level, ..list }
    }

    fn push(&mut self, list: List) -> usize {
        self.size += match &list.form {
            Form::Bands(_, bands) => bands.len(),
            _ => list.own.len() + list.weighted.len(),
        };
        self.visits.add(&list, &self.group);
        self.group.lists.push(list);
        self.group.lists.len() - 1
    }

    fn push_band(&mut self, Bands { bands, by_digest }: &mut Bands, last: u32, list: List) {
        let list = *by_digest.entry(list.digest).or_insert_with(|| self.push(list));
        match bands.last_mut() {
            Some(band) if band.list == list => band.last = last,
            _ => bands.push(LevelBand { last, list }),
        }
    }

    /// The list that has these bands or, if no level chooses among them, that of the only one.
    fn join(&mut self, name: &str, from: Option<LevelFrom>, bands: Vec<LevelBand>) -> usize {
        let Some(from) = from else { return bands[0].list };
        self.push(self.list(name, Vec::new(), Vec::new(), Form::Bands(from, bands)))
    }
}

impl DropGroup {
    /// A group whose one list is this loot table.
    #[must_use]
    pub fn of_loot(table: &LootTable) -> Self {
        let (outcomes, resettable) = (Arc::clone(&table.group), Resettable::new());
        let mut builder = Builder::new(outcomes, Vec::new(), WrittenTables::default(), &resettable);
        builder.push(builder.list("", Vec::new(), rows::of_loot(table), Form::Weights));
        builder.finish()
    }
}
