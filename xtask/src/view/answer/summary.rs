//! The figures of a config's waits. An answer can hold many MiB of odds, so only these are kept.

use prd_tables_build::__tool::{
    ANSWER_PERCENTILES, Config, NamedWait, Promise, Remark, WaitSolver, error_in_file,
};

use super::{asked, curve};
use crate::render::numbers::{grouped, mean, share};
use crate::render::svg::Chart;
use crate::render::{Grid, Text};

const _: () = assert!(matches!(ANSWER_PERCENTILES, [50, 90, 95, 99]));

const PAGE_BARS: u32 = 70;

pub struct Summary<'c> {
    pub wait: &'c NamedWait,
    pub mean: f64,
    pub percentiles: [u64; 4],
    pub longest: Option<u64>,
    /// Its `within`, and the chance of being done by then.
    pub within: Option<(u64, f64)>,
    pub promise: Option<Promise>,
    /// The mean of each outcome that is counted on the way.
    pub tally: Vec<(&'c str, f64)>,
    /// For the odds page, if the wait is on it.
    pub chart: Option<Chart>,
}

pub fn solver() -> WaitSolver {
    WaitSolver::default()
}

/// Those of every wait, or else every refusal, with its file and line.
pub fn summaries(
    config: &Config,
    is_charted: impl Fn(&NamedWait) -> bool,
) -> anyhow::Result<Vec<Summary<'_>>> {
    let (mut summaries, mut refusals) = (Vec::new(), Vec::new());
    for solved in Summary::each(config, is_charted) {
        match solved {
            Ok(summary) => summaries.push(summary),
            Err(refusal) => refusals.push(refusal),
        }
    }
    refusals.sort_by_key(|refusal| refusal.line);
    anyhow::ensure!(refusals.is_empty(), error_in_file(&config.file, refusals));
    Ok(summaries)
}

pub fn longest_words(longest: Option<u64>) -> String {
    longest.map_or("no limit".to_owned(), grouped)
}

impl<'c> Summary<'c> {
    /// Solves each of `config.waits` in turn, on one budget.
    pub fn each(
        config: &'c Config,
        is_charted: impl Fn(&NamedWait) -> bool,
    ) -> impl Iterator<Item = Result<Self, Remark>> {
        let mut solver = solver();
        config.waits.iter().map(move |wait| {
            let answer = solver.solve(&wait.question).map_err(|fault| wait.remark(fault))?;
            Ok(Self {
                wait,
                mean: answer.mean,
                percentiles: answer.percentiles,
                longest: answer.longest,
                within: wait.question.within.zip(answer.chance),
                promise: Promise::of(wait.promise, &wait.question, &answer),
                tally: asked::tally(&wait.question, &answer),
                chart: is_charted(wait).then(|| curve::chart(&answer, PAGE_BARS)),
            })
        })
    }

    /// For the report: a row for each.
    pub fn grid(all: &[Self]) -> Grid {
        let has_tally = all.iter().any(|each| !each.tally.is_empty());
        let headings = [
            "wait", "for", "mean", "half by", "90% by", "95% by", "99% by", "longest", "done",
            "promise",
        ];
        let mut grid = Grid::new(headings.into_iter().chain(has_tally.then_some("on the way")));
        for each in all {
            let done = each.within.map(|(attempts, chance)| {
                format!("{} by attempt {}", share(chance), grouped(attempts))
            });
            let figures =
                [mean(each.mean)].into_iter().chain(each.percentiles.map(grouped)).chain([
                    longest_words(each.longest),
                    done.unwrap_or_default(),
                    each.promise.as_ref().map(Promise::verdict).unwrap_or_default(),
                ]);
            let about = [Text::written(&each.wait.name), asked::goal(&each.wait.question)];
            let tally = has_tally.then(|| asked::tally_words(&each.tally));
            grid.row(about.into_iter().chain(figures.map(Text::from)).chain(tally));
        }
        grid
    }
}
