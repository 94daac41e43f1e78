//! Whether a promise is kept, and if not, by how much it is missed.

use super::answer::Answer;
use super::solver::WaitSolver;
use crate::base::numbers::{always_percent, apart, grouped, mean, share};
use crate::diagnostic::{Error, Fault, error_in_file, quoted};
use crate::model::{Config, MAX_ATTEMPTS, NamedWait, Pledge, Question};

/// Keeps a chance that meets a ceiling exactly from rounding over it: a part of the ceiling, and a fixed amount.
const SLACK: (f64, f64) = (1e-12, 1e-15);

/// Refuses a config that breaks a promise. A wait with no promise is not solved.
pub(crate) fn check_promises(config: &Config) -> Result<(), Error> {
    let mut solver = WaitSolver::default();
    let broken = |wait: &NamedWait| {
        let fault = match solver.solve(&wait.question) {
            Err(refusal) => refusal,
            Ok(answer) => {
                let promise = Promise::of(wait.promise, &wait.question, &answer);
                let verdict = promise.filter(|promise| !promise.is_kept)?.verdict();
                Fault::new(
                    verdict.replacen("The", "the", 1),
                    "change the odds, or else the promise",
                )
            }
        };
        Some(wait.remark(fault.within(format!("in {}", quoted(&wait.key)))))
    };
    let promised = config.waits.iter().filter(|wait| wait.promise.is_some());
    let mut faults: Vec<_> = promised.filter_map(broken).collect();
    faults.sort_by_key(|fault| fault.line);
    if faults.is_empty() { Ok(()) } else { Err(error_in_file(&config.file, faults)) }
}

/// A wait's promise, held against its answer.
pub struct Promise {
    /// The least chance of being done or, for a ceiling, the most.
    pub share: f64,
    /// Whether at most so many are to be done.
    pub is_ceiling: bool,
    /// In attempts.
    pub within: u64,
    /// Whether the chance is on the right side.
    pub is_kept: bool,
    chance: f64,
    /// For a broken one, the nearest `within` that would keep it.
    holds_by: Option<u64>,
}

impl Promise {
    /// `None` if nothing is promised.
    pub fn of(pledge: Option<Pledge>, question: &Question, answer: &Answer) -> Option<Self> {
        let (Pledge { share, is_ceiling }, within, chance) =
            (pledge?, question.within?, answer.chance?);
        let is_under = |chance: f64| chance <= share + SLACK.0 * share + SLACK.1;
        let is_kept = if is_ceiling { is_under(chance) } else { answer.keeps(share) };
        let holds_by = match (is_kept, is_ceiling) {
            (true, _) => None,
            (_, true) => last_before(within, |attempts| is_under(answer.chance_within(attempts))),
            (_, false) => {
                answer.attempts_to_keep(share).filter(|&attempts| attempts <= MAX_ATTEMPTS)
            }
        };
        Some(Self { share, is_ceiling, within, is_kept, chance, holds_by })
    }

    /// Such as "99% by attempt 1,000". A promise keeps the digits that it was written with.
    pub fn terms(&self) -> String {
        let digits = format!("{:.10}", 100.0 * self.share);
        let share = match digits.trim_end_matches('0').trim_end_matches('.') {
            "0" | "100" => always_percent(self.share),
            digits => format!("{digits}%"),
        };
        let side = if self.is_ceiling { "at most " } else { "" };
        format!("{side}{share} by attempt {}", grouped(self.within))
    }

    /// One sentence if it is kept, and three if not.
    pub fn verdict(&self) -> String {
        if self.is_kept {
            return format!("The promise of {} is kept.", self.terms());
        }
        // The chance must not be rounded to the promise.
        let finer = apart([self.chance, self.share]).filter(|_| self.chance > 1e-3);
        let chance = finer.map_or_else(|| share(self.chance), |[chance, _]| chance);
        let points = match 100.0 * (self.share - self.chance).abs() {
            ..1e-9 => "under 0.000000001".to_owned(),
            points => mean(points),
        };
        let remedy = match self.holds_by {
            Some(attempt) if self.is_ceiling => {
                format!("It holds up to attempt {}.", grouped(attempt))
            }
            Some(attempt) => format!("It would hold by attempt {}.", grouped(attempt)),
            None if self.is_ceiling => "It does not hold even at the first attempt.".to_owned(),
            None if self.share < 1.0 => {
                format!("It would not hold even by attempt {}.", grouped(MAX_ATTEMPTS))
            }
            None => "No number of attempts makes it certain.".to_owned(),
        };
        let unit = if points == "1" { "point" } else { "points" };
        let side = if self.is_ceiling { "over" } else { "short" };
        format!(
            "The promise of {} is broken. The chance is {chance}, which is {points} percentage {unit} {side}. {remedy}",
            self.terms()
        )
    }
}

/// By bisection, the last attempt at which `holds` is true. It is false from some attempt on, and at `end`.
fn last_before(end: u64, holds: impl Fn(u64) -> bool) -> Option<u64> {
    let (mut low, mut high) = (0, end);
    while high - low > 1 {
        let middle = low.midpoint(high);
        *if holds(middle) { &mut low } else { &mut high } = middle;
    }
    (low > 0).then_some(low)
}
