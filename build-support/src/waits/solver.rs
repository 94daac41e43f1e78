//! Solves questions within a budget, and says what to ask instead of one that is past it.

use super::answer::Answer;
use super::gates::{one_success, through};
use super::goal::{self, Bounded, Source};
use super::law::{Law, Thinned};
use super::refusals::{check_that_it_ends, smaller};
use super::series::Series;
use crate::base::budget::{Budget, Exceeded, FULL_WORK, TOTAL_WORK};
use crate::diagnostic::Fault;
use crate::kinds::prd::prd_step;
use crate::model::{Gate, GateOdds, Goal, MAX_ATTEMPTS, Question};
use crate::schedule::{PrdSchedule, Schedule, as_chance};

/// For trying smaller questions.
const OFFER_WORK: u64 = 300_000_000;

/// Solves the waits of one config.
#[derive(Default)]
pub struct WaitSolver {
    work_done: u64,
}

enum Failure {
    Exceeded(Exceeded),
    TooLong,
}

impl From<Exceeded> for Failure {
    fn from(exceeded: Exceeded) -> Self {
        Self::Exceeded(exceeded)
    }
}

impl WaitSolver {
    /// The answer, unless the wait can never end or is past a limit.
    pub fn solve(&mut self, question: &Question) -> Result<Answer, Fault> {
        check_that_it_ends(question)?;
        let allowed = TOTAL_WORK.saturating_sub(self.work_done).min(FULL_WORK);
        let mut budget = Budget::of(allowed);
        let answer = self.answer(question, &mut budget);
        self.work_done += budget.spent.work;
        let limit = match answer {
            Ok(answer) => return Ok(answer),
            Err(Failure::TooLong) => "100,000,000,000,000 attempts on average",
            Err(Failure::Exceeded(Exceeded::Memory)) => "96 MiB of odds",
            Err(Failure::Exceeded(Exceeded::Work)) if allowed < FULL_WORK => {
                let cause =
                    "these waits are past the limit of 7,500,000,000 operations for all of them";
                return Err(Fault::new(cause, "remove some, and ask those with `prd-tables wait`"));
            }
            Err(Failure::Exceeded(Exceeded::Work)) => "1,500,000,000 operations",
        };
        self.work_done += OFFER_WORK;
        Err(Fault::new(format!("this wait is past the limit of {limit}"), self.offer(question)))
    }

    fn answer(&self, question: &Question, budget: &mut Budget) -> Result<Answer, Failure> {
        let (mut law, mut longest) = of_goal(question, budget)?;
        let mut mean = law.mean(budget)?;
        check_length(mean)?;
        if law.is_inexact(mean, budget)? {
            return Err(Exceeded::Work.into());
        }
        for Gate { odds, .. } in question.gates.iter().rev() {
            let prd;
            let schedule: &dyn Schedule = match odds {
                GateOdds::Roll(_) | GateOdds::Items(..) => continue,
                &GateOdds::Plain(chance) => {
                    (mean, longest) = (mean / chance, longest.filter(|_| chance == 1.0));
                    law.thin(chance);
                    continue;
                }
                &GateOdds::Prd(ppm) | &GateOdds::Quota(ppm) => {
                    prd = PrdSchedule(prd_step(ppm));
                    &prd
                }
                GateOdds::Pity(curve) => curve,
            };
            longest = longest
                .zip(schedule.guaranteed_by())
                .and_then(|(successes, each)| successes.checked_mul(each));
            if schedule.settled() == 1 {
                mean /= as_chance(schedule.threshold(1));
                law.thin(as_chance(schedule.threshold(1)));
            } else {
                let gate = one_success(schedule, budget)?;
                mean *= gate.mean();
                check_length(mean)?;
                law = Law::One(Thinned {
                    useful: 1.0,
                    needed: through(&gate, &law.into_one(budget)?, budget)?,
                });
            }
        }
        check_length(mean)?;
        Ok(Answer::new(law.into_progress(), mean, longest, question.within, budget)?)
    }

    /// The largest of some smaller questions that is quick to solve.
    fn offer(&self, question: &Question) -> String {
        let mut budget = Budget::of(OFFER_WORK);
        let mut works = |goal: &Goal| {
            self.answer(&Question { goal: goal.clone(), ..question.clone() }, &mut budget).is_ok()
        };
        match smaller(&question.goal).into_iter().take_while(|(goal, _)| works(goal)).last() {
            Some((_, change)) => format!("ask {change}, which works"),
            None if question.gates.len() > 1 => {
                "ask about each gate on its own. Their means multiply".to_owned()
            }
            None => "ask about something likelier".to_owned(),
        }
    }
}

fn check_length(mean: f64) -> Result<(), Failure> {
    if mean <= MAX_ATTEMPTS as f64 { Ok(()) } else { Err(Failure::TooLong) }
}

fn of_goal(question: &Question, budget: &mut Budget) -> Result<Bounded, Exceeded> {
    let source = |group, index| Source::new(group, index, question.circumstances.luck);
    match (&question.last().odds, &question.goal) {
        (GateOdds::Items(group, index), Goal::Any(variants, count)) => {
            source(group, *index).any(variants, *count, budget)
        }
        (GateOdds::Items(group, index), Goal::Each(wanted)) => {
            source(group, *index).each(wanted, budget)
        }
        (GateOdds::Roll(table), &Goal::Total(count)) => goal::of_roll(table, count, budget),
        (_, &Goal::Total(count)) => {
            Ok((Law::One(Thinned { useful: 1.0, needed: Series::single(count, 1.0) }), Some(count)))
        }
        _ => unreachable!("only loot and lists have outcomes"),
    }
}
