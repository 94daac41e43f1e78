//! The syntax tree. Runs of operators are flat, so its depth is bounded by the nesting limit.

mod dice;

use std::ops::Range;

pub(crate) use dice::*;

use super::{Comparison, End, Span};

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub kind: Kind,
    pub span: Span,
    /// Bit n is set if it uses the name of the `let` at depth n, from outside itself.
    pub names: u64,
    /// Whether it holds an unlimited explosion.
    pub is_open: bool,
    /// How many nodes it has, if it is mere arithmetic once its names are known.
    pub scalar_nodes: Option<u64>,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Number(i64),
    Dice(Box<Term>),
    /// This many d6, which add and roll over when all are alike.
    RollOver(u32),
    Sum(Vec<(Sign, Expr)>),
    /// Operators applied from left to right.
    Fold(Box<Expr>, Vec<(Operator, Expr)>),
    Abs(Box<Expr>),
    Pool(Vec<Member>),
    /// A pool with a rolled count of these members.
    Repeat(Box<Expr>, Vec<Member>),
    /// No member is itself a pool.
    Extreme(End, Vec<Member>),
    Select(Vec<Member>, Box<Selection>),
    /// The member's rolls, and which of them to take, from 1 for the lowest.
    OrderStat(Box<Member>, u32),
    Binom(Box<Member>),
    Ladder(Vec<Faces>, Box<Expr>),
    /// Each condition with its value, and the value otherwise.
    If(Vec<(Expr, Expr)>, Box<Expr>),
    Let(Box<Let>),
    /// The number that the `let` at this depth names.
    Name(usize),
    /// The pool that the `let` at this depth names, and its size unless that is rolled.
    PoolName(usize, Option<u64>),
}

/// Separate rolls of one expression. If that is a pool, each roll brings all of its members.
#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub count: u32,
    pub roll: Expr,
}

#[derive(Clone, Debug)]
pub(crate) struct Let {
    /// How many `let`s it is in the body of.
    pub depth: usize,
    pub value: Expr,
    pub body: Expr,
}

/// What makes a number of a pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Selection {
    pub keep: Option<Keep>,
    pub successes: Option<Successes>,
    /// Whether it is `max` or `min`, which have no answer for an empty pool.
    pub needs_one: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keep {
    Best(End, u32),
    Drop { lowest: u32, highest: u32 },
}

impl Selection {
    pub const SUM: Self = Self { keep: None, successes: None, needs_one: false };

    /// The ranks that it keeps among `size`, from 0 for the lowest.
    pub fn ranks(self, size: u64) -> Range<u64> {
        match self.keep {
            None => 0..size,
            Some(Keep::Best(End::Lowest, kept)) => 0..size.min(kept.into()),
            Some(Keep::Best(End::Highest, kept)) => size.saturating_sub(kept.into())..size,
            Some(Keep::Drop { lowest, highest }) => {
                let end = size.saturating_sub(highest.into());
                end.min(lowest.into())..end
            }
        }
    }

    /// Whether it can add up several of `size`, or of a rolled count, and has no `cs`.
    pub fn adds_several(self, size: Option<u64>) -> bool {
        let ranks = self.ranks(size.unwrap_or(u64::MAX));
        ranks.end - ranks.start > 1 && self.successes.is_none()
    }
}

/// Flattens any pools among `rolls`.
pub(super) fn members(rolls: Vec<Expr>) -> Vec<Member> {
    let mut members = Vec::new();
    for roll in rolls {
        match roll.kind {
            Kind::Pool(inner) => members.extend(inner),
            _ => members.push(Member { count: 1, roll }),
        }
    }
    members
}

/// How many rolls a pool holds, unless that is rolled.
pub(super) fn size(members: &[Member]) -> Option<u64> {
    members.iter().try_fold(0_u64, |size, member| {
        Some(size.saturating_add(member.roll.pool_size()?.saturating_mul(member.count.into())))
    })
}

