//! One attempt, as a graph of steps over a state of numbers. Steps that are alike are one node.

use std::collections::HashMap;

use crate::kinds::drops::Move;
use crate::kinds::pity::Curve;
use crate::odds::count::Counted;

/// A thing's number holds how many the player has in these bits, and its marks above them.
pub(super) const HELD: u32 = (1 << 20) - 1;
/// Set on a thing that a `distinct` row has picked.
pub(super) const TAKEN: u32 = 1 << 31;
/// Up to so many repeats are spelled out. More are halved, so a count costs only its logarithm.
const FEW: u32 = 16;

/// The index of a node. A node's parts come before it.
pub(super) type Id = usize;
pub(super) const SKIP: Id = 0;

/// An `f64` that can be hashed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Odds(u64);

impl Odds {
    pub fn new(chance: f64) -> Self {
        Self(chance.to_bits())
    }

    pub fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

/// Some bits of a run of the state's numbers: one counter, or one mark of each thing in a class.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Cells {
    pub first: usize,
    pub length: usize,
    pub mask: u32,
}

/// What spends a row. It is spent when, in any one of these sets, no cell is still clear.
pub(super) type Stock = Vec<Vec<Cells>>;

/// A row of a pick, or all the rows that give one class.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Choice<T> {
    pub odds: T,
    pub rows: usize,
    pub stock: Stock,
    pub then: Id,
}

/// The chance of a row in a pick with a curve.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Threshold {
    Fixed(u64),
    /// One of the program's curves, where its misses are in the state, and its scale in percent.
    Curve(usize, usize, u32),
}

/// Gives one thing of a class.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Take {
    /// It is any one on which the mask is clear, and the mask is then set.
    pub class: Cells,
    /// How many of it are wanted, and the chance of each number that it gives.
    pub need: u32,
    pub gains: Vec<(u32, Odds)>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Node {
    /// What the question makes of this is up to its weights.
    Give(usize),
    All(Vec<Id>),
    Pick(Vec<(Id, Odds)>),
    Clear(Vec<Cells>),
    Move(usize, Move),
    Take(Take),
    /// A row of its own for each thing of a class: its hit and miss, and what follows each number of hits.
    Each(Take, [Odds; 2], Vec<Id>),
    /// By the number at that index, from each level on.
    ByLevel(usize, Vec<(u32, Id)>),
    /// The first if the stock is not spent, and else the second.
    Unless(Stock, Id, Id),
    /// Chances that are taken in order, and the rest.
    Curves(Vec<Choice<Threshold>>, Option<Choice<()>>),
    /// Weights with their scales, of which some can be spent, and which of them is the rest.
    Share(Vec<Choice<(Odds, u32)>>, Option<usize>),
}

