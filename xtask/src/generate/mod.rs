//! `gen`: writes a config's outputs, or checks that they are up to date.

mod json;
mod report;
mod target;

use std::path::Path;

use anyhow::{Result, bail, ensure};
use prd_tables_build::__private::{Contents, OutputKind, RUST_HEADER};
use similar::TextDiff;
use target::{State, Target};

use crate::args::Gen;
use crate::layout::{GREEN, RED};
use crate::{Outcome, config};

const MOST_DIFF_LINES: usize = 80;

pub fn run(args: &Gen) -> Result<Outcome> {
    let config = args.config.clone().map_or_else(config::find, Ok)?;
    let targets = targets(&config, &config::load(&config)?)?;
    if args.check {
        let flag = args
            .config
            .as_ref()
            .map_or(String::new(), |path| format!(" --config {}", path.display()));
        Ok(check(&targets, &flag))
    } else {
        write(&targets).map(Outcome::from)
    }
}

fn targets(config: &Path, contents: &Contents) -> Result<Vec<Target>> {
    let name = config.display();
    ensure!(
        contents.outputs.iter().any(|output| output.kind == OutputKind::Rust),
        "{name}: `gen` needs to know where the Rust goes\nhelp: add an `[output]` section with `rust = \"src/tables.rs\"`"
    );
    let mut targets: Vec<Target> = Vec::new();
    for output in &contents.outputs {
        let (header, text) = match output.kind {
            OutputKind::Rust => (RUST_HEADER, contents.to_rust()),
            OutputKind::Report => (report::HEADER, report::render(contents)),
            OutputKind::Json => (json::HEADER, json::render(contents)),
        };
        let target = Target::read(config.with_file_name("").join(&output.path), header, text)?;
        if let Some(other) = targets.iter().find(|other| other.overlaps(&target)) {
            let line = output.line;
            bail!(
                "{name}:{line}: {target} takes the same path as {other}\nhelp: give each output its own file"
            );
        }
        targets.push(target);
    }
    Ok(targets)
}

fn write(targets: &[Target]) -> Result<String> {
    let foreign: Vec<String> = targets.iter().filter_map(Target::refusal).collect();
    ensure!(foreign.is_empty(), "{}", foreign.join("\n\n"));
    // Every new file is written out before any old one is replaced.
    let stale = targets.iter().filter(|target| target.state != State::Fresh);
    let staged: Vec<_> = stale.map(Target::stage).collect::<Result<_>>()?;
    for file in staged {
        file.commit()?;
    }
    let verb = |target: &Target| if target.state == State::Fresh { "unchanged" } else { "wrote" };
    Ok(targets.iter().map(|target| format!("{} {target}\n", verb(target))).collect())
}

fn check(targets: &[Target], config_flag: &str) -> Outcome {
    let mut text = String::new();
    for target in targets {
        text += &match &target.state {
            State::Fresh => format!("{target} is up to date\n"),
            State::Missing => format!("{target} is missing\n"),
            State::Stale(old) => format!("{target} is stale:\n{}", difference(old, &target.text)),
            State::Foreign => format!("{}\n", target.refusal().unwrap_or_default()),
        };
    }
    let differs = targets.iter().any(|target| target.state != State::Fresh);
    if differs {
        text += &format!(
            "To fix this, run `cargo xtask gen{config_flag}` or `prd-tables gen{config_flag}`, and commit the result.\n"
        );
    }
    Outcome { text, differs }
}

fn difference(old: &str, new: &str) -> String {
    let diff =
        TextDiff::configure().timeout(std::time::Duration::from_secs(1)).diff_lines(old, new);
    let diff = diff.unified_diff().context_radius(2).to_string();
    let mut text = String::new();
    for line in diff.lines().take(MOST_DIFF_LINES) {
        text += &match line.chars().next() {
            Some('-') => format!("{RED}{line}{RED:#}\n"),
            Some('+') => format!("{GREEN}{line}{GREEN:#}\n"),
            _ => format!("{line}\n"),
        };
    }
    match diff.lines().skip(MOST_DIFF_LINES).count() {
        0 => text,
        more => format!("{text}… and {more} more lines\n"),
    }
}
