//! The odds of a list that remembers: its next roll, and its long run.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::chain::{Aim, Chain, Roller, Scene, States, Visits, Weight, compile, long_run};
use super::haul::Haul;
use super::items::ItemOdds;
use crate::base::budget::{Budget, Exceeded};

/// How many states are tried, to find whether any roll gives two of an outcome. Past that, one may.
const MAX_TRIED: usize = 2000;

/// What a list gives of one outcome over a long run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Overall {
    /// How many a roll gives on average. It is exactly 0 if every player stops getting it.
    pub mean: f64,
    /// Whether no roll ever gives two, so that the mean is a chance.
    pub is_single: bool,
}

/// The rows that give one outcome, each with what it gives when it drops.
pub(super) type Sources = Vec<(usize, ItemOdds)>;

/// A row, and its chance of no item when it drops.
pub(super) type Empty = (usize, f64);

pub(super) struct Player<'p, 'g> {
    pub scene: &'p Scene<'g>,
    /// Whether the outcomes are rolls of tables.
    pub counts_rolls: bool,
    pub budget: &'p mut Budget,
}

impl Player<'_, '_> {
    /// Both figures for each outcome that can ever drop.
    pub fn odds(
        &mut self,
        outcomes: &BTreeMap<usize, Sources>,
    ) -> Result<Vec<(ItemOdds, Overall)>, Exceeded> {
        let rates = self.rates(outcomes.values().flatten().map(|&(row, _)| row).collect())?;
        let (mut alike, mut all) = (HashMap::new(), Vec::new());
        for (&variant, sources) in outcomes {
            let means = sources.iter().filter_map(|(row, odds)| Some(rates.get(row)? * odds.mean));
            let Some(mean) = means.reduce(|a, b| a + b) else { continue };
            let likeness: Vec<_> = sources.iter().map(|source| self.likeness(source)).collect();
            let (next, is_single) = match alike.get(&likeness) {
                Some(&known) => known,
                None => *alike.entry(likeness).or_insert(self.next_roll(sources)?),
            };
            all.push((Haul::odds(next, variant), Overall { mean, is_single }));
        }
        Ok(all)
    }

    /// The chance that the next roll gives nothing.
    pub fn nothing(&mut self, rows: &[Empty]) -> Result<f64, Exceeded> {
        let mut chances: Vec<u64> = rows.iter().map(|(_, chance)| chance.to_bits()).collect();
        chances.sort_unstable();
        chances.dedup();
        let site = |&(row, chance): &(usize, f64)| {
            (row, chances.partition_point(|&bits| bits < chance.to_bits()))
        };
        let aim = Aim { sites: rows.iter().map(site).collect(), ..Aim::default() };
        let program = compile(self.scene, &aim, self.budget)?;
        // Dropping each path that gives an item leaves few, however many counters there are.
        let give =
            |site: usize| Ok(Some(f64::from_bits(chances[site])).filter(|&chance| chance > 0.0));
        let paths =
            Roller::new(&program, &mut States::new(&program), self.budget, give)?.attempt(0)?;
        Ok(paths.iter().fold(0.0, |sum, (_, chance)| sum + chance.max(1e-300)).min(1.0))
    }

    /// Two outcomes whose rows are each alike in this have the same odds.
    fn likeness(&self, &(index, odds): &(usize, ItemOdds)) -> impl Eq + std::hash::Hash + use<> {
        let placed = &self.scene.rows[index];
        let (rule, place) = (placed.rule, &self.scene.places[placed.place]);
        let is_plain = placed.row.table().is_none()
            && place.weighted.contains(&index)
            && !place.has_curves
            && !rule.is_rest
            && rule.resets.is_empty()
            && rule.moves.is_none();
        let mark = rule.once.map(|mark| self.scene.start(mark) != 0);
        let numbers = [placed.row.chance, odds.chance, odds.mean].map(f64::to_bits);
        (
            (!is_plain).then_some(index),
            placed.place,
            placed.row.is_lucky,
            mark,
            numbers,
            odds.min,
            odds.max,
        )
    }

