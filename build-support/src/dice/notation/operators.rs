//! Joins operands by precedence, as in the shunting-yard algorithm. With no call for each level, a
//! bracket costs little stack.

use super::cursor::Cursor;
use super::{Expr, Kind, Operator, Sign, Span};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Infix {
    Add(Sign),
    Fold(Operator),
}

const SPELLINGS: [(&str, Infix); 8] = [
    ("or", Infix::Fold(Operator::Or)),
    ("||", Infix::Fold(Operator::Or)),
    ("and", Infix::Fold(Operator::And)),
    ("&&", Infix::Fold(Operator::And)),
    ("+", Infix::Add(Sign::Plus)),
    ("-", Infix::Add(Sign::Minus)),
    ("*", Infix::Fold(Operator::Times)),
    ("/", Infix::Fold(Operator::Slash)),
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precedence {
    Or,
    And,
    Comparison,
    Sum,
    Product,
}

impl Infix {
    pub fn read(cursor: &mut Cursor<'_>) -> Option<(Self, Span)> {
        let before = cursor.position;
        cursor.skip_spaces();
        let start = cursor.position;
        let infix = match cursor.comparison() {
            Some(comparison) => Some(Self::Fold(Operator::Compare(comparison))),
            None => SPELLINGS.iter().find(|(text, _)| cursor.eat_token(text)).map(|found| found.1),
        };
        if infix.is_none() {
            cursor.position = before;
        }
        Some((infix?, cursor.since(start)))
    }

    pub fn precedence(self) -> Precedence {
        match self {
            Self::Fold(Operator::Or) => Precedence::Or,
            Self::Fold(Operator::And) => Precedence::And,
            Self::Fold(Operator::Compare(_)) => Precedence::Comparison,
            Self::Add(_) => Precedence::Sum,
            Self::Fold(_) => Precedence::Product,
        }
    }
}

/// Operands that wait for what follows their operators. Precedence never falls along it.
#[derive(Default)]
pub(super) struct Pending(Vec<(Expr, Infix)>);

impl Pending {
    pub fn push(&mut self, operand: Expr, infix: Infix) {
        self.0.push((operand, infix));
    }

    pub fn precedence(&self) -> Option<Precedence> {
        self.0.last().map(|(_, infix)| infix.precedence())
    }

    /// Ends with `last` each run of operators that binds tighter than `next`, or all for `None`.
    pub fn reduce(&mut self, mut last: Expr, next: Option<Precedence>) -> Expr {
        while self.precedence() > next {
            let tightest = self.precedence();
            let start = self.0.partition_point(|(_, infix)| Some(infix.precedence()) < tightest);
            let (mut operands, infixes): (Vec<Expr>, Vec<Infix>) = self.0.drain(start..).unzip();
            let span = operands[0].span.to(last.span);
            operands.push(last);
            let first = operands.remove(0);
            let (mut terms, mut folded) = (Vec::new(), Vec::new());
            for (infix, operand) in infixes.into_iter().zip(operands) {
                match infix {
                    Infix::Add(sign) => terms.push((sign, operand)),
                    Infix::Fold(operator) => folded.push((operator, operand)),
                }
            }
            let kind = if terms.is_empty() {
                Kind::Fold(Box::new(first), folded)
            } else {
                terms.insert(0, (Sign::Plus, first));
                Kind::Sum(terms)
            };
            last = Expr::new(kind, span);
        }
        last
    }
}
