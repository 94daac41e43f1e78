//! Dice terms: one die with its rerolls and explosions, then the pool of them.

use num_bigint::BigUint;

use super::bounds::Bounds;
use super::budget::{additions, products};
use super::chain::Chain;
use super::dist::{Dist, Row, mapped, mass, merge, scaled};
use super::{Engine, Roll};
use crate::notation::{Condition, Count, Explode, Explosion, Faces, Refusal, Reroll, Term};

/// Up to this many exploding dice are added one by one. For more, squaring is cheaper.
const MOST_CHAINED_DICE: u32 = 64;

impl Engine<'_> {
    pub(super) fn term(&mut self, term: &Term) -> Result<Roll, Refusal> {
        let die = self.die(term)?;
        match (&term.count, term.keep) {
            (&Count::Fixed(count), Some((end, kept))) => {
                let score =
                    |value| term.successes.map_or(value, |successes| successes.score(value));
                let dist = self.keep(die.dist, count, end, kept, &score)?;
                let bounds =
                    term.successes.map_or(die.bounds, |successes| die.bounds.scored(successes));
                Ok(Roll::new(dist, bounds.among(count).repeated(kept)))
            }
            (&Count::Fixed(count), None) => self.repeat_roll(&scored_whole(die, term), count),
            (Count::Rolled(count), _) => {
                let die = scored_whole(die, term);
                let times = self.beside(Some(&die), |engine| engine.evaluate(count))?;
                if times.bounds.low < 0 || !times.bounds.is_bounded() {
                    let fault =
                        if times.bounds.low < 0 { "can be negative" } else { "is unbounded" };
                    return count.span.refuse(
                        format!("this count of dice {fault}"),
                        "hold it in range with `max` and `min`, as in `(max(d4-2, 0))d6` or `(min(x4, 20))d6`",
                    );
                }
                let dist = self.repeat_rolled(&die.dist, &times.dist)?;
                Ok(Roll::new(dist, die.bounds.times(times.bounds)))
            }
        }
    }

    /// A term that is nothing but a few like chains, which are cheap to add straight to a sum.
    pub(super) fn plain_chains(&mut self, term: &Term) -> Result<Option<(Chain, u32)>, Refusal> {
        let (&Count::Fixed(count @ ..=MOST_CHAINED_DICE), Some(explode), None, None) =
            (&term.count, term.explode, term.reroll, term.keep)
        else {
            return Ok(None);
        };
        if explode.style != Explosion::ExtraDice
            && (explode.style != Explosion::Compound || term.successes.is_some())
        {
            return Ok(None);
        }
        let faces = self.faces(&term.faces)?;
        Ok(Some((split(faces, explode.on, |face| value_of(term, face)), count)))
    }

    /// One die. Unless the term adds dice, its totals are what keep, drop and `cs` look at.
    pub(super) fn die(&mut self, term: &Term) -> Result<Roll, Refusal> {
        let faces = self.faces(&term.faces)?;
        let first = match term.reroll {
            Some(reroll) => rerolled(&faces, reroll),
            None => faces.clone(),
        };
        let Some(Explode { on, style }) = term.explode else {
            return Ok(Roll::exact(first));
        };
        let first = split(first, on, |face| value_of(term, face));
        let extra = |face| extra_value_of(term, face);
        let [stopped, exploded] =
            [first.stop, first.again].map(|rows| Dist { rows, whole: first.whole.clone() });
        if exploded.rows.is_empty() {
            return Ok(Roll::exact(stopped));
        }
        let exploded_bounds = Bounds::of(&exploded.rows);
        let (continued, extra_bounds) = if style == Explosion::Once {
            let extra = faces.mapped(extra);
            (self.add(&exploded, &extra)?, Bounds::of(&extra.rows))
        } else {
            let chain = split(faces, on, extra);
            (self.add_chain(exploded, &chain)?, chain.bounds())
        };
        self.either(stopped, Roll { dist: continued, bounds: exploded_bounds.plus(extra_bounds) })
    }

    /// A die whose top face adds `next`.
    pub(super) fn rung(&mut self, faces: &Faces, next: &Roll) -> Result<Roll, Refusal> {
        let mut stopped = self.faces(faces)?;
        let top = Dist {
            rows: stopped.rows.split_off(stopped.rows.len() - 1),
            whole: stopped.whole.clone(),
        };
        let climbed = Roll {
            dist: self.add(&top, &next.dist)?,
            bounds: Bounds::of(&top.rows).plus(next.bounds),
        };
        self.either(stopped, climbed)
    }

    /// Joins the outcomes where a die stops with those where it goes on.
    fn either(&mut self, stopped: Dist, mut continued: Roll) -> Result<Roll, Refusal> {
        if !stopped.rows.is_empty() {
            continued.bounds = continued.bounds.either(Bounds::of(&stopped.rows));
        }
        let whole = &continued.dist.whole;
        self.budget.admit(stopped.len() + continued.dist.len(), whole.bits())?;
        self.budget.spend(products(2 * stopped.len() + continued.dist.len(), whole.bits(), 0))?;
        merge(&mut continued.dist.rows, scaled(stopped.rows, &(whole / stopped.whole)));
        Ok(Roll::new(continued.dist, continued.bounds))
    }

    pub(super) fn faces(&mut self, faces: &Faces) -> Result<Dist, Refusal> {
        self.budget.admit(faces.count(), 0)?;
        // This also pays for the few passes over the faces that make a die of them.
        self.budget.spend(additions(6 * faces.count(), 0))?;
        let rows = match faces {
            Faces::Range(low, high) => (*low..=*high).map(|face| (face, BigUint::ONE)).collect(),
            Faces::Listed(faces) => {
                mapped(faces.iter().map(|&face| (face, BigUint::ONE)).collect(), |face| face)
            }
        };
        Ok(Dist { rows, whole: faces.count().into() })
    }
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

fn scored_whole(die: Roll, term: &Term) -> Roll {
    match term.successes {
        Some(successes) if !term.adds_dice() => {
            Roll::new(die.dist.mapped(|value| successes.score(value)), die.bounds.scored(successes))
        }
        _ => die,
    }
}

fn rerolled(faces: &Dist, Reroll { on, until_clear }: Reroll) -> Dist {
    let (again, clear): (Vec<Row>, Vec<Row>) =
        faces.rows.iter().cloned().partition(|row| on.holds(row.0));
    if until_clear {
        return Dist { whole: mass(&clear), rows: clear };
    }
    let mut rows = scaled(faces.rows.clone(), &mass(&again));
    merge(&mut rows, scaled(clear, &faces.whole));
    Dist { rows, whole: &faces.whole * &faces.whole }
}

pub(super) fn split(faces: Dist, explodes: Condition, value: impl Fn(i64) -> i64) -> Chain {
    let (again, stop) = faces.rows.into_iter().partition(|row| explodes.holds(row.0));
    Chain { stop: mapped(stop, &value), again: mapped(again, &value), whole: faces.whole }
}