    /// With whether no roll ever gives two.
    fn next_roll(&mut self, sources: &Sources) -> Result<(Haul, bool), Exceeded> {
        let sites = sources.iter().map(|&(row, _)| row).zip(0..).collect();
        let aim = Aim { sites, counts_rolls: self.counts_rolls, ..Aim::default() };
        let program = compile(self.scene, &aim, self.budget)?;
        let (mut states, mut next) = (States::new(&program), Haul::zero());
        let give = |site: usize| Ok(Some(Haul::of(&sources[site].1)));
        let mut roller = Roller::new(&program, &mut states, self.budget, give)?;
        for (_, haul) in &*roller.attempt(0)? {
            next.add_product(haul, &Haul::chance(1.0), roller.budget)?;
        }
        let is_bounded = program.bound(|site| sources[site].1.max) <= 1;
        let (mut seen, mut open) = (HashSet::from([0]), Vec::from_iter((!is_bounded).then_some(0)));
        while let Some(state) = open.pop() {
            let paths = roller.attempt(state)?;
            if seen.len() > MAX_TRIED || paths.iter().any(|(_, haul)| haul.max > 1) {
                return Ok((next, false));
            }
            open.extend(paths.iter().map(|&(to, _)| to).filter(|&to| seen.insert(to)));
        }
        Ok((next, true))
    }

    /// How often each of these rows is given in a long run. One that can never be is left out.
    fn rates(&mut self, rows: BTreeSet<usize>) -> Result<HashMap<usize, f64>, Exceeded> {
        let mut rates = HashMap::new();
        for rows in self.apart(rows)? {
            let sites = rows.into_iter().map(|row| (row, 0)).collect();
            let aim =
                Aim { sites, counts_rolls: self.counts_rolls, is_long_run: true, ..Aim::default() };
            let program = compile(self.scene, &aim, self.budget)?;
            let mut states = States::new(&program);
            let chain = Chain::explore(
                &mut Roller::new(&program, &mut states, self.budget, Visits::of)?,
                |_| false,
            )?;
            let chances = |steps: &Vec<(usize, Visits)>| {
                steps.iter().map(|(to, visits)| (*to, visits.chance)).collect()
            };
            let shares = long_run(chain.steps.iter().map(chances).collect(), self.budget)?;
            let mut visits = BTreeMap::<usize, f64>::new();
            for (steps, share) in chain.steps.iter().zip(shares) {
                for &(row, times) in steps.iter().flat_map(|(_, step)| &step.sites) {
                    *visits.entry(row).or_default() += share * times;
                }
            }
            for (row, visits) in visits {
                let peers =
                    program.peers.get(&row).map_or(std::slice::from_ref(&row), |peers| peers);
                rates.extend(peers.iter().map(|&peer| (peer, visits / peers.len() as f64)));
            }
        }
        Ok(rates)
    }

    /// Sets of rows that each need only a chain of their own. Means add up, so no joint one is needed.
    fn apart(&mut self, rows: BTreeSet<usize>) -> Result<Vec<Vec<usize>>, Exceeded> {
        let mut parts = BTreeMap::<_, Vec<usize>>::new();
        for index in rows {
            let placed = &self.scene.rows[index];
            let place = &self.scene.places[placed.place];
            let is_own = place.own.contains(&index);
            let is_apart = if is_own { placed.row.rule.is_some() } else { place.has_curves };
            parts.entry((placed.place, is_own, is_apart.then_some(index))).or_default().push(index);
        }
        let counters = self.scene.counters_of_each(parts.values(), self.budget)?;
        let mut parts: Vec<_> = counters.into_iter().zip(parts.into_values()).collect();
        parts.sort_by_key(|(counters, _)| std::cmp::Reverse(counters.len()));
        let mut sets = Vec::<(BTreeSet<usize>, Vec<usize>)>::new();
        for (counters, rows) in parts {
            match sets.iter_mut().find(|(known, _)| counters.is_subset(known)) {
                Some((_, set)) => set.extend(rows),
                None => sets.push((counters, rows)),
            }
        }
        Ok(sets.into_iter().map(|(_, rows)| rows).collect())
    }
}
