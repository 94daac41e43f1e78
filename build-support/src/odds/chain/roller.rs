//! Runs a program from one state, and gives each state that it can end in, with a weight.

use std::collections::HashMap;
use std::rc::Rc;

use super::cases::{Way, each_way, left, shares};
use super::program::{Cells, Choice, HELD, Id, Node, Odds, Program, SKIP, Threshold, most_misses};
use crate::base::budget::{Budget, Exceeded, admit};
use crate::schedule::CERTAIN;

/// Running one node, following one path, and finding one state, in units of work.
const NODE_WORK: u64 = 150;
const PATH_WORK: u64 = 30;
const STATE_WORK: u64 = 150;
/// Up to so many of a thing, a state's paths are made from those of the state with one fewer.
const FEW_HELD: u32 = 64;

/// A chance, and whatever else a question carries along a path. It is a semiring.
pub(crate) trait Weight: Clone {
    /// Of no path at all.
    fn zero() -> Self;
    /// Of a path that gives nothing.
    fn chance(chance: f64) -> Self;
    /// Adds the paths that go through `a` and then through `b`.
    fn add_product(&mut self, a: &Self, b: &Self, budget: &mut Budget) -> Result<(), Exceeded>;
    /// What it holds on the heap.
    fn bytes(&self) -> usize {
        0
    }
}

impl Weight for f64 {
    fn zero() -> Self {
        0.0
    }

    fn chance(chance: f64) -> Self {
        chance
    }

    #[inline]
    fn add_product(&mut self, a: &Self, b: &Self, _: &mut Budget) -> Result<(), Exceeded> {
        *self += a * b;
        Ok(())
    }
}

/// Numbers each state that is met. The first is the start.
pub(crate) struct States {
    all: Vec<Rc<[u32]>>,
    ids: HashMap<Rc<[u32]>, usize>,
}

impl States {
    pub fn new(program: &Program) -> Self {
        let start: Rc<[u32]> = program.start[..].into();
        Self { all: vec![Rc::clone(&start)], ids: [(start, 0)].into() }
    }

    pub fn get(&self, id: usize) -> &[u32] {
        &self.all[id]
    }

    pub(super) fn len(&self) -> usize {
        self.all.len()
    }
}

/// Where a thing's number is, and how many of it are wanted.
type Need = (usize, u32);

pub(crate) type Paths<W> = Rc<[(usize, W)]>;

/// Paths that are being gathered by the state that they end in.
struct Gathered<W> {
    paths: Vec<(usize, W)>,
    /// Where each state is, once there are too many to search.
    places: HashMap<usize, usize>,
}

impl<W: Weight> Gathered<W> {
    fn new() -> Self {
        Self { paths: Vec::new(), places: HashMap::new() }
    }

    fn to(&mut self, state: usize) -> &mut W {
        let (next, Self { paths, places }) = (self.paths.len(), self);
        let place = if next < 32 {
            paths.iter().position(|path| path.0 == state).unwrap_or(next)
        } else {
            let known = places.len();
            places.extend(paths[known..].iter().map(|path| path.0).zip(known..));
            places.get(&state).copied().unwrap_or(next)
        };
        if place == next {
            paths.push((state, W::zero()));
        }
        &mut paths[place].1
    }
}

pub(crate) struct Roller<'r, W> {
    program: &'r Program,
    pub states: &'r mut States,
    pub budget: &'r mut Budget,
    /// The weight of each pure node. It is `None` if the question has no use for any path through it.
    pure: Vec<Option<W>>,
    /// Whether each node's paths are worth keeping.
    is_shared: Vec<bool>,
    kept: HashMap<(Id, usize), Paths<W>>,
    /// By the index of a thing's number and a state, the state with one more of it.
    one_more: HashMap<(usize, usize), usize>,
    /// The state that is being edited.
    scratch: Vec<u32>,
    bytes: u64,
}

