//! Rolls that can be solved as they are written, but have a second reading with other odds.
//!
//! This is the one place that decides which those are, and no budget bears on it. In a roll by
//! level, what looks like a slip only at some value of the parameter is none.

mod conditions;
mod numbers;
mod pools;
mod rereading;
mod terms;

use super::cursor::Cursor;
use super::{Branches, Comparison, Doubt, Edit, End, Expr, Kind, Let, Operator, Span, parse};

/// One is enough to refuse a roll, so the search stops at this many.
const MAX_DOUBTS: usize = 4;

/// The first few, in the order of the text. `branches` come from solving the roll.
pub(crate) fn doubts(roll: &str, branches: &Branches) -> Vec<Doubt> {
    let (Ok((root, of_text)), Ok(cursor)) = (parse(roll), Cursor::new(roll)) else {
        return Vec::new();
    };
    // Misread thousands change what the other checks see.
    if let Some(doubt) = numbers::thousands(&cursor, &root) {
        return vec![doubt];
    }
    let tree = flattened(&root);
    let nodes = || (0..tree.len()).map(|index| Node::at(&tree, index));
    let of_nodes = nodes().flat_map(|node| of_node(&cursor, node)).flatten();
    let of_branches = branches.hidden(&root).filter_map(|(condition, fate)| {
        conditions::hidden(&cursor, nodes().find(|node| node.is(condition))?, fate)
    });
    let all = of_text.into_iter().chain(of_nodes).chain(of_branches);
    let mut doubts: Vec<_> =
        all.chain(rereading::find(&cursor, nodes())).take(MAX_DOUBTS).collect();
    doubts.sort_by_key(|doubt| doubt.span().start);
    doubts.dedup_by_key(|doubt| doubt.span());
    doubts
}

fn of_node(cursor: &Cursor<'_>, node: Node<'_>) -> [Option<Doubt>; 3] {
    let doubt = match &node.expr.kind {
        Kind::Dice(term) => return terms::doubts(cursor, node, term),
        Kind::Fold(_, rest) if rest[0].0.is_test() => {
            conditions::range(cursor, node).or_else(|| conditions::alternatives(cursor, node))
        }
        Kind::Fold(first, rest) => numbers::division(cursor, node, first, rest),
        Kind::Sum(terms) => numbers::subtraction(cursor, node, terms),
        Kind::OrderStat(member, rank) => {
            pools::ranked_sums(cursor, node.expr.span, &member.roll, *rank)
        }
        Kind::Extreme(End::Highest, members) => pools::idle_extreme(cursor, node, "max", members),
        Kind::Extreme(End::Lowest, members) => pools::idle_extreme(cursor, node, "min", members),
        Kind::Select(members, selection) => {
            pools::joined_explosions(cursor, node, members, selection)
        }
        _ => None,
    };
    [doubt, None, None]
}

/// The two sides of a comparison, and its sign.
fn comparison(expr: &Expr) -> Option<(&Expr, Comparison, &Expr)> {
    let Kind::Fold(left, rest) = &expr.kind else { return None };
    let [(Operator::Compare(comparison), right)] = &rest[..] else { return None };
    Some((left, *comparison, right))
}

/// The text in lower case and with no spaces, for telling whether two parts are the same.
fn spelling(cursor: &Cursor<'_>, span: Span) -> String {
    cursor.text(span).to_lowercase().replace(' ', "")
}

/// Each expression before its children, with the index of its parent.
type Tree<'t> = [(&'t Expr, Option<usize>)];

fn flattened(root: &Expr) -> Box<Tree<'_>> {
    let (mut tree, mut stack) = (Vec::new(), vec![(root, None)]);
    while let Some((expr, parent)) = stack.pop() {
        stack.extend(expr.kind.children().into_iter().rev().map(|child| (child, Some(tree.len()))));
        tree.push((expr, parent));
    }
    tree.into()
}

/// An expression that knows what is around it.
#[derive(Clone, Copy)]
struct Node<'t> {
    expr: &'t Expr,
    tree: &'t Tree<'t>,
    parent: Option<usize>,
}

impl<'t> Node<'t> {
    fn at(tree: &'t Tree<'t>, index: usize) -> Self {
        Self { expr: tree[index].0, tree, parent: tree[index].1 }
    }

    fn parent(self) -> Option<Self> {
        self.parent.map(|index| Self::at(self.tree, index))
    }

    /// From the innermost outwards.
    fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |node| node.parent())
    }

    fn is(self, expr: &Expr) -> bool {
        std::ptr::eq(self.expr, expr)
    }

    /// The `let` around it that gives the name at `depth`.
    fn binding(self, depth: usize) -> Option<(Self, &'t Let)> {
        self.ancestors().find_map(|node| match &node.expr.kind {
            Kind::Let(binding) if binding.depth == depth => Some((node, &**binding)),
            _ => None,
        })
    }

    /// Whether it is a whole condition of `binom` or `if`.
    fn is_condition_argument(self) -> bool {
        self.parent().is_some_and(|parent| match &parent.expr.kind {
            Kind::Binom(_) => true,
            Kind::If(arms, _) => arms.iter().any(|(condition, _)| self.is(condition)),
            _ => false,
        })
    }

    /// Whether it is a whole roll, body or argument.
    fn stands_alone(self) -> bool {
        self.parent().is_none_or(|parent| match &parent.expr.kind {
            Kind::Let(binding) => self.is(&binding.body),
            Kind::If(..) | Kind::Binom(_) => true,
            _ => false,
        })
    }

    /// Replaces it, in parentheses unless it stands alone.
    fn becomes(self, text: String) -> Edit {
        self.expr.span.becomes(if self.stands_alone() { text } else { format!("({text})") })
    }
}
