//! Dice terms: one die with its rerolls and explosions, then the pool of them.

use num_bigint::BigUint;

use super::bounds::Bounds;
use super::{Evaluated, Evaluator, Variable};
use crate::base::budget::{additions, products};
use crate::diagnostic::{Refusal, Span};
use crate::dice::notation::{Condition, Count, Explode, Explosion, Faces, Reroll, Term};
use crate::distribution::polynomial::{Row, mapped, mass, merge, scaled};
use crate::distribution::{Dist, GeometricSum};

impl Evaluator<'_> {
    pub(super) fn term(&mut self, term: &Term) -> Evaluated {
        match &term.count {
            &Count::Fixed(count) => {
                self.die(term).and_then(|die| self.fixed_count(term, die, count))
            }
            Count::Rolled(count) => {
                self.repeated(count, |evaluator| Ok(scored_as_one(evaluator.die(term)?, term)))
            }
        }
    }

    fn fixed_count(&mut self, term: &Term, die: Box<Variable>, count: u32) -> Evaluated {
        let Some((end, kept)) = term.keep else {
            return self.repeat_roll(&scored_as_one(die, term), count);
        };
        let score = |value| term.successes.map_or(value, |successes| successes.score(value));
        let dist = self.arithmetic.keep(die.dist, count, end, kept, &score)?;
        let bounds = term.successes.map_or(die.bounds, |successes| die.bounds.scored(successes));
        Ok(Variable::new(dist, bounds.among(count).repeated(kept)))
    }

    pub(super) fn rolled_count(
        &mut self,
        roll: &Variable,
        times: &Variable,
        span: Span,
    ) -> Evaluated {
        require_count(times.bounds, span)?;
        let dist = self.arithmetic.repeat_rolled(&roll.dist, &times.dist)?;
        Ok(Variable::new(dist, roll.bounds.times(times.bounds)))
    }

    /// One die that explodes `on` some faces, and is neither rerolled nor reduced.
    pub(super) fn explosion(
        &mut self,
        term: &Term,
        on: Condition,
    ) -> Result<GeometricSum, Refusal> {
        Ok(split(self.faces(&term.faces)?, on, |face| value_of(term, face)))
    }

    /// One die. Unless the term adds dice, its totals are what keep, drop and `cs` look at.
    pub(super) fn die(&mut self, term: &Term) -> Evaluated {
        let faces = self.faces(&term.faces)?;
        let first = match term.reroll {
            Some(reroll) => rerolled(&faces, reroll),
            None => faces.clone(),
        };
        let Some(Explode { on, style }) = term.explode else {
            return Ok(Variable::exact(match term.clamp {
                Some(Condition { low, high }) => first.mapped(|face| face.clamp(low, high)),
                None => first,
            }));
        };
        let first = split(first, on, |face| value_of(term, face));
        let extra = |face| extra_value_of(term, face);
        let [stopped, exploded] = [first.stop, first.again]
            .map(|outcomes| Dist { outcomes, denominator: first.denominator.clone() });
        if exploded.outcomes.is_empty() {
            return Ok(Variable::exact(stopped));
        }
        let exploded_bounds = Bounds::of(&exploded.outcomes);
        let (continued, extra_bounds) = if style == Explosion::Once {
            let extra = faces.mapped(extra);
            (self.arithmetic.add(&exploded, &extra)?, Bounds::of(&extra.outcomes))
        } else {
            let explosion = split(faces, on, extra);
            (self.arithmetic.add_geometric(exploded, &explosion)?, Bounds::of_explosion(&explosion))
        };
        self.stop_or_continue(
            stopped,
            Variable::bounded(continued, exploded_bounds.plus(extra_bounds)),
        )
    }

    /// A die whose top face adds `next`.
    pub(super) fn rung(&mut self, faces: &Faces, next: &Variable) -> Evaluated {
        let mut stopped = self.faces(faces)?;
        let top = Dist {
            outcomes: stopped.outcomes.split_off(stopped.outcomes.len() - 1),
            denominator: stopped.denominator.clone(),
        };
        let climbed = Variable::bounded(
            self.arithmetic.add(&top, &next.dist)?,
            Bounds::of(&top.outcomes).plus(next.bounds),
        );
        self.stop_or_continue(stopped, climbed)
    }

    /// Joins the outcomes where a die stops with those where it goes on.
    fn stop_or_continue(&mut self, stopped: Dist, mut continued: Variable) -> Evaluated {
        if !stopped.outcomes.is_empty() {
            continued.bounds = continued.bounds.either(Bounds::of(&stopped.outcomes));
        }
        let denominator = &continued.dist.denominator;
        self.arithmetic.budget.admit(stopped.len() + continued.dist.len(), denominator.bits())?;
        self.arithmetic.budget.spend(products(
            2 * stopped.len() + continued.dist.len(),
            denominator.bits(),
            0,
        ))?;
        merge(
            &mut continued.dist.outcomes,
            scaled(stopped.outcomes, &(denominator / stopped.denominator)),
        );
        Ok(Variable::new(continued.dist, continued.bounds))
    }

    pub(super) fn faces(&mut self, faces: &Faces) -> Result<Dist, Refusal> {
        self.arithmetic.budget.admit(faces.len(), 0)?;
        // This also pays for the few passes over the faces that make a die of them.
        self.arithmetic.budget.spend(additions(6 * faces.len(), 0))?;
        let mut outcomes = Vec::with_capacity(faces.len() as usize);
        for &(Condition { low, high }, weight) in &faces.0 {
            outcomes.extend((low..=high).map(|face| (face, BigUint::from(weight))));
        }
        if faces.0.len() > 1 {
            outcomes = mapped(outcomes, |face| face);
        }
        Ok(Dist { outcomes, denominator: faces.weight().into() })
    }
}

