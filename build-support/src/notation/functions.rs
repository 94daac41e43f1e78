//! The words of the notation: functions and named rolls.

use super::parser::{Parser, literal_count, members};
use super::{
    Count, End, Expr, Faces, Kind, Member, Operator, Refusal, Span, Term, earthdawn, term,
};
use crate::error::nearest;

/// Each word, with a use of it for messages.
const WORDS: [(&str, &str); 16] = [
    ("max", "max(d6, d8)"),
    ("min", "min(2#d20)"),
    ("sum", "sum(3#d6)"),
    ("abs", "abs(d6-d6)"),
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

impl Parser<'_> {
    /// Whatever starts with a letter.
    pub(super) fn word(&mut self) -> Result<Expr, Refusal> {
        let start = self.cursor.position;
        if term::spells_dice(&self.cursor.peek_word()) {
            return self.term(start, Count::Fixed(1));
        }
        let (name, example) = self.known_word()?;
        let kind = match name {
            "DARO" => Kind::RollOver(2),
            "TARO" => Kind::RollOver(3),
            _ => {
                let closer = self.opener(name, example)?;
                let arguments = self.list(closer)?;
                self.call(start, (name, example), arguments)?
            }
        };
        Ok(self.node(start, kind))
    }

    fn known_word(&mut self) -> Result<(&'static str, &'static str), Refusal> {
        let start = self.cursor.position;
        let mut word = self.cursor.peek_word();
        self.cursor.position += word.len();
        if word == "earthdawn" {
            let Some(edition) = self.cursor.number()? else {
                return self.cursor.since(start).refuse(
                    "Earthdawn's editions give a step different dice",
                    "write `earthdawn1` for 1st edition or `earthdawn4` for 4th",
                );
            };
            word += &edition.to_string();
        }
        if let Some(&known) = WORDS.iter().find(|(name, _)| name.eq_ignore_ascii_case(&word)) {
            return Ok(known);
        }
        let (span, suggestion) =
            (self.cursor.since(start), nearest(&word, &WORDS.map(|(name, _)| name)));
        span.refuse(
            format!("unknown word `{}`", self.cursor.text(span)),
            format!("did you mean `{suggestion}`? Dice are written like `2d6`"),
        )
    }

    /// Reads a function's opening bracket, and gives the one that closes it.
    fn opener(&mut self, name: &str, example: &str) -> Result<&'static str, Refusal> {
        if self.cursor.eat_token("(") {
            Ok(")")
        } else if matches!(name, "max" | "min" | "sum") && self.cursor.eat_token("[") {
            Ok("]")
        } else {
            self.cursor.expected("`(`", &format!("write it as in `{example}`"))
        }
    }

    fn call(
        &self,
        start: usize,
        (name, example): (&str, &str),
        mut arguments: Vec<Expr>,
    ) -> Result<Kind, Refusal> {
        let usage = format!("write it as in `{example}`");
        let span = self.cursor.since(start);
        let pool = |count: &Expr, roll: &Expr| -> Result<_, Refusal> {
            let count = literal_count(count, "the number of rolls", example)?;
            let roll = roll.clone();
            Ok(Box::new(Member { count, roll }))
        };
        let divide = |a: &Expr, operator, b: &Expr| {
            Kind::Fold(Box::new(a.clone()), vec![(operator, b.clone())])
        };
        Ok(match (name, &arguments[..]) {
            ("max", _) => self.extreme(End::Highest, arguments, span)?,
            ("min", _) => self.extreme(End::Lowest, arguments, span)?,
            ("sum", _) => {
                let pool = self.node(start, Kind::Pool(members(arguments)));
                Kind::Sum(vec![(super::Sign::Plus, pool)])
            }
            ("p" | "probability", [_]) => arguments.remove(0).kind,
            ("abs", [_]) => Kind::Abs(Box::new(arguments.remove(0))),
            ("div_floor", [a, b]) => divide(a, Operator::DivFloor, b),
            ("div_ceil", [a, b]) => divide(a, Operator::DivCeil, b),
            ("div_trunc", [a, b]) => divide(a, Operator::DivTrunc, b),
            ("binom", [count, condition]) => Kind::Binom(pool(count, condition)?),
            ("orderstat", [roll, count, rank]) => {
                let rolls = pool(count, roll)?;
                let place = literal_count(rank, "the rank", example)?;
                if place == 0 || place > rolls.count {
                    let cause = format!("there is no roll {place} among {}", rolls.count);
                    return rank
                        .span
                        .refuse(cause, "give a rank from 1, the lowest, to the number of rolls");
                }
                Kind::OrderStat(rolls, place)
            }
            ("ladder", [rungs @ .., last]) => {
                let rungs = rungs.iter().map(rung).collect::<Result<_, _>>()?;
                Kind::Ladder(rungs, Box::new(last.clone()))
            }
            ("earthdawn1", [step]) => earthdawn::step(&earthdawn::FIRST_EDITION, step, span)?,
            ("earthdawn4", [step]) => earthdawn::step(&earthdawn::FOURTH_EDITION, step, span)?,
            _ => return span.refuse(format!("`{name}` has the wrong number of arguments"), usage),
        })
    }

    fn extreme(&self, end: End, arguments: Vec<Expr>, call: Span) -> Result<Kind, Refusal> {
        if let [only] = &arguments[..] {
            if self.several_dice == Some(only.span) {
                let dice = self.cursor.text(only.span);
                let keep = if end == End::Highest { "kh1" } else { "kl1" };
                return only.span.refuse(
                    "this may mean one of the dice or their total",
                    format!(
                        "keep one die, as in `3d6{keep}`, or write just `{dice}` for the total"
                    ),
                );
            }
        }
        let members = members(arguments);
        if members.iter().all(|member| member.count == 0) {
            return call
                .refuse("this pool holds no rolls to choose from", "give it at least one roll");
        }
        Ok(Kind::Extreme(end, members))
    }
}

fn rung(expr: &Expr) -> Result<Faces, Refusal> {
    if let Kind::Dice(term) = &expr.kind {
        if let Term {
            count: Count::Fixed(1),
            faces,
            reroll: None,
            explode: None,
            successes: None,
            ..
        } = &**term
        {
            return Ok(faces.clone());
        }
    }
    expr.span.refuse(
        "each rung of a ladder but the last must be a single plain die",
        "write it as in `ladder(d4, d6, x8)`",
    )
}
