//! The words of the notation: functions and named rolls.

use super::ambiguity::{self, Ending};
use super::cursor::{self, Cursor};
use super::names::Scope;
use super::{
    End, Expr, Faces, Keep, Kind, Member, Operator, Refusal, Selection, Sign, Span, earthdawn,
    members, size,
};
use crate::diagnostic::near_miss;

/// A word, with a use of it for messages.
pub(super) type Word = (&'static str, &'static str);

const WORDS: [Word; 19] = [
    ("max", "max(d6, d8)"),
    ("min", "min(2#d20)"),
    ("sum", "sum(3#d6)"),
    ("abs", "abs(d6-d6)"),
    ("if", "if(d20>=15, 2d6, 0)"),
    ("floor", "floor(d6/2)"),
    ("ceil", "ceil(d6/2)"),
    ("p", "p(d20>=15)"),
    ("probability", "probability(d20>=15)"),
    ("div_floor", "div_floor(d20-10, 2)"),
    ("div_ceil", "div_ceil(d20, 2)"),
    ("div_trunc", "div_trunc(d20-10, 2)"),
    ("orderstat", "orderstat(d20, 3, 2)"),
    ("binom", "binom(6, p(d10>=8))"),
    ("ladder", "ladder(d4, d6, d8)"),
    ("earthdawn1", "earthdawn1(17)"),
    ("earthdawn4", "earthdawn4(17)"),
    ("DARO", "DARO"),
    ("TARO", "TARO"),
];

pub(super) fn word(cursor: &mut Cursor<'_>) -> Result<Word, Refusal> {
    let start = cursor.position;
    let mut word = cursor.peek_word();
    cursor.position += word.len();
    if word == "earthdawn" {
        let Some(edition) = cursor.number()? else {
            let (span, help) = (
                cursor.since(start),
                "add the edition, as in `earthdawn1(17)` or `earthdawn4(17)`",
            );
            return Err(span
                .refusal("Earthdawn's editions give a step different dice", help)
                .offer([span.suffixed("1")], "for 1st edition")
                .offer([span.suffixed("4")], "for 4th"));
        };
        word += &edition.to_string();
    }
    if let Some(&known) = WORDS.iter().find(|(name, _)| name.eq_ignore_ascii_case(&word)) {
        return Ok(known);
    }
    let span = cursor.since(start);
    let unknown = |help: &str| span.refusal(format!("unknown word `{}`", cursor.text(span)), help);
    Err(match (&*word, near_miss(&word, WORDS.map(|(name, _)| name))) {
        ("let", _) => span.refusal(
            "`let` may only open a whole roll, a bracket or an argument",
            "put it in parentheses, as in `1+(let @n=d6; @n*@n)`",
        ),
        ("round", _) => unknown("rollers round halves differently, so use `floor` or `ceil`")
            .offer([span.becomes("floor")], "to round down")
            .offer([span.becomes("ceil")], "to round up"),
        (_, Some(near)) => unknown(&format!("did you mean `{near}`? Dice are written like `2d6`")),
        (_, None) => {
            let names = WORDS.map(|(name, _)| name).join(", ");
            unknown(&format!("dice are written like `2d6`, and the words are let, {names}"))
        }
    })
}

/// Reads a function's opening bracket, and gives the one that closes it. A named roll has none.
pub(super) fn opener(
    cursor: &mut Cursor<'_>,
    (name, example): Word,
) -> Result<Option<&'static str>, Refusal> {
    let takes_a_pool = matches!(name, "max" | "min" | "sum");
    if matches!(name, "DARO" | "TARO") {
        Ok(None)
    } else if cursor.eat_token("(") {
        Ok(Some(")"))
    } else if takes_a_pool && cursor.eat_token("[") {
        Ok(Some("]"))
    } else if takes_a_pool && cursor.eat_token("{") {
        Ok(Some("}"))
    } else {
        Err(cursor.expected("`(`", &format!("write it as in `{example}`")))
    }
}

/// A word and its arguments, which have been read.
pub(super) struct Call<'c> {
    pub cursor: &'c Cursor<'c>,
    pub scope: &'c Scope,
    /// That of the last argument.
    pub ending: Option<(Ending, Span)>,
    pub span: Span,
}

