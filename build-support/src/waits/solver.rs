//! Solves questions within a budget, and says what to ask instead of one that is past it.

use super::answer::Answer;
use super::gates::{one_success, through, through_quota};
use super::law::Thinned;
use super::passage::{Guard, LastGate, Passage};
use super::refusals::{check_that_it_ends, might_never_end, smaller};
use super::squaring::MAX_SQUARED;
use crate::base::budget::{Budget, Exceeded, FULL_WORK, TOTAL_WORK};
use crate::base::chance::MILLION;
use crate::diagnostic::Fault;
use crate::kinds::pity::Curve;
use crate::kinds::prd::prd_step;
use crate::model::{Gate, GateOdds, Goal, MAX_ATTEMPTS, Question};
use crate::schedule::{CERTAIN, PrdSchedule, Schedule, Wait, as_chance};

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
    Endless,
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
        let answer = answer(question, &mut budget);
        self.work_done += budget.spent.work;
        let limit = match answer {
            Ok(answer) => return Ok(answer),
            Err(Failure::Endless) => return Err(might_never_end()),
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
        Err(Fault::new(format!("this wait is past the limit of {limit}"), offer(question)))
    }
}

/// A gate that succeeds or misses.
enum Step {
    Plain(f64),
    Quota(u32),
    /// A PRD or a curve, with its misses. It is a `Curve` too, unless it is too long to be one.
    Forgetful(Box<dyn Schedule>, u32, Option<Curve>),
}

impl Step {
    fn of(Gate { name, odds }: &Gate, question: &Question) -> Option<Self> {
        Some(match odds {
            GateOdds::Roll(_) | GateOdds::Items(..) => return None,
            &GateOdds::Plain(chance) => Self::Plain(chance),
            &GateOdds::Quota(ppm) => Self::Quota(ppm),
            GateOdds::Pity(curve) => Self::of_curve((
                curve.clone(),
                question.circumstances.memory.get(name).copied().unwrap_or(0),
            )),
            &GateOdds::Prd(ppm) => {
                let schedule @ PrdSchedule(step) = PrdSchedule(prd_step(ppm));
                let curve = |hard| Curve {
                    listed: Vec::new(),
                    base: step,
                    step,
                    soft: 2,
                    hard: Some(hard),
                };
                Self::Forgetful(
                    Box::new(schedule),
                    0,
                    schedule.settled().try_into().ok().map(curve),
                )
            }
        })
    }

    fn of_curve((curve, misses): (Curve, u32)) -> Self {
        match curve.settled() {
            1 => Self::Plain(as_chance(curve.threshold(1))),
            _ => Self::Forgetful(Box::new(curve.clone()), misses, Some(curve)),
        }
    }

    fn as_guard(&self) -> Option<Guard> {
        match self {
            &Self::Plain(chance) => Some(Guard::Chance(chance)),
            Self::Forgetful(_, misses, curve) => Some(Guard::Curve(curve.clone()?, *misses)),
            Self::Quota(_) => None,
        }
    }
}

fn answer(question: &Question, budget: &mut Budget) -> Result<Answer, Failure> {
    let mut last = LastGate::new(question, budget)?;
    let gates = question.gates.iter().filter_map(|gate| Step::of(gate, question));
    // A list's own curve is often just such a gate, as a banner's first tier is.
    let curves = std::iter::from_fn(|| last.program.take_curve()).map(Step::of_curve);
    let steps: Vec<Step> = gates.chain(curves).collect();
    let solve = |outside: usize, may_shift: bool, budget: &mut Budget| {
        let guards: Vec<Guard> = steps[outside..].iter().filter_map(Step::as_guard).collect();
        let solved = last.passage(&guards, may_shift, budget)?.ok_or(Failure::Endless)?;
        check_length(solved.mean).map(|()| solved)
    };
    let after_last =
        |is_it: fn(&Step) -> bool| steps.iter().rposition(is_it).map_or(0, |last| last + 1);
    let mut outside = after_last(|step| !matches!(step, Step::Plain(_)));
    let mut solved = solve(outside, true, budget)?;
    let fewest = after_last(|step| step.as_guard().is_none());
    if fewest < outside && is_quicker_inside(&steps[fewest..outside], &solved, budget)? {
        (outside, solved) = (fewest, solve(fewest, true, budget)?);
    }
    if outside > 0 {
        if solved.law.as_thinned().is_none() {
            solved = solve(outside, false, budget)?;
        }
        solved = stretched(solved, &steps[..outside], budget)?;
    }
    Ok(Answer::new(solved, question.within, budget)?)
}

