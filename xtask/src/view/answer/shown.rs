//! One answer, in each format.

use prd_tables_build::__tool::{Answer, NamedWait, Promise, Question};
use serde_json::{Value as Json, json};

use super::{asked, curve};
use crate::render::numbers::{data, grouped, mean, one_in, percent, share};
use crate::render::{BOLD, Grid};

/// The most points of the curve: in a terminal, in a picture, and for programs.
const TEXT_POINTS: u32 = 20;
const SVG_POINTS: u32 = 100;
const DATA_POINTS: u32 = 200;
/// A terminal's chart starts when so many players are done.
const FIRST_CHARTED: f64 = 0.001;
/// A share that is 1 less a chance has no digits to trust under this.
const LEAST_LEFT: f64 = 1e-9;

pub struct Shown<'q> {
    pub question: &'q Question,
    pub answer: Answer,
    /// If the question is the config's.
    pub named: Option<&'q NamedWait>,
    /// A share of players, for which to give the attempt by which they are done.
    pub share: Option<f64>,
}

impl Shown<'_> {
    pub fn text(&self) -> String {
        let (goal, answer) = (asked::goal(self.question), &self.answer);
        let heading = match self.named {
            Some(wait) => format!("{BOLD}{}{BOLD:#}: the wait for {goal}", wait.name),
            None => format!("{BOLD}The wait for {goal}{BOLD:#}"),
        };
        let mut sentences = vec![self.spread()];
        if !self.is_fixed() {
            sentences.push(format!("On average it takes {}.", attempts(mean(answer.mean))));
        }
        let tally = asked::tally(self.question, answer);
        if !tally.is_empty() {
            let tally = asked::tally_words(&tally);
            sentences.push(format!("On the way, a player gets on average {tally}."));
        }
        sentences.extend(self.within());
        sentences.extend(self.share.map(|part| match answer.attempts_to_keep(part) {
            Some(attempt) => {
                format!("{} of players have it by attempt {}.", share(part), grouped(attempt))
            }
            None => format!("There is no attempt by which {} of players have it.", share(part)),
        }));
        sentences.extend(self.promise().as_ref().map(Promise::verdict));
        let first = answer.attempts_to_keep(FIRST_CHARTED).unwrap_or(1);
        let mut grid = Grid::new(["by attempt", "have it"]);
        for (attempts, chance) in curve::points(answer, first, TEXT_POINTS) {
            grid.bar([grouped(attempts), percent(chance)], chance);
        }
        let (sentences, readings) = (sentences.join("\n"), asked::readings(self.question));
        format!("{heading}\n\n{sentences}\n\n{readings}\n{}", grid.to_text())
    }

    pub fn json(&self) -> Json {
        let Answer { mean, percentiles: [median, p90, p95, p99], longest, .. } = self.answer;
        let mut json = json!({ "mean": mean, "median": median, "p90": p90, "p95": p95, "p99": p99, "longest": longest });
        if let Some((within, chance)) = self.question.within.zip(self.answer.chance) {
            (json["within"], json["chance"]) = (within.into(), chance.into());
        }
        if let Some(share) = self.share {
            (json["share"], json["attempts"]) =
                (share.into(), self.answer.attempts_to_keep(share).into());
        }
        if !self.question.tally.is_empty() {
            json["tally"] = asked::tally(self.question, &self.answer).into_iter().collect();
        }
        if let Some(promise) = self.promise() {
            (json["promise"], json["kept"]) = (promise.share.into(), promise.is_kept.into());
            if promise.is_ceiling {
                json["ceiling"] = true.into();
            }
        }
        if let Some(wait) = self.named {
            json["name"] = wait.name.clone().into();
        }
        json
    }

    pub fn csv(&self) -> Grid {
        let mut grid = Grid::new(["attempt", "chance"]);
        for (attempts, chance) in curve::points(&self.answer, 1, DATA_POINTS) {
            grid.row([attempts.to_string(), data(chance)]);
        }
        grid
    }

    pub fn svg(&self) -> String {
        let goal = asked::goal(self.question);
        let title = match self.named {
            Some(wait) => format!("{}: {goal}", wait.name),
            None => format!("The wait for {goal}"),
        };
        curve::chart(&self.answer, SVG_POINTS).to_svg(&title, &self.spread())
    }

    fn promise(&self) -> Option<Promise> {
        Promise::of(self.named?.promise, self.question, &self.answer)
    }

    /// Whether it takes everyone equally long.
    fn is_fixed(&self) -> bool {
        let answer = &self.answer;
        answer.longest.is_some_and(|longest| answer.chance_within(longest - 1) == 0.0)
    }

    fn spread(&self) -> String {
        let [half, _, _, most] = self.answer.percentiles.map(grouped);
        let end = match self.answer.longest.map(grouped) {
            Some(all) if self.is_fixed() => {
                return format!("Every player has it by attempt {all}.");
            }
            Some(all) => format!("Nobody needs more than {all}."),
            None => "No number of attempts makes it certain.".to_owned(),
        };
        if half == most {
            return format!("At least 99% of players have it by attempt {most}. {end}");
        }
        format!("Half of players have it by attempt {half}, and 99% by {most}. {end}")
    }

    fn within(&self) -> Option<String> {
        let (by, chance) = (grouped(self.question.within?), self.answer.chance?);
        let left = match 1.0 - chance {
            0.0 => return Some(format!("By attempt {by}, every player has it.")),
            _ if self.is_fixed() => return Some(format!("By attempt {by}, no player has it.")),
            ..LEAST_LEFT => "fewer than 1 in a billion".to_owned(),
            left @ ..0.5 => format!("{} ({})", share(left), one_in(left)),
            left @ ..0.999999 => share(left),
            _ => "the rest".to_owned(),
        };
        let done = share(chance);
        Some(format!(
            "By attempt {by}, {done} of players have it, and {left} are still without it."
        ))
    }
}

fn attempts(number: String) -> String {
    if number == "1" { number + " attempt" } else { number + " attempts" }
}
