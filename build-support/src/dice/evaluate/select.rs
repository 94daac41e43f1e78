//! Keep, drop and count on a pool.

use super::cases::Cases;
use super::hands::Hand;
use super::readings::{Demand, Reading};
use super::{Evaluated, Evaluator, Variable};
use crate::diagnostic::{Refusal, Span};
use crate::dice::notation::{Expr, Kind, Member, Selection, Sign, sole_name};

/// The bookkeeping for one member of a count, in units of work.
const MEMBER_WORK: u64 = 400;

impl Evaluator<'_> {
    pub(super) fn select(
        &mut self,
        members: &[Member],
        selection: &Selection,
        span: Span,
    ) -> Evaluated {
        if let Some(depth) = sole_name(members) {
            require_rolls(selection, self.frames[depth].size, span)?;
            Ok(self.read(depth, selection))
        } else if selection.keep.is_none() {
            self.count(members, selection)
        } else {
            self.holding(None, |evaluator| {
                let hands = evaluator.hands(members, selection)?;
                evaluator.select_from_each(&hands, selection, span)
            })
        }
    }

    fn select_from_each(&mut self, hands: &[Hand], selection: &Selection, span: Span) -> Evaluated {
        let mut cases = Cases::new();
        for hand in hands {
            require_rolls(selection, hand.size(), span)?;
            self.arithmetic.budget.spend(2 * hand.work())?;
            let reading = Reading::of(selection, hand.size());
            let groups = hand.weighed_groups(self.arithmetic.budget)?;
            let dist = self.arithmetic.statistic(&groups, reading.statistic())?;
            let mut roll = Variable::new(dist, hand.bounds(&reading));
            if hand.middle.known() != Some(0) {
                roll = self.add_roll(Some(roll), Sign::Plus, Variable::within(hand.middle))?;
            }
            self.add_case(&mut cases, (&hand.chance.numerator, &hand.chance.denominator), &roll)?;
        }
        self.join_cases(*cases)
    }

    /// With no keep, each member is counted by itself.
    fn count(&mut self, members: &[Member], selection: &Selection) -> Evaluated {
        self.arithmetic.budget.spend(MEMBER_WORK * members.len() as u64)?;
        let mut sum = None;
        for member in members {
            let one = self
                .holding(sum.as_deref(), |evaluator| evaluator.count_in(&member.roll, selection))?;
            sum = Some(self.join_pool(sum, &one, member.count, None)?);
        }
        Ok(sum.unwrap_or_else(|| Variable::constant(0)))
    }

    fn count_in(&mut self, expr: &Expr, selection: &Selection) -> Evaluated {
        match &expr.kind {
            Kind::Pool(members) => self.count(members, selection),
            Kind::PoolName(depth, _) => Ok(self.read(*depth, selection)),
            Kind::Repeat(count, members) => {
                self.repeated(count, |evaluator| evaluator.count(members, selection))
            }
            Kind::Let(binding) if expr.is_pool() => {
                self.mix_cases(binding, Demand::Alone(*selection), &|evaluator, body| {
                    evaluator.count_in(body, selection)
                })
            }
            _ => self.evaluate(expr).map(|roll| match selection.successes {
                Some(successes) => roll.scored(successes),
                None => roll,
            }),
        }
    }
}

fn require_rolls(selection: &Selection, size: u64, span: Span) -> Result<(), Refusal> {
    if size > 0 || !selection.needs_one {
        return Ok(());
    }
    span.refuse(
        "this pool can hold no rolls to choose from",
        "add a member, as in `max((d4-1)#d6, 0)`, or keep one, as in `[(d4-1)#d6]kh1`, which gives nothing for none",
    )
}
