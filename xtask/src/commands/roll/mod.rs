//! `roll`: many rolls through the real runtime, beside the odds.

mod tally;

use std::hash::{BuildHasher, RandomState};
use std::io::Write;

use anyhow::Result;
use prd_tables::Seed;
use serde_json::Value as Json;

use super::args::{RollArgs, RollFormat};
use super::finder::Finder;
use super::player;
use crate::render::numbers::{mean, percent};
use crate::render::{BOLD, Columns, Value};
use crate::view::Odds;
use crate::view::outcomes::{NO_ITEM, overall_words};
use tally::{Draws, Tally};

pub fn run(args: &RollArgs) -> Result<String> {
    let (seed, count) = (args.seed.unwrap_or_else(|| RandomState::new().hash_one(0)), args.count);
    let for_people = matches!(args.format, RollFormat::Text);
    let draws = Draws { seed: Seed::new(seed), count, for_people };
    let subject = Finder::new(args.config.as_deref()).one(&args.subject)?;
    let facts = subject.view(&mut player::viewer(std::slice::from_ref(&subject), &args.player)?)?;
    let Tally { heading, rows, overall, all, summary, mut json } = match &facts.odds {
        Odds::Totals(roll) => draws.totals(roll),
        Odds::Waits(waits) => draws.waits(waits, facts.table),
        Odds::Outcomes(outcomes) => draws.outcomes(outcomes, facts.table),
    };
    let share = |row: &(Value, u64, f64)| row.1 as f64 / all.max(1) as f64;
    let mut columns = Columns::with_bars(&rows, share);
    columns.add(heading, heading, &rows, |row| row.0.clone());
    columns.add("count", "count", &rows, |row| Value::data(row.1));
    if for_people && !overall.is_empty() {
        let both: Vec<_> = rows.iter().map(share).zip(overall).collect();
        columns.add("", "observed", &both, |&(share, overall)| {
            Value::Number(share, if overall.is_single { percent } else { mean })
        });
        columns.add("", "expected", &both, |it| Value::Words(overall_words(it.1, percent)));
    } else {
        columns.add("observed", "observed", &rows, |row| Value::Chance(share(row), percent));
        columns.add("expected", "expected", &rows, |row| Value::Chance(row.2, percent));
    }
    Ok(match args.format {
        RollFormat::Text => {
            let (name, grid) = (&subject.name, columns.to_grid().to_text());
            format!("{BOLD}{name}{BOLD:#}: {count} rolls, seed {seed}\n\n{grid}\n{summary}\n")
        }
        RollFormat::Csv => {
            if args.seed.is_none() {
                let _ = writeln!(std::io::stderr(), "seed {seed}");
            }
            columns.to_csv()
        }
        RollFormat::Json => {
            let mut rows: Vec<Json> = columns.to_objects().collect();
            (json["name"], json["count"]) = (subject.name.clone().into(), count.into());
            json["seed"] = seed.to_string().into();
            if rows.last().is_some_and(|last| last[heading] == NO_ITEM) {
                json["nothing"] = rows.pop().into();
            }
            json["rows"] = rows.into();
            format!("{json:#}\n")
        }
    })
}
