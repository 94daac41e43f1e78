//! The same dice in two conditions, which may be two rolls or one roll that is read twice.

use super::{Node, comparison, spelling};
use crate::dice::notation::cursor::Cursor;
use crate::dice::notation::{Comparison, Doubt, Edit, Expr, Kind, Operator, Span, Term};

/// Dice that a condition reads.
struct Mention<'t> {
    /// From the root down to the dice.
    path: Vec<Node<'t>>,
    /// Without any parentheses around it.
    span: Span,
    /// Empty, and at the end of `span`, if it has none.
    label: Span,
    condition: &'t Expr,
    condition_text: String,
    /// The innermost expression around it that is rolled several times, or else the root.
    scope: Node<'t>,
    /// Its dice and its label, and how often its condition has had those before.
    key: (String, usize),
}

pub(super) fn find<'t>(
    cursor: &Cursor<'_>,
    nodes: impl Iterator<Item = Node<'t>>,
) -> Option<Doubt> {
    let mut all: Vec<Mention<'t>> = Vec::new();
    for node in nodes {
        // Whoever names one roll knows that the others are separate.
        if matches!(node.expr.kind, Kind::Let(_)) {
            return None;
        }
        let Some(mut next) = Mention::of(cursor, node) else { continue };
        let same_condition =
            all.iter().filter(|other| std::ptr::eq(other.condition, next.condition));
        next.key.1 = same_condition.filter(|other| other.key.0 == next.key.0).count();
        all.push(next);
    }
    let mut doubted: Vec<&Mention<'t>> = Vec::new();
    for mention in &all {
        let fits = doubted.last().is_none_or(|last| {
            last.scope.is(mention.scope.expr) && last.label.end <= mention.span.start
        });
        if fits && all.iter().any(|other| mention.may_be(cursor, other)) {
            doubted.push(mention);
        }
    }
    let again = doubted.iter().skip(1).find(|other| other.key == doubted[0].key)?;
    let labels = (b'a'..=b'z').cycle().zip(&doubted).enumerate();
    let labels = labels.map(|(index, (letter, Mention { label, .. }))| {
        // Straight after a bare `d`, a bracket would list faces.
        let space = if cursor.before(label.start) == 'd' { " " } else { "" };
        label.becomes(format!("{space}[{}]", char::from(letter).to_string().repeat(index / 26 + 1)))
    });
    let doubt = again.span.refusal(
        "this may be a new roll, or the one that an earlier condition reads",
        "give separate rolls different labels, as in `d20[a]=20 or d20[b]=1`, or name one roll with `let`",
    );
    let one_roll = named(cursor, &doubted).into_iter().flatten();
    Some(doubt.offer(labels, "for separate rolls").offer(one_roll, "for one roll"))
}

impl<'t> Mention<'t> {
    fn of(cursor: &Cursor<'_>, node: Node<'t>) -> Option<Self> {
        let is_arithmetic = |node: &Node<'_>| {
            matches!(node.expr.kind, Kind::Sum(_) | Kind::Fold(..) | Kind::Abs(_))
        };
        let term = as_term(node.expr);
        let span = term.map_or(node.expr.span, |term| term.spans.all);
        if node.expr.scalar_nodes.is_some() || is_arithmetic(&node) || span.is_empty() {
            return None;
        }
        let (condition, dice) = match term.and_then(|term| term.spans.successes) {
            Some(successes) => (node, Span { end: successes.start, ..span }),
            None => {
                let mut around = node.ancestors().take_while(is_arithmetic);
                (around.find(|outer| comparison(outer.expr).is_some())?, span)
            }
        };
        let mut path: Vec<_> = [node].into_iter().chain(node.ancestors()).collect();
        path.reverse();
        let label = [node.expr.span, span].map(|before| cursor.label_after(before));
        let label = label[usize::from(label[0].is_empty())];
        let dice = spelling(cursor, dice);
        let dice =
            dice.strip_prefix('1').filter(|die| die.starts_with(['d', 'x'])).unwrap_or(&dice);
        Some(Self {
            key: (format!("{dice}{}", spelling(cursor, label)), 0),
            scope: path.iter().copied().rfind(|&outer| is_repeated(outer)).unwrap_or(path[0]),
            condition: condition.expr,
            condition_text: spelling(cursor, condition.expr.span).replace(['(', ')'], ""),
            path,
            span,
            label,
        })
    }

    fn term(&self) -> Option<&Term> {
        as_term(self.path.last()?.expr)
    }

    /// Whether the two could be meant as one roll, with other odds.
    fn may_be(&self, cursor: &Cursor<'_>, other: &Self) -> bool {
        // Nobody asks one roll the same thing twice.
        if self.key != other.key
            || !self.scope.is(other.scope.expr)
            || self.condition_text == other.condition_text
        {
            return false;
        }
        let earlier = if self.span.start < other.span.start { self } else { other };
        let shared = self.path.iter().zip(&other.path).take_while(|(a, b)| a.is(b.expr)).count();
        match &self.path[shared - 1].expr.kind {
            // After the value of a branch, nothing else in its `if` is rolled.
            Kind::If(arms, _) => arms.iter().any(|(when, _)| when.span.overlaps(earlier.span)),
            Kind::Fold(_, rest) if rest[0].0 == Operator::And => {
                !are_hurdles(cursor, self.condition, other.condition)
            }
            // The two sides of a contest, or dice and the roll that counts them out.
            Kind::Fold(_, rest) => !matches!(rest[0].0, Operator::Compare(_)),
            Kind::Dice(_) => false,
            _ => true,
        }
    }
}

