//! At which levels two lists roll differently, and how their outcomes move there.

use std::collections::{BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::Result;
use prd_tables_build::__tool::{Count, DropGroup, DropList, Form, Gives, LevelBand, Table};

use super::moves::{self, Move};
use crate::view::Viewer;
use crate::view::levels::LevelRange;

/// Hashes of how lists roll at one level. Comparing these is far quicker than comparing odds.
#[derive(Default)]
pub struct Fingerprints(HashMap<(*const DropGroup, usize, u32), u64>);

impl Fingerprints {
    /// The runs of levels in which the two differ. For a list with its own level, they are of that level.
    pub fn differing(&mut self, sides: [&Table; 2]) -> Vec<LevelRange> {
        let lists = sides.map(|side| if let Table::Drops(list) = side { Some(list) } else { None });
        let starts = lists.iter().flatten().flat_map(|it| it.group.level_starts(it.index));
        let starts: Vec<u32> = starts.collect::<BTreeSet<_>>().into_iter().collect();
        let mut bands = LevelRange::from_starts(&starts);
        if let [Some(old), Some(new)] = lists {
            bands.retain(|band| self.top(old, band.first) != self.top(new, band.first));
        }
        bands
    }

    fn top(&mut self, DropList { group, index, .. }: &DropList, level: u32) -> u64 {
        match &group.lists[*index].form {
            Form::Bands(_, bands) => self.of(group, LevelBand::list_at(bands, level), level),
            _ => self.of(group, *index, level),
        }
    }

    /// Lists nest at most 100 deep, which bounds the recursion.
    fn of(&mut self, group: &DropGroup, index: usize, level: u32) -> u64 {
        let (index, level) = group.at(index, level);
        let (list, key) = (&group.lists[index], (std::ptr::from_ref(group), index, level));
        if let Form::Bands(..) = list.form {
            return list.digest;
        }
        if let Some(&known) = self.0.get(&key) {
            return known;
        }
        let (mut hasher, name) = (DefaultHasher::new(), |counter: usize| &group.counters[counter]);
        (list.own.len(), list.form == Form::Curves).hash(&mut hasher);
        for row in list.rows() {
            (row.threshold, row.is_lucky, std::mem::discriminant(&row.gives)).hash(&mut hasher);
            match row.gives {
                Gives::Nothing => {}
                Gives::Item(variant) => group.outcomes.variants[variant].name.hash(&mut hasher),
                Gives::List(inner) | Gives::Distinct(inner) => {
                    self.of(group, inner, level).hash(&mut hasher)
                }
            }
            match row.count {
                Count::Range(low, high) => (low, high).hash(&mut hasher),
                Count::Dice(roll) => group.counts[roll].digest().hash(&mut hasher),
            }
            let rule = group.rule(row);
            let curve =
                rule.curve.map(|(curve, misses)| (&group.curves[curve].curve, name(misses)));
            (curve, rule.once.map(name), rule.moves.map(|(_, moves)| moves)).hash(&mut hasher);
            (rule.is_rest, rule.no_repeats, rule.refills).hash(&mut hasher);
            rule.resets.iter().for_each(|&counter| name(counter).hash(&mut hasher));
        }
        *self.0.entry(key).or_insert(hasher.finish())
    }
}

/// The bands in which a list rolls differently, and how many of them there is time to solve.
pub struct Bands {
    pub differing: Vec<LevelRange>,
    pub most_solved: usize,
}

pub struct Moved<'c> {
    pub moves: Vec<Move<'c>>,
    /// Where the odds moved. A band that was not solved is taken to have.
    pub levels: Vec<LevelRange>,
    pub is_partial: bool,
}

impl Bands {
    /// Unless `is_whole`, each outcome has only its largest move.
    pub fn compare<'c>(
        &self,
        [old, new]: [&'c Table; 2],
        viewer: &mut Viewer<'c>,
        is_whole: bool,
    ) -> Result<Moved<'c>> {
        let stride = self.differing.len().div_ceil(self.most_solved).max(1);
        let (mut runs, mut places, mut levels) =
            (Vec::<Vec<Move<'c>>>::new(), HashMap::new(), Vec::new());
        for (index, &band) in self.differing.iter().enumerate() {
            if index % stride != 0 {
                levels.push(band);
                continue;
            }
            let [old, new] = [viewer.at(old, band.first)?, viewer.at(new, band.first)?];
            let (Some(old), Some(new)) = (old.odds.outcomes(), new.odds.outcomes()) else {
                continue;
            };
            let moves = moves::between(old, new);
            levels.extend((!moves.is_empty()).then_some(band));
            for change in moves.into_iter().map(|change| change.at(band)) {
                let place = *places.entry(change.outcome).or_insert(runs.len());
                match runs.get_mut(place) {
                    None => runs.push(vec![change]),
                    Some(run) => {
                        if !run.last_mut().is_some_and(|last| last.absorb(&change)) {
                            run.push(change);
                        }
                    }
                }
            }
        }
        let moves = if is_whole {
            runs.into_iter().flatten().collect()
        } else {
            runs.into_iter().filter_map(Move::largest).collect()
        };
        Ok(Moved { moves, levels, is_partial: stride > 1 })
    }
}