impl<'r, W: Weight> Roller<'r, W> {
    /// `give` weighs each site.
    pub fn new(
        program: &'r Program,
        states: &'r mut States,
        budget: &'r mut Budget,
        mut give: impl FnMut(usize) -> Result<Option<W>, Exceeded>,
    ) -> Result<Self, Exceeded> {
        let mut uses = vec![0_u8; program.nodes.len()];
        uses[program.root] = if program.needs.is_empty() { 1 } else { 2 };
        for (id, node) in program.nodes.iter().enumerate().rev() {
            for part in if uses[id] > 0 { node.parts() } else { Vec::new() } {
                uses[part] = uses[part].saturating_add(1);
            }
        }
        let is_shared = uses.iter().map(|&uses| uses > 1).collect();
        let (pure, kept, one_more, scratch) = Default::default();
        let mut roller =
            Self { program, states, budget, pure, is_shared, kept, one_more, scratch, bytes: 0 };
        // Parts come first, so this does not recurse.
        for (id, node) in program.nodes.iter().enumerate() {
            let weight = match node {
                _ if !program.is_pure[id] || (uses[id] == 0 && id != SKIP) => None,
                &Node::Give(site) => give(site)?,
                _ => roller.run(node, 0)?.pop().map(|(_, weight)| weight),
            };
            roller.hold(weight.as_ref().map_or(0, W::bytes))?;
            roller.pure.push(weight);
        }
        Ok(roller)
    }

    /// One whole attempt.
    pub fn attempt(&mut self, state: usize) -> Result<Paths<W>, Exceeded> {
        self.paths(self.program.root, state)
    }

    pub(super) fn hold(&mut self, bytes: usize) -> Result<(), Exceeded> {
        self.bytes += bytes as u64;
        admit::<u8>(self.bytes)
    }

    pub(super) fn hold_paths(&mut self, paths: &[(usize, W)]) -> Result<(), Exceeded> {
        self.hold(
            64 + size_of_val(paths) + paths.iter().map(|(_, weight)| weight.bytes()).sum::<usize>(),
        )
    }

    fn paths(&mut self, id: Id, state: usize) -> Result<Paths<W>, Exceeded> {
        self.budget.pay(1, NODE_WORK)?;
        if self.program.is_pure[id] {
            return Ok(self.pure[id].iter().map(|weight| (state, weight.clone())).collect());
        } else if !self.is_shared[id] {
            return Ok(self.run(&self.program.nodes[id], state)?.into());
        }
        if let Some(paths) = self.kept.get(&(id, state)) {
            return Ok(Rc::clone(paths));
        }
        let paths: Paths<W> = match self.one_fewer(state)? {
            Some((thing, fewer)) => self.with_one_more(id, thing, fewer)?,
            None => self.run(&self.program.nodes[id], state)?,
        }
        .into();
        self.hold_paths(&paths)?;
        self.kept.insert((id, state), Rc::clone(&paths));
        Ok(paths)
    }

    /// Adds the node's paths from `state`, after those of weight `before`.
    fn follow(
        &mut self,
        id: Id,
        state: usize,
        before: &W,
        paths: &mut Gathered<W>,
    ) -> Result<(), Exceeded> {
        let (kept, own);
        let steps = if self.program.is_pure[id] {
            self.budget.pay(1, PATH_WORK)?;
            return self.pure[id]
                .as_ref()
                .map_or(Ok(()), |weight| paths.to(state).add_product(before, weight, self.budget));
        } else if self.is_shared[id] {
            kept = self.paths(id, state)?;
            &kept[..]
        } else {
            own = self.run(&self.program.nodes[id], state)?;
            &own[..]
        };
        self.budget.pay(steps.len(), PATH_WORK)?;
        steps
            .iter()
            .try_for_each(|(to, weight)| paths.to(*to).add_product(before, weight, self.budget))
    }