impl Node {
    pub fn parts(&self) -> Vec<Id> {
        match self {
            Self::Give(_) | Self::Clear(_) | Self::Move(..) | Self::Take(_) => Vec::new(),
            Self::All(parts) | Self::Each(.., parts) => parts.clone(),
            Self::Pick(parts) => parts.iter().map(|&(part, _)| part).collect(),
            Self::ByLevel(_, bands) => bands.iter().map(|&(_, part)| part).collect(),
            Self::Unless(_, live, spent) => vec![*live, *spent],
            Self::Curves(rows, rest) => {
                rows.iter().map(|row| row.then).chain(rest.iter().map(|rest| rest.then)).collect()
            }
            Self::Share(rows, _) => rows.iter().map(|row| row.then).collect(),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Program {
    pub(super) nodes: Vec<Node>,
    /// For each node, whether it neither reads the state nor changes it.
    pub(super) is_pure: Vec<bool>,
    pub(super) curves: Vec<Curve>,
    pub(super) root: Id,
    /// The state that the player starts in.
    pub start: Vec<u32>,
    /// Each class that is wanted, with how many of each of its things.
    pub(super) needs: Vec<(Cells, u32)>,
    /// Where the level is that the question asks about.
    pub level: Option<usize>,
    /// For a row that stands for the rows of a whole class, all of those.
    pub peers: HashMap<usize, Vec<usize>>,
    ids: HashMap<Node, Id>,
    repeats: HashMap<(Id, u32, u32), Id>,
}

impl Program {
    /// One that does nothing.
    pub(super) fn new() -> Self {
        let (nodes, is_pure, curves, start, needs, peers, ids, repeats) = Default::default();
        let mut program = Self {
            nodes,
            is_pure,
            curves,
            root: SKIP,
            start,
            needs,
            level: None,
            peers,
            ids,
            repeats,
        };
        program.add(Node::All(Vec::new()));
        program
    }

    /// One that gives `site` at every attempt.
    pub fn giving(site: usize) -> Self {
        let mut program = Self::new();
        program.root = program.add(Node::Give(site));
        program
    }

    /// Puts all of it behind a plain chance.
    pub fn behind_chance(&mut self, chance: f64) {
        self.root = self.pick([(self.root, chance), (SKIP, 1.0 - chance)]);
    }

    /// Puts all of it behind a curve, with a counter of its own.
    pub fn behind_curve(&mut self, curve: Curve, misses: u32) {
        self.start.push(misses);
        self.root = self.attempt(&curve, self.start.len() - 1, 100, self.root);
    }

    /// If all of it is behind one curve that nothing else touches, takes that curve off, and gives it with its misses.
    pub fn take_curve(&mut self) -> Option<(Curve, u32)> {
        let Node::Curves(rows, None) = &self.nodes[self.root] else { return None };
        let [Choice { odds: Threshold::Curve(curve, slot, 100), ref stock, then, .. }] = rows[..]
        else {
            return None;
        };
        let touches = |node: &Node| match node {
            Node::Clear(cells) => cells.iter().any(|cells| cells.first == slot),
            Node::Curves(rows, _) => rows
                .iter()
                .any(|row| matches!(row.odds, Threshold::Curve(_, other, _) if other == slot)),
            _ => false,
        };
        if !stock.is_empty() || self.nodes[..self.root].iter().any(touches) {
            return None;
        }
        self.root = then;
        Some((self.curves[curve].clone(), self.start[slot]))
    }

    /// Whether a player in this state has each thing that is wanted.
    pub fn has_all(&self, state: &[u32]) -> bool {
        let has = |&(Cells { first, length, .. }, need): &(Cells, u32)| {
            state[first..first + length].iter().all(|thing| thing & HELD == need)
        };
        self.needs.iter().all(has)
    }

    /// If one of each thing is wanted, and the player starts with no marks on them: the size of each class.
    pub fn set(&self) -> Option<Vec<usize>> {
        let size = |&(class, need): &(Cells, u32)| (need == 1).then_some(class.length);
        self.held(&self.start).and(self.needs.iter().map(size).collect())
    }

    /// How many things of each class of a `set` are held, if the state is otherwise as it was at the start.
    pub fn held(&self, state: &[u32]) -> Option<impl Iterator<Item = usize>> {
        let things = |&(class, _): &(Cells, u32)| &state[class.first..][..class.length];
        let has_marks = self.needs.iter().flat_map(things).any(|thing| thing & !HELD != 0);
        let held = move |need| things(need).iter().filter(|&&thing| thing > 0).count();
        let changed = state.iter().zip(&self.start).filter(|(now, first)| now != first).count();
        let held = self.needs.iter().map(held);
        (!has_marks && held.clone().sum::<usize>() == changed).then_some(held)
    }

    /// The most that one attempt can give, if each site gives at most `most` and nothing is ever spent.
    pub fn bound(&self, most: impl Fn(usize) -> u64) -> u64 {
        let mut bounds = Vec::new();
        for node in &self.nodes {
            let parts = node.parts().into_iter().map(|part| bounds[part]);
            bounds.push(match node {
                &Node::Give(site) => most(site),
                Node::All(_) => parts.fold(0, u64::saturating_add),
                _ => parts.max().unwrap_or(0),
            });
        }
        bounds[self.root]
    }

    pub(super) fn add(&mut self, node: Node) -> Id {
        *self.ids.entry(node).or_insert_with_key(|node| {
            let is_pure = matches!(node, Node::Give(_) | Node::All(_) | Node::Pick(_))
                && node.parts().into_iter().all(|part| self.is_pure[part]);
            self.is_pure.push(is_pure);
            self.nodes.push(node.clone());
            self.nodes.len() - 1
        })
    }

    /// The pure parts can come in any order, so they are gathered, to be worked out once.
    pub(super) fn all(&mut self, parts: impl IntoIterator<Item = Id>) -> Id {
        let parts = parts.into_iter().filter(|&part| part != SKIP);
        let (pure, mut others): (Vec<_>, Vec<_>) = parts.partition(|&part| self.is_pure[part]);
        let mut join =
            |parts: Vec<Id>| if let [only] = parts[..] { only } else { self.add(Node::All(parts)) };
        others.extend(Some(join(pure)).filter(|&pure| pure != SKIP));
        join(others)
    }

    /// The weights need not add up to 1. With none above 0, it does nothing.
    pub(super) fn pick(&mut self, parts: impl IntoIterator<Item = (Id, f64)>) -> Id {
        let mut parts: Vec<_> = parts.into_iter().filter(|&(_, weight)| weight > 0.0).collect();
        parts.sort_by_key(|&(part, _)| part);
        let total: f64 = parts.iter().map(|&(_, weight)| weight).sum();
        let merged = parts.chunk_by(|a, b| a.0 == b.0).map(|same| {
            (same[0].0, Odds::new(same.iter().map(|&(_, weight)| weight).sum::<f64>() / total))
        });
        match merged.collect::<Vec<_>>()[..] {
            [] => SKIP,
            [(only, _)] => only,
            ref parts => self.add(Node::Pick(parts.to_vec())),
        }
    }

    pub(super) fn unless(&mut self, stock: Stock, live: Id, spent: Id) -> Id {
        if stock.is_empty() || live == spent {
            live
        } else {
            self.add(Node::Unless(stock, live, spent))
        }
    }

    /// The misses at `slot` stop rising once the chance has settled.
    pub(super) fn threshold(&mut self, curve: &Curve, slot: usize, scale: u32) -> Threshold {
        let known = self.curves.iter().position(|known| known == curve);
        let index = known.unwrap_or(self.curves.len());
        self.curves.extend(known.is_none().then(|| curve.clone()));
        self.start[slot] = self.start[slot].min(most_misses(curve));
        Threshold::Curve(index, slot, scale)
    }

    pub(super) fn attempt(&mut self, curve: &Curve, slot: usize, scale: u32, then: Id) -> Id {
        let odds = self.threshold(curve, slot, scale);
        self.add(Node::Curves(vec![Choice { odds, rows: 1, stock: Stock::new(), then }], None))
    }

    pub(super) fn counted(&mut self, part: Id, count: Counted<'_>) -> Id {
        if let Counted::Range(low, high) = count {
            return self.repeated(part, low, high);
        }
        let each = count.each().map(|(count, chance)| (self.repeated(part, count, count), chance));
        let each: Vec<_> = each.collect();
        self.pick(each)
    }

    /// From `low` to `high` times, all alike.
    pub(super) fn repeated(&mut self, part: Id, low: u32, high: u32) -> Id {
        if part == SKIP || (low == high && low <= FEW) {
            return self.all(std::iter::repeat_n(part, low.min(FEW) as usize));
        }
        if let Some(&known) = self.repeats.get(&(part, low, high)) {
            return known;
        }
        let half = high.div_ceil(2);
        let id = if low == 0 {
            let halves = [(0, half - 1), (half, high)];
            let halves = halves
                .map(|(low, high)| (self.repeated(part, low, high), f64::from(high - low) + 1.0));
            self.pick(halves)
        } else {
            let first = if low == high { half } else { low };
            let parts =
                [self.repeated(part, first, first), self.repeated(part, low - first, high - first)];
            self.all(parts)
        };
        self.repeats.insert((part, low, high), id);
        id
    }
}

/// The misses from which a curve's chance never changes.
pub(super) fn most_misses(curve: &Curve) -> u32 {
    curve.hard.map_or(curve.listed.len() as u32, |hard| hard - 1)
}
