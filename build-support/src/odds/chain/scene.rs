//! A list and all that it can roll, with each level looked up.

use std::collections::HashMap;
use std::ops::Range;

use crate::base::budget::{Budget, Exceeded};
use crate::kinds::drops::{Circumstances, DropGroup, Form, LevelBand, LevelFrom, Row, Rule};

/// Placing one row, in units of work.
const ROW_WORK: u64 = 60;

pub(crate) struct Scene<'g> {
    pub group: &'g DropGroup,
    pub circumstances: &'g Circumstances,
    /// Each comes after those that it rolls, so the last is the list that was asked about.
    pub places: Vec<Place>,
    pub rows: Vec<PlacedRow<'g>>,
    /// For each counter, the rows that can change it.
    pub writers: HashMap<usize, Vec<usize>>,
}

/// A list at one level.
#[derive(Default)]
pub(crate) struct Place {
    /// Its rows, among the scene's.
    pub own: Range<usize>,
    pub weighted: Range<usize>,
    pub has_curves: bool,
    /// If it keeps its own level: that counter, and the place that is rolled from each level on.
    pub bands: Option<(usize, Vec<(u32, usize)>)>,
    /// The rows that roll it, and the places that have it as a band.
    pub rolled_by: Vec<usize>,
    pub band_of: Vec<usize>,
}

pub(crate) struct PlacedRow<'g> {
    pub row: &'g Row,
    pub rule: &'g Rule,
    pub place: usize,
    pub level: u32,
    /// The place that it rolls, unless it gives an item or its table was left whole.
    pub inner: Option<usize>,
}

struct Unfolding<'s, 'g> {
    scene: Scene<'g>,
    known: HashMap<(usize, u32), usize>,
    opens_all: bool,
    budget: &'s mut Budget,
}

impl<'g> Scene<'g> {
    /// Unless it `opens_all`, a table that remembers nothing is left whole.
    pub fn new(
        group: &'g DropGroup,
        circumstances: &'g Circumstances,
        (index, level): (usize, u32),
        opens_all: bool,
        budget: &mut Budget,
    ) -> Result<Self, Exceeded> {
        let (places, rows, writers) = Default::default();
        let scene = Self { group, circumstances, places, rows, writers };
        let mut unfolding = Unfolding { scene, known: HashMap::new(), opens_all, budget };
        unfolding.place(index, level)?;
        Ok(unfolding.scene)
    }

    /// The value that the player starts with.
    pub fn start(&self, counter: usize) -> u32 {
        self.circumstances.memory.get(&self.group.counters[counter]).copied().unwrap_or(0)
    }

    /// The rows that are written in the list that was asked about.
    pub fn top_rows(&self) -> Vec<usize> {
        let top = self.places.len() - 1;
        let bands = self.places[top].bands.iter().flat_map(|(_, bands)| bands);
        let places = bands.map(|&(_, place)| place).chain([top]).map(|place| &self.places[place]);
        let mut rows: Vec<_> =
            places.flat_map(|place| place.own.start..place.weighted.end).collect();
        rows.sort_unstable();
        rows.dedup();
        rows
    }
}

impl Unfolding<'_, '_> {
    /// Lists nest at most 100 deep, which bounds the recursion.
    fn place(&mut self, index: usize, level: u32) -> Result<usize, Exceeded> {
        let group = self.scene.group;
        let (index, level) = group.at(index, level);
        if let Some(&place) = self.known.get(&(index, level)) {
            return Ok(place);
        }
        let (list, mut bands, mut inners) = (&group.lists[index], None, Vec::new());
        self.budget.pay(4 + list.own.len() + list.weighted.len(), ROW_WORK)?;
        if let &Form::Bands(LevelFrom::Counter(counter), ref lists) = &list.form {
            let band = |first| Ok((first, self.place(LevelBand::list_at(lists, first), first)?));
            let starts = group.level_starts(index).into_iter();
            bands = Some((counter, starts.map(band).collect::<Result<Vec<_>, _>>()?));
        }
        for row in list.rows() {
            let inner = row.table().filter(|&inner| self.opens_all || group.lists[inner].remembers);
            inners.push(inner.map(|inner| self.place(inner, level)).transpose()?);
        }
        let Scene { places, rows, writers, .. } = &mut self.scene;
        let (place, first) = (places.len(), rows.len());
        for &(_, band) in bands.iter().flat_map(|(_, bands)| bands) {
            places[band].band_of.push(place);
        }
        for (row, inner) in list.rows().zip(inners) {
            let rule @ Rule { curve, once, resets, moves, .. } = group.rule(row);
            self.budget.pay(resets.len(), ROW_WORK)?;
            let counters = [curve.map(|(_, misses)| misses), *once, moves.map(|(level, _)| level)];
            for counter in counters.into_iter().flatten().chain(resets.iter().copied()) {
                writers.entry(counter).or_default().push(rows.len());
            }
            if let Some(inner) = inner {
                places[inner].rolled_by.push(rows.len());
            }
            rows.push(PlacedRow { row, rule, place, level, inner });
        }
        let (own, has_curves) = (first..first + list.own.len(), list.form == Form::Curves);
        let weighted = own.end..rows.len();
        places.push(Place { own, weighted, has_curves, bands, ..Place::default() });
        self.known.insert((index, level), place);
        Ok(place)
    }
}