/// The depth of the name, if the pool is just one named pool.
pub(crate) fn sole_name(members: &[Member]) -> Option<usize> {
    match members {
        [Member { count: 1, roll: Expr { kind: Kind::PoolName(depth, _), .. } }] => Some(*depth),
        _ => None,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sign {
    Plus,
    Minus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Times,
    /// `/`, which takes only the signs on which all roundings down agree.
    Slash,
    DivFloor,
    DivCeil,
    DivTrunc,
    Compare(Comparison),
    And,
    Or,
}

impl Operator {
    /// Whether it gives a condition, which is 0 or 1.
    pub fn is_test(self) -> bool {
        matches!(self, Self::Compare(_) | Self::And | Self::Or)
    }
}

impl Kind {
    pub fn children(&self) -> Vec<&Expr> {
        fn rolls(members: &[Member]) -> impl Iterator<Item = &Expr> {
            members.iter().map(|member| &member.roll)
        }
        match self {
            Self::Number(_) | Self::RollOver(_) | Self::Name(_) | Self::PoolName(..) => Vec::new(),
            Self::Dice(term) => match &term.count {
                Count::Fixed(_) => Vec::new(),
                Count::Rolled(count) => vec![count],
            },
            Self::Sum(terms) => terms.iter().map(|(_, term)| term).collect(),
            Self::Fold(first, rest) => {
                [&**first].into_iter().chain(rest.iter().map(|(_, next)| next)).collect()
            }
            Self::Abs(inner) | Self::Ladder(_, inner) => vec![inner],
            Self::Pool(members) | Self::Extreme(_, members) | Self::Select(members, _) => {
                rolls(members).collect()
            }
            Self::Repeat(count, members) => [&**count].into_iter().chain(rolls(members)).collect(),
            Self::OrderStat(member, _) | Self::Binom(member) => vec![&member.roll],
            Self::If(arms, otherwise) => {
                arms.iter().flat_map(|(when, then)| [when, then]).chain([&**otherwise]).collect()
            }
            Self::Let(binding) => vec![&binding.value, &binding.body],
        }
    }
}

impl Expr {
    pub fn new(kind: Kind, span: Span) -> Self {
        let children = kind.children();
        let inherited = children.iter().fold(0, |names, child| names | child.names);
        let names = match &kind {
            Kind::Name(depth) | Kind::PoolName(depth, _) => 1 << depth,
            Kind::Let(binding) => inherited & !(1 << binding.depth),
            _ => inherited,
        };
        let is_open = children.iter().any(|child| child.is_open)
            || matches!(&kind, Kind::RollOver(_))
            || matches!(&kind, Kind::Dice(term) if term.explodes_without_limit());
        let is_scalar = match &kind {
            Kind::Number(_) | Kind::Name(_) | Kind::PoolName(..) | Kind::Pool(_) => true,
            Kind::Sum(_) | Kind::Fold(..) | Kind::Abs(_) | Kind::Extreme(..) | Kind::If(..) => true,
            Kind::Select(members, _) => sole_name(members).is_some(),
            _ => false,
        };
        let nodes: Option<u64> = children.iter().map(|child| child.scalar_nodes).sum();
        let scalar_nodes = nodes.filter(|_| is_scalar).map(|nodes| nodes + 1);
        Self { kind, span, names, is_open, scalar_nodes }
    }

    /// What it comes to, past any `let`s that open it.
    pub fn result(&self) -> &Self {
        let mut expr = self;
        while let Kind::Let(binding) = &expr.kind {
            expr = &binding.body;
        }
        expr
    }

    pub fn is_pool(&self) -> bool {
        matches!(self.result().kind, Kind::Pool(_) | Kind::Repeat(..) | Kind::PoolName(..))
    }

    /// How many rolls it brings to a pool, unless that is rolled.
    pub fn pool_size(&self) -> Option<u64> {
        match &self.result().kind {
            Kind::Pool(members) => size(members),
            Kind::PoolName(_, size) => *size,
            Kind::Repeat(..) => None,
            _ => Some(1),
        }
    }

    /// Itself and all that it holds, each before its children.
    pub fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut stack = vec![self];
        std::iter::from_fn(move || {
            let expr = stack.pop()?;
            stack.extend(expr.kind.children().into_iter().rev());
            Some(expr)
        })
    }
}
