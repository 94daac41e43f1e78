//! Rolls that are accepted, but are rarely what was meant.

mod conditions;
mod numbers;
mod pools;
mod terms;

use super::cursor::Cursor;
use super::{Edit, End, Expr, Kind, Let, Observed, Warning, parse};

/// Each takes time in the length of the roll, so the search stops at this many.
const MAX_FOUND: usize = 16;

/// In the order of the text. With nothing `observed`, no condition is judged.
pub(crate) fn warnings(roll: &str, observed: &Observed) -> Vec<Warning> {
    let (Ok((root, mut warnings)), Ok(cursor)) = (parse(roll), Cursor::new(roll)) else {
        return Vec::new();
    };
    warnings.truncate(MAX_FOUND);
    let tree = flattened(&root);
    let nodes = || (0..tree.len()).map(|index| Node::at(&tree, index));
    // Misread thousands change what the other checks see.
    if let Some(warning) = numbers::thousands(&cursor, &root) {
        return vec![warning];
    }
    warnings.extend(nodes().flat_map(|node| of_node(&cursor, node)).flatten().take(MAX_FOUND));
    // The innermost go first, since a slip makes the conditions around it constant too.
    for node in nodes().rev() {
        let is_explained = || warnings.iter().any(|other| other.span().overlaps(node.expr.span));
        let holds =
            observed.constant(node.expr).filter(|_| warnings.len() < MAX_FOUND && !is_explained());
        warnings.extend(holds.and_then(|holds| conditions::constant(&cursor, node, holds)));
    }
    warnings.sort_by_key(|warning| warning.span().start);
    warnings.dedup_by(|a, b| a.span() == b.span() && a.cause() == b.cause());
    warnings
}

fn of_node(cursor: &Cursor<'_>, node: Node<'_>) -> [Option<Warning>; 3] {
    let warning = match &node.expr.kind {
        Kind::Dice(term) => return terms::warnings(cursor, node, term),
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
    [warning, None, None]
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

    fn is(self, expr: &Expr) -> bool {
        std::ptr::eq(self.expr, expr)
    }

    /// The `let` around it that gives the name at `depth`.
    fn binding(self, depth: usize) -> Option<(Self, &'t Let)> {
        std::iter::successors(self.parent(), |node| node.parent()).find_map(|node| {
            match &node.expr.kind {
                Kind::Let(binding) if binding.depth == depth => Some((node, &**binding)),
                _ => None,
            }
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

    /// Replaces it, in parentheses unless it is a whole roll, body or argument.
    fn becomes(self, text: String) -> Edit {
        let stands_alone = self.parent().is_none_or(|parent| match &parent.expr.kind {
            Kind::Let(binding) => self.is(&binding.body),
            Kind::If(..) | Kind::Binom(_) => true,
            _ => false,
        });
        self.expr.span.becomes(if stands_alone { text } else { format!("({text})") })
    }
}
