//! `roll`: many rolls through the real runtime, tallied in constant memory.

mod draws;
mod tally;

use std::hash::{BuildHasher, RandomState};
use std::io::Write;

use anyhow::Result;
use draws::Draws;
use prd_tables::Seed;
use serde_json::json;

use crate::commands::args::{RollArgs, RollFormat};
use crate::commands::subject::Finder;
use crate::render::{BOLD, Grid, percent, pretty_json};

pub fn run(args: &RollArgs) -> Result<String> {
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0));
    let draws = Draws { seed: Seed::new(seed), count: args.count };
    let tally = tally::of(Finder::new(args.config.as_deref()).one(&args.subject)?, &draws);
    let all: u64 = tally.rows.iter().map(|row| row.1).sum();
    let share = |count: u64| count as f64 / all.max(1) as f64;
    let heading = [tally.outcome, "count", "observed", "expected"];
    let mut grid = Grid::new(heading);
    Ok(match args.format {
        RollFormat::Text => {
            for (label, count, expected) in tally.bands {
                grid.bar(
                    [label, count.to_string(), percent(share(count)), percent(expected)],
                    share(count),
                );
            }
            let (subject, count, summary) = (tally.subject, args.count, tally.summary);
            format!(
                "{BOLD}{subject}{BOLD:#}: {count} rolls, seed {seed}\n\n{}\n{summary}\n",
                grid.to_text()
            )
        }
        RollFormat::Csv => {
            if args.seed.is_none() {
                let _ = writeln!(std::io::stderr(), "seed {seed}");
            }
            for (outcome, count, expected) in tally.rows {
                grid.row([
                    outcome.as_str().map_or_else(|| outcome.to_string(), str::to_owned),
                    count.to_string(),
                    format!("{:?}", share(count)),
                    format!("{expected:?}"),
                ]);
            }
            grid.to_csv()
        }
        RollFormat::Json => {
            let rows = tally.rows.iter().map(|(outcome, count, expected)| {
                json!({ tally.outcome: outcome, "count": count, "observed": share(*count), "expected": expected })
            });
            let mut object = tally.figures;
            object["seed"] = seed.to_string().into();
            object["count"] = args.count.into();
            object["rows"] = rows.collect();
            pretty_json(&object)
        }
    })
}
