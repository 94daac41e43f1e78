//! `diff`: what a change of config does to the odds.

mod figures;

use std::collections::{BTreeMap, HashSet};

use anstyle::Style;
use anyhow::Result;
use figures::{Figure, figures};
use prd_tables_build::__tool::{Config, Outcomes};

use super::Printout;
use crate::commands::args::{DiffArgs, DiffFormat};
use crate::files::config;
use crate::render::{BOLD, GREEN, Grid, RED, joined, warn};

/// A table whose odds differ, or that was added or removed.
struct Change {
    label: String,
    verb: &'static str,
    figures: Vec<Figure>,
}

pub fn run(args: &DiffArgs) -> Result<Printout> {
    let (old, new) = (config::load(&args.old)?, config::load(&args.new)?);
    warn(new.worded_warnings());
    let is_markdown = matches!(args.format, DiffFormat::Markdown);
    let render = if is_markdown { markdown } else { text };
    let mut parts: Vec<String> = changes(&old, &new).values().map(|kind| render(kind)).collect();
    if old.standard != new.standard {
        let verb = if new.standard { "added" } else { "removed" };
        parts.push(format!("The standard arrays are {verb}.\n"));
    }
    for (old, new) in old
        .enums
        .iter()
        .filter_map(|old| Some((old, new.enums.iter().find(|new| new.name == old.name)?)))
    {
        let shared = |ours: &Outcomes, theirs: &Outcomes| {
            let theirs: HashSet<&str> =
                theirs.variants.iter().map(|outcome| &*outcome.name).collect();
            ours.variants
                .iter()
                .map(|outcome| outcome.name.clone())
                .filter(|name| theirs.contains(&**name))
                .collect::<Vec<_>>()
        };
        if shared(old, new) != shared(new, old) {
            parts.push(format!("The variants of `{}` are in a new order.\n", new.name));
        }
    }
    if parts.is_empty() && old.digest() != new.digest() {
        parts.push(
            "The same levels are in a new order, so their indexes and `TABLES_DIGEST` change.\n"
                .to_owned(),
        );
    }
    let differs = !parts.is_empty();
    if !differs {
        parts.push("No odds change.\n".to_owned());
    }
    if is_markdown {
        parts.insert(0, "### Changes to the odds\n".to_owned());
    }
    Ok(Printout { text: parts.join("\n"), differs: differs && args.exit_code })
}

/// The changes, in groups that have the same figures.
fn changes(old: &Config, new: &Config) -> BTreeMap<(u8, String), Vec<Change>> {
    // Keyed by index or level too, so that `A[2]` comes before `A[10]`.
    let mut tables = BTreeMap::new();
    for (side, config) in [old, new].into_iter().enumerate() {
        for entry in &config.entries {
            for (index, table) in entry.tables.iter().enumerate() {
                let item =
                    entry.levels.as_ref().map_or((entry.is_list, false, index as i64), |levels| {
                        (true, true, levels.values[index])
                    });
                let (label, sides) = tables
                    .entry((table.rank(), &entry.name, item))
                    .or_insert((String::new(), [None; 2]));
                (*label, sides[side]) = (entry.title(index), Some(table));
            }
        }
    }
    let mut changes = BTreeMap::<_, Vec<Change>>::new();
    for ((kind, ..), (label, sides)) in tables {
        let verb = match sides {
            [None, _] => "added",
            [_, None] => "removed",
            _ => "changed",
        };
        if let Some(figures) = figures(sides.into_iter().flatten()) {
            changes.entry((kind, figures[0].name.clone())).or_default().push(Change {
                label,
                verb,
                figures,
            });
        }
    }
    changes
}

fn text(changes: &[Change]) -> String {
    let mut text = String::new();
    for Change { label, verb, figures } in changes {
        let colour = match *verb {
            "added" => GREEN,
            "removed" => RED,
            _ => Style::new(),
        };
        let lines = figures.iter().flat_map(|figure| {
            figure.lines.iter().map(|line| {
                if figure.is_prose { line.clone() } else { format!("{} {line}", figure.name) }
            })
        });
        // Backticks mark the user's own text, for Markdown.
        let figures = joined(lines, "\n    ").replace('`', "");
        text += &format!("{colour}{verb}{colour:#} {BOLD}{label}{BOLD:#}: {figures}\n");
    }
    text
}

/// The changes have the same figures.
fn markdown(changes: &[Change]) -> String {
    let names = changes[0].figures.iter().map(|figure| &*figure.name);
    let mut grid = Grid::new(["table", "change"].into_iter().chain(names));
    for Change { label, verb, figures } in changes {
        let cells = figures.iter().map(|figure| figure.lines.join("<br>"));
        grid.row([format!("`{label}`"), (*verb).to_owned()].into_iter().chain(cells));
    }
    grid.to_markdown()
}