/// Whether they are like `d6>=3 and d6>=4`, where one roll would make one of them pointless.
fn are_hurdles(cursor: &Cursor<'_>, a: &Expr, b: &Expr) -> bool {
    let bound = |condition| {
        let (roll, comparison, limit) = comparison(condition)?;
        let direction = match comparison {
            Comparison::Below | Comparison::AtMost => -1,
            Comparison::Equal => 0,
            Comparison::AtLeast | Comparison::Above => 1,
            Comparison::Unequal => return None,
        };
        limit.scalar_nodes.map(|_| (spelling(cursor, roll.span), direction))
    };
    bound(a).zip(bound(b)).is_some_and(|(a, b)| a.0 == b.0 && a.1 * b.1 >= 0)
}

/// The edits that roll each of the dice once, with `let`.
fn named(cursor: &Cursor<'_>, mentions: &[&Mention<'_>]) -> Option<Vec<Edit>> {
    let (mut keys, mut lets, mut edits) = (Vec::new(), String::new(), Vec::new());
    for mention in mentions {
        let index = keys.iter().position(|&key| key == &mention.key).unwrap_or(keys.len());
        let name = if index == 0 { "@roll".to_owned() } else { format!("@roll{}", index + 1) };
        let is_counted = mentions.iter().any(|other| {
            other.key == mention.key && other.term().is_some_and(|term| term.successes.is_some())
        });
        let (value, used) = match mention.term().filter(|_| is_counted) {
            // A pool cannot hold an explosion's extra dice apart.
            Some(term) if term.adds_dice() => return None,
            Some(Term { spans, .. }) => {
                let end = spans.keep.or(spans.successes).map_or(spans.all.end, |next| next.start);
                let count = cursor.text(spans.count());
                let count = if count.is_empty() { "1" } else { &count };
                let used = format!("{name} {}", cursor.text(Span { start: end, ..spans.all }));
                let die = cursor.text(Span { end, ..spans.die });
                (format!("{count}#{die}"), format!("({})", used.trim_end()))
            }
            None if mention.path.last()?.expr.is_pool() => {
                (format!("sum({})", cursor.text(mention.span)), name.clone())
            }
            None => (cursor.text(mention.span), name.clone()),
        };
        if index == keys.len() {
            keys.push(&mention.key);
            lets += &format!("let {name}={value}; ");
        }
        edits.push(mention.span.becomes(used));
    }
    let scope = mentions[0].scope;
    let (open, close) = if scope.stands_alone() { ("", "") } else { ("(", ")") };
    let [before, after] = scope.expr.span.wrapped(format!("{open}{lets}"), close);
    Some([before].into_iter().chain(edits).chain([after]).collect())
}

fn as_term(expr: &Expr) -> Option<&Term> {
    if let Kind::Dice(term) = &expr.kind { Some(term) } else { None }
}

fn is_repeated(node: Node<'_>) -> bool {
    node.parent().is_some_and(|parent| match &parent.expr.kind {
        Kind::Binom(_) | Kind::OrderStat(..) => true,
        Kind::Repeat(count, _) => !node.is(count),
        Kind::Pool(members) | Kind::Extreme(_, members) | Kind::Select(members, _) => {
            members.iter().any(|member| member.count > 1 && node.is(&member.roll))
        }
        _ => false,
    })
}