    fn run(&mut self, node: &Node, state: usize) -> Result<Vec<(usize, W)>, Exceeded> {
        self.budget.pay(1, NODE_WORK)?;
        if let Node::All(parts) = node {
            let mut so_far = vec![(state, W::chance(1.0))];
            for &part in parts {
                let mut paths = Gathered::new();
                so_far.iter().try_for_each(|(state, before)| {
                    self.follow(part, *state, before, &mut paths)
                })?;
                so_far = paths.paths;
            }
            return Ok(so_far);
        }
        let mut paths = Gathered::new();
        for (state, then, chance) in self.branches(node, state)? {
            if chance > 0.0 {
                self.follow(then, state, &W::chance(chance), &mut paths)?;
            }
        }
        Ok(paths.paths)
    }

    /// Each way that the node can go: the state then, the node that follows, and the chance.
    fn branches(&mut self, node: &Node, id: usize) -> Result<Vec<(usize, Id, f64)>, Exceeded> {
        let state = Rc::clone(&self.states.all[id]);
        let only = |id, then| Ok(vec![(id, then, 1.0)]);
        match node {
            Node::Give(_) | Node::All(_) => unreachable!("these have no branches"),
            Node::Pick(parts) => {
                Ok(parts.iter().map(|&(then, odds)| (id, then, odds.get())).collect())
            }
            Node::ByLevel(slot, bands) => {
                only(id, bands[bands.partition_point(|band| band.0 <= state[*slot]) - 1].1)
            }
            Node::Unless(stock, live, spent) => {
                only(id, *if left(stock, 1, &state) > 0 { live } else { spent })
            }
            &Node::Move(slot, by) => {
                only(self.edited(&state, |state| state[slot] = by.from(state[slot]))?, SKIP)
            }
            Node::Clear(all) => {
                let clear = |state: &mut [u32]| {
                    for cells in all {
                        let numbers = &mut state[cells.first..][..cells.length];
                        numbers.iter_mut().for_each(|number| *number &= !cells.mask);
                        numbers.sort_unstable();
                    }
                };
                only(self.edited(&state, clear)?, SKIP)
            }
            Node::Take(take) => {
                let things = &state[take.class.first..][..take.class.length];
                let is_free = |thing: &u32| thing & take.class.mask == 0;
                let (free, mut branches) =
                    (things.iter().copied().filter(is_free).count(), Vec::new());
                for alike in things.chunk_by(|a, b| a == b).filter(|alike| is_free(&alike[0])) {
                    for (after, chance) in take.after(alike[0]) {
                        let replace = |things: &mut [u32]| {
                            things[things.partition_point(|&thing| thing < alike[0])] = after
                        };
                        let state = self.sorted(&state, take.class, replace)?;
                        branches.push((state, SKIP, chance * alike.len() as f64 / free as f64));
                    }
                }
                Ok(branches)
            }
            Node::Each(take, odds, thens) => {
                let things = &state[take.class.first..][..take.class.length];
                let ways =
                    each_way(things, take, odds.map(Odds::get), thens[1] != SKIP, self.budget)?;
                let branch = |Way { things, hits, chance }| {
                    Ok((
                        self.sorted(&state, take.class, |old| old.copy_from_slice(&things))?,
                        thens[hits],
                        chance,
                    ))
                };
                ways.into_iter().map(branch).collect()
            }
            Node::Curves(rows, rest) => self.curves(&state, rows, rest.as_ref()),
            Node::Share(rows, rest) => {
                self.budget.pay(state.len(), 1)?;
                Ok(shares(rows, *rest, &state)
                    .into_iter()
                    .map(|(then, chance)| (id, then, chance))
                    .collect())
            }
        }
    }

