//! `roll`: many rolls through the real runtime, tallied in constant memory.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;

use anyhow::Result;
use prd_tables::Seed;
use serde_json::json;

use super::args::{RollArgs, RollFormat};
use super::finder::Finder;
use super::luck;
use crate::render::numbers::{data, percent};
use crate::render::{BOLD, Grid, Text};
use crate::view::{Draws, NO_ITEM, Tally, outcome_label};

pub fn run(args: &RollArgs) -> Result<String> {
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0));
    let draws = Draws { seed: Seed::new(seed), count: args.count };
    let subject = Finder::new(args.config.as_deref()).one(&args.subject)?;
    let view = subject.view(&mut luck::viewer(std::slice::from_ref(&subject), args.luck)?)?;
    let Tally { heading, rows, lines, nothing, summary, mut json } =
        view.tally(&subject.name, &draws);
    let all = if nothing.is_some() { args.count } else { rows.iter().map(|row| row.count).sum() };
    let share = |count: u64| count as f64 / all.max(1) as f64;
    let cells = |result: Text, count: u64, expected: f64, cell: fn(f64) -> String| {
        [result, count.to_string().into(), cell(share(count)).into(), cell(expected).into()]
    };
    let mut grid = Grid::new([heading, "count", "observed", "expected"]);
    Ok(match args.format {
        RollFormat::Text => {
            for line in lines {
                grid.bar(cells(line.result, line.count, line.expected, percent), share(line.count));
            }
            if let Some(none) = nothing {
                let label = outcome_label(NO_ITEM);
                grid.bar(cells(label, none.count, none.expected, percent), share(none.count));
            }
            let (name, count, grid) = (&subject.name, args.count, grid.to_text());
            format!("{BOLD}{name}{BOLD:#}: {count} rolls, seed {seed}\n\n{grid}\n{summary}\n")
        }
        RollFormat::Csv => {
            if args.seed.is_none() {
                let _ = writeln!(std::io::stderr(), "seed {seed}");
            }
            for row in rows {
                let result = row
                    .result
                    .as_str()
                    .map_or_else(|| row.result.to_string().into(), Text::written);
                grid.row(cells(result, row.count, row.expected, data));
            }
            if let Some(none) = nothing {
                grid.row(cells(NO_ITEM.into(), none.count, none.expected, data));
            }
            grid.to_csv()
        }
        RollFormat::Json => {
            let rows = rows.iter().map(|row| {
                json!({ heading: row.result, "count": row.count, "observed": share(row.count), "expected": row.expected })
            });
            json["seed"] = seed.to_string().into();
            json["count"] = args.count.into();
            if let Some(none) = nothing {
                json["nothing"] = json!({ "count": none.count, "observed": share(none.count), "expected": none.expected });
            }
            json["rows"] = rows.collect();
            format!("{json:#}\n")
        }
    })
}
