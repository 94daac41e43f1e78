//! Whether a promise is kept, and if not, by how much it is missed.

use prd_tables_build::__tool::{Answer, MAX_ATTEMPTS, Question};

use crate::render::numbers::{always_percent, apart, grouped, mean, share};

pub struct Promise {
    /// The least chance of being done.
    pub least: f64,
    pub within: u64,
    pub is_kept: bool,
    chance: f64,
    /// For a broken one, the least `within` that would keep it.
    holds_by: Option<u64>,
}

impl Promise {
    pub fn of(least: Option<f64>, question: &Question, answer: &Answer) -> Option<Self> {
        let (least, within, chance) = (least?, question.within?, answer.chance?);
        let is_kept = answer.keeps(least);
        let holds_by = (!is_kept)
            .then(|| answer.attempts_to_keep(least))
            .flatten()
            .filter(|&attempts| attempts <= MAX_ATTEMPTS);
        Some(Self { least, within, is_kept, chance, holds_by })
    }

    /// Such as "99% by attempt 1,000". A promise keeps the digits that it was written with.
    pub fn terms(&self) -> String {
        let digits = format!("{:.10}", 100.0 * self.least);
        let least = match digits.trim_end_matches('0').trim_end_matches('.') {
            "0" | "100" => always_percent(self.least),
            digits => format!("{digits}%"),
        };
        format!("{least} by attempt {}", grouped(self.within))
    }

    /// One sentence if it is kept, and three if not.
    pub fn verdict(&self) -> String {
        if self.is_kept {
            return format!("The promise of {} is kept.", self.terms());
        }
        // The chance must not be rounded up to the promise.
        let finer = apart([self.chance, self.least]).filter(|_| self.chance > 1e-3);
        let chance = finer.map_or_else(|| share(self.chance), |[chance, _]| chance);
        let points = match 100.0 * (self.least - self.chance) {
            ..1e-9 => "under 0.000000001".to_owned(),
            points => mean(points),
        };
        let remedy = match self.holds_by {
            Some(attempt) => format!("It would hold by attempt {}.", grouped(attempt)),
            None if self.least < 1.0 => {
                format!("It would not hold even by attempt {}.", grouped(MAX_ATTEMPTS))
            }
            None => "No number of attempts makes it certain.".to_owned(),
        };
        let unit = if points == "1" { "point" } else { "points" };
        format!(
            "The promise of {} is broken. The chance is {chance}, which is {points} percentage {unit} short. {remedy}",
            self.terms()
        )
    }
}
