//! Earthdawn's step dice, as listed by the Earthdawn system for Foundry VTT.

use super::{Expr, Kind, Refusal, Sign, Span, Term};

/// The sides of each step's dice, from step 1.
type Edition = [&'static [i64]; 40];

#[rustfmt::skip]
pub(super) const FIRST_EDITION: Edition = [
    &[4], &[4], &[4], &[6], &[8],
    &[10], &[12], &[6, 6], &[8, 6], &[10, 6],
    &[10, 8], &[10, 10], &[12, 10], &[20, 4], &[20, 6],
    &[20, 8], &[20, 10], &[20, 12], &[20, 6, 6], &[20, 8, 6],
    &[20, 10, 6], &[20, 10, 8], &[20, 10, 10], &[20, 12, 10], &[20, 10, 8, 4],
    &[20, 10, 8, 6], &[20, 10, 8, 8], &[20, 10, 10, 8], &[20, 12, 10, 8], &[20, 10, 8, 6, 6],
    &[20, 10, 8, 8, 6], &[20, 10, 10, 8, 6], &[20, 10, 10, 8, 8], &[20, 10, 10, 10, 8], &[20, 12, 10, 10, 8],
    &[20, 20, 10, 8, 4], &[20, 20, 10, 8, 6], &[20, 20, 10, 8, 8], &[20, 20, 10, 10, 8], &[20, 20, 12, 10, 8],
];

#[rustfmt::skip]
pub(super) const FOURTH_EDITION: Edition = [
    &[4], &[4], &[4], &[6], &[8],
    &[10], &[12], &[6, 6], &[8, 6], &[8, 8],
    &[10, 8], &[10, 10], &[12, 10], &[12, 12], &[12, 6, 6],
    &[12, 8, 6], &[12, 8, 8], &[12, 10, 8], &[20, 6, 6], &[20, 8, 6],
    &[20, 8, 8], &[20, 10, 8], &[20, 10, 10], &[20, 12, 10], &[20, 12, 12],
    &[20, 12, 6, 6], &[20, 12, 8, 6], &[20, 12, 8, 8], &[20, 12, 10, 8], &[20, 20, 6, 6],
    &[20, 20, 8, 6], &[20, 20, 8, 8], &[20, 20, 10, 8], &[20, 20, 10, 10], &[20, 20, 12, 10],
    &[20, 20, 12, 12], &[20, 20, 12, 6, 6], &[20, 20, 12, 8, 6], &[20, 20, 12, 8, 8], &[20, 20, 12, 10, 8],
];

pub(super) fn step(edition: &Edition, step: &Expr, span: Span) -> Result<Kind, Refusal> {
    let Kind::Number(step @ 1..=40) = step.kind else {
        return step.span.refuse(
            "an Earthdawn step is a plain number from 1 to 40",
            "write out the dice of a higher step, as in `2x20+2x12+x8`",
        );
    };
    let dice = edition[step as usize - 1].iter();
    let dice = dice.map(|&sides| Kind::Dice(Box::new(Term::exploding(1, sides))));
    let penalty = (step < 3).then_some(Kind::Number(step - 3));
    let terms = dice.chain(penalty).map(|kind| (Sign::Plus, Expr::new(kind, span)));
    Ok(Kind::Sum(terms.collect()))
}
