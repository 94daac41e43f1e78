//! Builds the chain of a question's last gates, and solves it.

use std::collections::{BTreeMap, HashSet};

use super::ending::Absorbing;
use super::gain::{Gain, Gains};
use super::law::Law;
use super::subsets::collect;
use super::walk::walk;
use crate::base::budget::{Budget, Exceeded};
use crate::kinds::drops::{Count, Form, Gives, LevelFrom};
use crate::kinds::pity::Curve;
use crate::model::{GateOdds, Goal, Question};
use crate::odds::chain::{Aim, Chain, Program, Roller, Scene, States, Visits, compile};
use crate::odds::count::Counted;

/// A gate that is in the chain.
pub(super) enum Guard {
    Chance(f64),
    /// With its misses.
    Curve(Curve, u32),
}

/// The attempts that must reach the first of a chain's gates.
pub(super) struct Passage {
    pub law: Law,
    pub mean: f64,
    pub longest: Option<u64>,
    pub tally: Vec<f64>,
    /// How many pairs of a state and a gain the chain has.
    pub size: u64,
}

/// What a row gives that the weights must know of.
struct Site<'q> {
    count: Counted<'q>,
    is_gain: bool,
    /// The variant, if it is tallied.
    tallied: Option<usize>,
}

/// One attempt at a question's last gate.
pub(super) struct LastGate<'q> {
    question: &'q Question,
    pub program: Program,
    sites: Vec<Site<'q>>,
    /// What its gains must reach, which is 0 if the states count all that is wanted.
    goal: u64,
}

impl<'q> LastGate<'q> {
    pub fn new(question: &'q Question, budget: &mut Budget) -> Result<Self, Exceeded> {
        let (program, sites, goal) = last_gate(question, budget)?;
        Ok(Self { question, program, sites, goal })
    }

    /// `None` if the wait might never end. It is one stretch unless it `may_shift`.
    pub fn passage(
        &self,
        guards: &[Guard],
        may_shift: bool,
        budget: &mut Budget,
    ) -> Result<Option<Passage>, Exceeded> {
        let mut program = self.program.clone();
        for guard in guards.iter().rev() {
            match guard {
                &Guard::Chance(chance) => program.behind_chance(chance),
                Guard::Curve(curve, misses) => program.behind_curve(curve.clone(), *misses),
            }
        }
        let solve = if self.goal == 0 { solve::<f64> } else { solve::<Gains> };
        solve(self, &program, may_shift, budget)
    }
}

fn last_gate<'q>(
    question: &'q Question,
    budget: &mut Budget,
) -> Result<(Program, Vec<Site<'q>>, u64), Exceeded> {
    let (group, index) = match (&question.last().odds, &question.goal) {
        (GateOdds::Items(group, index), _) => (group, *index),
        (odds, goal) => {
            let count = if let GateOdds::Roll(table) = odds {
                Counted::Dice(table)
            } else {
                Counted::Range(1, 1)
            };
            let &Goal::Total(goal) = goal else {
                unreachable!("only loot and lists have outcomes")
            };
            return Ok((
                Program::giving(0),
                vec![Site { count, is_gain: true, tallied: None }],
                goal,
            ));
        }
    };
    let (mut aim, mut gained, mut goal) = (Aim::default(), Vec::new(), 0);
    match &question.goal {
        Goal::Total(_) => unreachable!("a list has no total"),
        Goal::Any(variants, count) => (gained, goal) = (variants.clone(), *count),
        Goal::Each(wanted) => {
            let largest =
                wanted.iter().max_by_key(|&&(_, count)| count).filter(|&&(_, count)| count > 1);
            // Things that are wanted alike may be lumped, which is worth more than one less thing in the state.
            let is_apart = |&&(_, most): &&(usize, u64)| {
                most > 16 || wanted.iter().filter(|&&(_, count)| count == most).count() == 1
            };
            if let Some(&(variant, count)) = largest.filter(is_apart) {
                (gained, goal) = (vec![variant], count);
            }
            let needs = wanted.iter().filter(|(variant, _)| !gained.contains(variant));
            aim.needs = needs.map(|&(variant, count)| (variant, count as u32)).collect();
        }
        Goal::Until(_) => {
            let Form::Bands(LevelFrom::Counter(level), _) = group.lists[index].form else {
                unreachable!("only a list with a level of its own is asked this")
            };
            aim.level = Some(level);
        }
    }
    gained.sort_unstable();
    let circumstances = &question.circumstances;
    let scene = Scene::new(group, circumstances, (index, circumstances.level), true, budget)?;
    let (mut sites, mut known) =
        (Vec::new(), BTreeMap::<(Count, bool, Option<usize>), usize>::new());
    let tallied: HashSet<usize> = question.tally.iter().copied().collect();
    for (index, placed) in scene.rows.iter().enumerate() {
        let Gives::Item(item) = placed.row.gives else { continue };
        let (is_gain, tallied) =
            (gained.binary_search(&item).is_ok(), tallied.contains(&item).then_some(item));
        if is_gain || tallied.is_some() {
            let site = known.entry((placed.row.count, is_gain, tallied)).or_insert_with(|| {
                sites.push(Site { count: Counted::of(placed.row.count, group), is_gain, tallied });
                sites.len() - 1
            });
            aim.sites.insert(index, *site);
        }
    }
    Ok((compile(&scene, &aim, budget)?, sites, goal))
}