pub(super) fn require_count(bounds: Bounds, span: Span) -> Result<(), Refusal> {
    let (fault, before, after) = match bounds {
        Bounds { low: ..0, .. } => ("can be negative", "(max(", ", 0))"),
        _ if !bounds.is_bounded() => ("is unbounded", "(min(", ", 20))"),
        _ => return Ok(()),
    };
    let help =
        "hold it in range with `max` and `min`, as in `(max(d4-2, 0))d6` or `(min(x4, 20))d6`";
    Err(span
        .refusal(format!("this count {fault}"), help)
        .offer(span.wrapped(before, after), "to hold it in range"))
}

/// What a face adds to its die when an explosion rolled it.
pub(super) fn extra_value_of(term: &Term, face: i64) -> i64 {
    let penetrates = term.explode.is_some_and(|explode| explode.style == Explosion::Penetrate);
    value_of(term, face - i64::from(penetrates))
}

/// What a face adds to its die.
fn value_of(term: &Term, face: i64) -> i64 {
    match term.successes {
        Some(successes) if term.adds_dice() => successes.score(face),
        _ => face,
    }
}

fn scored_as_one(die: Box<Variable>, term: &Term) -> Box<Variable> {
    match term.successes {
        Some(successes) if !term.adds_dice() => die.scored(successes),
        _ => die,
    }
}

fn rerolled(faces: &Dist, Reroll { on, until_clear }: Reroll) -> Dist {
    let (again, clear): (Vec<Row>, Vec<Row>) =
        faces.outcomes.iter().cloned().partition(|outcome| on.holds(outcome.0));
    if until_clear {
        return Dist { denominator: mass(&clear), outcomes: clear };
    }
    let mut outcomes = scaled(faces.outcomes.clone(), &mass(&again));
    merge(&mut outcomes, scaled(clear, &faces.denominator));
    Dist { outcomes, denominator: &faces.denominator * &faces.denominator }
}

pub(super) fn split(faces: Dist, explodes: Condition, value: impl Fn(i64) -> i64) -> GeometricSum {
    let (again, stop) = faces.outcomes.into_iter().partition(|outcome| explodes.holds(outcome.0));
    GeometricSum {
        stop: mapped(stop, &value),
        again: mapped(again, &value),
        denominator: faces.denominator,
    }
}