/// Outside the chain, these gates would have each length of the wait listed. Inside, they multiply its states.
fn is_quicker_inside(
    steps: &[Step],
    behind: &Passage,
    budget: &mut Budget,
) -> Result<bool, Exceeded> {
    let [first, last] = [0.001, 0.999].map(|share| behind.law.fewest(share, behind.mean, budget));
    let (mut lengths, mut size) = (5.0 * (last? - first?) as f64 + 1.0, behind.size as f64);
    for step in steps.iter().rev() {
        if let Step::Forgetful(schedule, ..) = step {
            size *= schedule.settled() as f64;
            let wait = Wait::paid(&**schedule, |attempts| budget.pay(attempts as usize, 16))?;
            lengths = lengths * wait.mean + 30.0 * wait.sd;
        } else if let Step::Plain(chance) = step {
            lengths /= chance;
        }
    }
    Ok(size <= MAX_SQUARED as f64 && size.powi(3) < 100.0 * lengths)
}

/// Puts a passage of one stretch behind more gates.
fn stretched(behind: Passage, steps: &[Step], budget: &mut Budget) -> Result<Passage, Failure> {
    let Passage { mut mean, mut longest, .. } = behind;
    let mut wait = behind.law.as_thinned().expect("it was not let shift").clone();
    for step in steps.iter().rev() {
        let needed = match *step {
            Step::Plain(chance) => {
                (mean, longest) = (mean / chance, longest.filter(|_| chance == 1.0));
                wait.useful *= chance;
                continue;
            }
            Step::Quota(ppm) => {
                check_length(mean * f64::from(MILLION) / f64::from(ppm))?;
                let waits = through_quota(ppm, &wait, budget)?;
                let units = longest.and_then(|successes| successes.checked_mul(MILLION.into()));
                (mean, longest) = (waits.mean(), units.map(|units| units.div_ceil(ppm.into())));
                waits
            }
            Step::Forgetful(ref schedule, misses, _) => {
                let [first, later] =
                    [misses, 0].map(|misses| one_success(&**schedule, misses, budget));
                let (first, later) = (first?, later?);
                // By Wald's identity.
                mean = first.mean() + (mean - 1.0) * later.mean();
                check_length(mean)?;
                let [first_by, later_by] =
                    [misses, 0].map(|misses| certain_by(&**schedule, misses));
                longest = longest.and_then(|successes| match successes {
                    1 => first_by,
                    _ => (successes - 1).checked_mul(later_by?)?.checked_add(first_by?),
                });
                through(&first, &later, &wait, budget)?
            }
        };
        wait = Thinned { useful: 1.0, needed };
    }
    check_length(mean)?;
    Ok(Passage { law: wait.into(), mean, longest, ..behind })
}

/// The most attempts for one success, from so many misses.
fn certain_by(schedule: &dyn Schedule, misses: u32) -> Option<u64> {
    let first = u64::from(misses) + 1;
    // A listed curve can fall again after an attempt that cannot miss.
    let from = schedule.guaranteed_by()?.max(first);
    let certain = (from..=from.max(schedule.settled()))
        .find(|&attempt| schedule.threshold(attempt) == CERTAIN);
    Some(certain? + 1 - first)
}

fn check_length(mean: f64) -> Result<(), Failure> {
    if mean <= MAX_ATTEMPTS as f64 { Ok(()) } else { Err(Failure::TooLong) }
}

/// The largest of some smaller questions that is quick to solve.
fn offer(question: &Question) -> String {
    let mut budget = Budget::of(OFFER_WORK);
    let mut works = |goal: &Goal| {
        answer(&Question { goal: goal.clone(), ..question.clone() }, &mut budget).is_ok()
    };
    let remembers = matches!(&question.last().odds, GateOdds::Items(group, index) if group.lists[*index].remembers);
    match smaller(&question.goal).into_iter().take_while(|(goal, _)| works(goal)).last() {
        Some((_, change)) => format!("ask {change}, which works"),
        None if !question.tally.is_empty() => "leave out `tally`".to_owned(),
        None if remembers => "lower the `hard` of the list's curves, ask about a table inside it, or give more of its `once` and `no_repeats` outcomes the same weight".to_owned(),
        None if question.gates.len() > 1 => "ask about each gate on its own. Their means multiply".to_owned(),
        None => "ask about something likelier".to_owned(),
    }
}