impl Call<'_> {
    pub fn kind(&self, (name, example): Word, mut arguments: Vec<Expr>) -> Result<Kind, Refusal> {
        let span = self.span;
        let pool = |count: &Expr, roll: &Expr| -> Result<_, Refusal> {
            let count = literal_count(count, "the number of rolls", example)?;
            Ok(Box::new(Member { count, roll: roll.clone() }))
        };
        let divide = |a: &Expr, operator, b: &Expr| {
            Kind::Fold(Box::new(a.clone()), vec![(operator, b.clone())])
        };
        let summed = |pool: Kind| Kind::Sum(vec![(Sign::Plus, Expr::new(pool, span))]);
        Ok(match (name, &arguments[..]) {
            ("DARO", _) => Kind::RollOver(2),
            ("TARO", _) => Kind::RollOver(3),
            ("max", _) => self.extreme(End::Highest, arguments)?,
            ("min", _) => self.extreme(End::Lowest, arguments)?,
            ("sum", _) => summed(Kind::Pool(members(arguments))),
            ("if", [_, _, ..]) => self.choice(arguments)?,
            ("p" | "probability", [_]) => arguments.remove(0).kind,
            ("abs", [_]) => Kind::Abs(Box::new(arguments.remove(0))),
            ("floor", [_]) => rounded(arguments.remove(0), Operator::DivFloor, example)?,
            ("ceil", [_]) => rounded(arguments.remove(0), Operator::DivCeil, example)?,
            ("div_floor", [a, b]) => divide(a, Operator::DivFloor, b),
            ("div_ceil", [a, b]) => divide(a, Operator::DivCeil, b),
            ("div_trunc", [a, b]) => divide(a, Operator::DivTrunc, b),
            ("binom", [count @ Expr { kind: Kind::Number(_), .. }, condition]) => {
                Kind::Binom(pool(count, condition)?)
            }
            ("binom", [count, condition]) => {
                let trial = Kind::Binom(Box::new(Member { count: 1, roll: condition.clone() }));
                summed(Kind::Repeat(Box::new(count.clone()), members(vec![Expr::new(trial, span)])))
            }
            ("orderstat", [roll, count, rank]) => {
                let rolls = pool(count, roll)?;
                let number = literal_count(rank, "the rank", example)?;
                if number == 0 || number > rolls.count {
                    let cause = format!("there is no roll {number} among {}", rolls.count);
                    return rank
                        .span
                        .refuse(cause, "give a rank from 1, the lowest, to the number of rolls");
                }
                Kind::OrderStat(rolls, number)
            }
            ("ladder", [rungs @ .., last]) => {
                let rungs = rungs.iter().map(rung).collect::<Result<_, _>>()?;
                Kind::Ladder(rungs, Box::new(last.clone()))
            }
            ("earthdawn1", [step]) => earthdawn::step(&earthdawn::FIRST_EDITION, step, span)?,
            ("earthdawn4", [step]) => earthdawn::step(&earthdawn::FOURTH_EDITION, step, span)?,
            _ => {
                let cause = format!("`{name}` has the wrong number of arguments");
                return span.refuse(cause, format!("write it as in `{example}`"));
            }
        })
    }

    fn extreme(&self, end: End, arguments: Vec<Expr>) -> Result<Kind, Refusal> {
        if let ([member], Some((Ending::SeveralDice | Ending::SeveralKept, dice))) =
            (&arguments[..], self.ending)
        {
            if dice == member.result().span {
                return Err(ambiguity::extreme_of_total(self.cursor, end, self.span, member));
            }
        }
        let members = members(arguments);
        if let Some(member) = ambiguity::single_member(&members) {
            let as_total = self.span.becomes(self.cursor.text(member.span));
            self.scope.check_not_a_number(self.cursor, member, self.span, Some(as_total))?;
        }
        if size(&members) == Some(0) {
            return self
                .span
                .refuse("this pool holds no rolls to choose from", "give it at least one roll");
        }
        if members.iter().all(|member| !member.roll.is_pool()) {
            return Ok(Kind::Extreme(end, members));
        }
        let selection =
            Selection { keep: Some(Keep::Best(end, 1)), successes: None, needs_one: true };
        Ok(Kind::Select(members, Box::new(selection)))
    }

    fn choice(&self, arguments: Vec<Expr>) -> Result<Kind, Refusal> {
        let (mut arms, mut arguments, mut last) = (Vec::new(), arguments.into_iter(), self.span);
        while let Some(first) = arguments.next() {
            let Some(value) = arguments.next() else {
                return Ok(Kind::If(arms, Box::new(branch(first)?)));
            };
            last = value.span;
            arms.push((first, branch(value)?));
        }
        let help = "end it with a value for otherwise, as in `if(d20>=15, 2d6, 0)`";
        let refusal = self
            .span
            .refusal("this `if` has no value for otherwise, when no condition holds", help);
        Err(refusal.offer([last.suffixed(", 0")], "for nothing otherwise"))
    }
}

fn branch(value: Expr) -> Result<Expr, Refusal> {
    if !value.is_pool() {
        return Ok(value);
    }
    let refusal = value.span.refusal(
        "a branch of `if` must be a number, not a pool",
        "sum the pool, keep from it or count it",
    );
    Err(refusal.offer(value.span.wrapped("sum(", ")"), "for its total"))
}

/// `floor` or `ceil` of one division.
fn rounded(mut argument: Expr, rounding: Operator, example: &str) -> Result<Kind, Refusal> {
    if let Kind::Fold(_, rest) = &mut argument.kind {
        if let [factors @ .., (last @ Operator::Slash, _)] = &mut rest[..] {
            if factors.iter().all(|(operator, _)| *operator == Operator::Times) {
                *last = rounding;
                return Ok(argument.kind);
            }
        }
    }
    argument.span.refuse(
        "`floor` and `ceil` take one division, since every other result is whole",
        format!("divide once, and last, as in `{example}`"),
    )
}

fn rung(expr: &Expr) -> Result<Faces, Refusal> {
    match &expr.kind {
        Kind::Dice(term) if term.is_one_plain_die() => Ok(term.faces.clone()),
        _ => expr.span.refuse(
            "each rung of a ladder but the last must be a single plain die",
            "write it as in `ladder(d4, d6, x8)`",
        ),
    }
}

pub(super) fn literal_count(expr: &Expr, role: &str, example: &str) -> Result<u32, Refusal> {
    match expr.kind {
        Kind::Number(number @ 0..) => cursor::count(number, expr.span),
        _ => expr.span.refuse(
            format!("{role} must be a plain number, 0 or more"),
            format!("write it as in `{example}`"),
        ),
    }
}