    fn curves(
        &mut self,
        state: &[u32],
        rows: &[Choice<Threshold>],
        rest: Option<&Choice<()>>,
    ) -> Result<Vec<(usize, Id, f64)>, Exceeded> {
        // In whole numbers, so that what is left is exact.
        const WHOLE: u128 = 100 * CERTAIN as u128;
        let (mut missed, mut unused, mut picks) = (state.to_vec(), WHOLE, Vec::new());
        for row in rows.iter().filter(|row| left(&row.stock, 1, state) > 0) {
            let (share, hit) = match row.odds {
                Threshold::Fixed(threshold) => (100 * u128::from(threshold), None),
                Threshold::Curve(curve, slot, scale) => {
                    let curve = &self.program.curves[curve];
                    let threshold = curve.threshold(u64::from(state[slot]) + 1);
                    missed[slot] = state[slot].saturating_add(1).min(most_misses(curve));
                    (
                        if threshold >= CERTAIN {
                            WHOLE
                        } else {
                            u128::from(threshold) * u128::from(scale)
                        },
                        Some(slot),
                    )
                }
            };
            picks.push((hit, row.then, share.min(unused)));
            unused -= share.min(unused);
        }
        let rest = rest.filter(|rest| left(&rest.stock, 1, state) > 0);
        picks.push((None, rest.map_or(SKIP, |rest| rest.then), unused));
        let branch = |(hit, then, share): (Option<usize>, Id, u128)| {
            let state =
                self.edited(&missed, |state| hit.into_iter().for_each(|slot| state[slot] = 0))?;
            Ok((state, then, share as f64 / WHOLE as f64))
        };
        picks.into_iter().filter(|pick| pick.2 > 0).map(branch).collect()
    }

    fn sorted(
        &mut self,
        state: &[u32],
        class: Cells,
        edit: impl FnOnce(&mut [u32]),
    ) -> Result<usize, Exceeded> {
        self.edited(state, |state| {
            let things = &mut state[class.first..][..class.length];
            edit(things);
            things.sort();
        })
    }

    fn edited(&mut self, state: &[u32], edit: impl FnOnce(&mut [u32])) -> Result<usize, Exceeded> {
        self.budget.pay(1, STATE_WORK + 6 * state.len() as u64)?;
        state.clone_into(&mut self.scratch);
        edit(&mut self.scratch);
        if let Some(&id) = self.states.ids.get(&self.scratch[..]) {
            return Ok(id);
        }
        self.budget.pay(2, STATE_WORK + 2 * state.len() as u64)?;
        self.hold(96 + 4 * state.len())?;
        let (state, id): (Rc<[u32]>, _) = (self.scratch[..].into(), self.states.all.len());
        self.states.all.push(Rc::clone(&state));
        self.states.ids.insert(state, id);
        Ok(id)
    }

    /// A thing that the player has, with its class to itself, and the state with one fewer of it.
    fn one_fewer(&mut self, id: usize) -> Result<Option<(Need, usize)>, Exceeded> {
        let state = Rc::clone(&self.states.all[id]);
        let is_held = |&&(class, need): &&(Cells, u32)| {
            class.length == 1 && need <= FEW_HELD && state[class.first] & HELD > 0
        };
        let Some(&(class, need)) = self.program.needs.iter().find(is_held) else { return Ok(None) };
        Ok(Some(((class.first, need), self.edited(&state, |state| state[class.first] -= 1)?)))
    }

    /// What a player has changes no roll, so they can as well be given the one more afterwards.
    fn with_one_more(
        &mut self,
        id: Id,
        (slot, need): Need,
        fewer: usize,
    ) -> Result<Vec<(usize, W)>, Exceeded> {
        let (steps, mut paths) = (self.paths(id, fewer)?, Gathered::<W>::new());
        self.budget.pay(steps.len(), 3 * PATH_WORK)?;
        for &(state, ref weight) in &*steps {
            let more = match self.one_more.get(&(slot, state)) {
                Some(&more) => more,
                None => {
                    let add =
                        |state: &mut [u32]| state[slot] += u32::from(state[slot] & HELD < need);
                    let more = self.edited(&Rc::clone(&self.states.all[state]), add)?;
                    self.hold(48)?;
                    *self.one_more.entry((slot, state)).or_insert(more)
                }
            };
            paths.to(more).add_product(&W::chance(1.0), weight, self.budget)?;
        }
        Ok(paths.paths)
    }
}