fn solve<G: Gain>(
    &LastGate { question, ref sites, goal, .. }: &LastGate<'_>,
    program: &Program,
    may_shift: bool,
    budget: &mut Budget,
) -> Result<Option<Passage>, Exceeded> {
    let has_all = |state: &[u32]| match (&question.goal, program.level) {
        (&Goal::Until(until), Some(level)) => state[level] >= until,
        _ => program.has_all(state),
    };
    let gains = sites.iter().filter(|site| site.is_gain);
    budget.pay(
        gains
            .map(|site| {
                goal.min(site.count.max().into()).saturating_sub(site.count.min().into()) as usize
            })
            .sum(),
        10,
    )?;
    let give = |site: usize| match &sites[site] {
        Site { count, is_gain: true, .. } => G::of(*count, goal).map(Some),
        _ => Ok(Some(G::chance(1.0))),
    };
    let mut states = States::new(program);
    let mut roller = Roller::new(program, &mut states, budget, give)?;
    let collected = if goal == 0 { collect(program, &mut roller)? } else { None };
    // With the attempts that are made from each of some states.
    let (law, longest, size, ids, attempts) = if let Some((wait, size)) = collected {
        let mean = wait.needed.mean() / wait.useful;
        (wait.into(), None, size as u64, vec![0], vec![mean])
    } else {
        let Chain { states: ids, steps } =
            Chain::explore(&mut roller, |state| goal == 0 && has_all(state))?;
        drop(roller);
        let has_all: Vec<_> = ids.iter().map(|&id| has_all(states.get(id))).collect();
        let pairs = has_all.iter().map(|&has_all| goal + u64::from(!has_all));
        let size = pairs.fold(0, u64::saturating_add);
        let chain = Absorbing { steps, has_all, goal };
        if !chain.must_end() {
            return Ok(None);
        }
        let (longest, (law, attempts)) = (chain.longest(budget)?, walk(&chain, may_shift, budget)?);
        (law, longest, size, ids, attempts)
    };

    let mut tally = vec![0.0; question.tally.len()];
    if !tally.is_empty() {
        let (mut roller, mut given) =
            (Roller::new(program, &mut states, budget, Visits::of)?, vec![0.0; sites.len()]);
        for (&state, &attempts) in
            ids.iter().zip(&attempts).filter(|&(_, &attempts)| attempts > 0.0)
        {
            for &(site, times) in
                roller.attempt(state)?.iter().flat_map(|(_, visits)| &visits.sites)
            {
                given[site] += attempts * times;
            }
        }
        for (tally, &variant) in tally.iter_mut().zip(&question.tally) {
            let own = sites.iter().zip(&given).filter(|(site, _)| site.tallied == Some(variant));
            *tally = own.fold(0.0, |sum, (site, given)| sum + given * site.count.mean());
        }
    }
    Ok(Some(Passage { law, mean: attempts.iter().sum(), longest, tally, size }))
}
