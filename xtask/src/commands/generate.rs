//! `gen`: writes a config's outputs, or checks that they are up to date, and checks its promises.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use prd_tables_build::__tool::Config;
use similar::TextDiff;

use super::Printout;
use crate::commands::args::GenArgs;
use crate::files::target::{State, Target};
use crate::files::{config, paths, replace};
use crate::output::{OutputKind, Solved};
use crate::render::{GREEN, RED, warn};
use crate::view::answer::Summary;

const MAX_DIFF_LINES: usize = 80;

/// All that is left to do once the config is dropped, which frees its memory before any file is written.
struct Generated {
    targets: Vec<Target>,
    /// What to say of enums that are numbered afresh, and of broken promises.
    afresh: String,
    broken: String,
}

pub fn run(args: &GenArgs) -> Result<Printout> {
    let config = args.config.clone().map_or_else(config::find, Ok)?;
    let Generated { targets, afresh, broken } = generate(&config)?;
    let files = if args.check {
        let flag = args
            .config
            .as_ref()
            .map_or(String::new(), |path| format!(" --config {}", paths::shown(path)));
        check(&targets, &flag)
    } else {
        (write(&targets)? + &afresh).into()
    };
    Ok(Printout { differs: files.differs || !broken.is_empty(), text: files.text + &broken })
}

fn generate(file: &Path) -> Result<Generated> {
    let config = config::load(file)?;
    warn(config.worded_warnings());
    let mut solved = Solved::new(&config)?;
    let (broken, targets) = (broken_promises(&solved), targets(file, &mut solved)?);
    Ok(Generated { afresh: numbered_afresh(&config, &targets), targets, broken })
}

/// A line for each.
fn broken_promises(Solved { config, waits, .. }: &Solved<'_>) -> String {
    let line = |Summary { wait, promise, .. }: &Summary<'_>| {
        let verdict = promise.as_ref().filter(|promise| !promise.is_kept)?.verdict();
        Some(format!("{}:{}: {RED}{}{RED:#}: {verdict}\n", config.file, wait.line, wait.name))
    };
    waits.iter().filter_map(line).collect()
}

fn targets(file: &Path, solved: &mut Solved<'_>) -> Result<Vec<Target>> {
    let config = solved.config;
    let name = paths::shown(file);
    ensure!(
        !config.outputs.is_empty(),
        "{name}: `gen` has nothing to write\nhelp: add an `[output]` section, with a line such as `rust = \"src/tables.rs\"`"
    );
    let (mut targets, mut faults) = (Vec::<Target>::new(), Vec::new());
    for output in &config.outputs {
        let line = output.line;
        paths::check(&output.path).with_context(|| format!("{name}:{line}"))?;
        let mut warnings = Vec::new();
        let path = file.with_file_name("").join(&output.path);
        let kind = OutputKind::of(output);
        let is_read = kind == OutputKind::CSharp && path.is_file();
        let old = if is_read { std::fs::read(&path).unwrap_or_default() } else { Vec::new() };
        let old = String::from_utf8_lossy(&old);
        let (header, text) = match kind.render(solved, &old, &mut warnings) {
            Ok(rendered) => rendered,
            Err(collisions) => {
                faults.push(format!("{name}:{line}: {collisions}"));
                continue;
            }
        };
        warn(warnings.iter().map(|warning| format!("{name}:{line}: {warning}")));
        let target = Target::output(file, &output.path, header, text)?;
        if let Some(other) = targets.iter().find(|other| other.overlaps(&target)) {
            bail!(
                "{name}:{line}: {target} takes the same path as {other}\nhelp: give each output its own file"
            );
        }
        targets.push(target);
    }
    ensure!(faults.is_empty(), "{}", faults.join("\n\n"));
    Ok(targets)
}

fn write(targets: &[Target]) -> Result<String> {
    let refusals: Vec<String> = targets.iter().filter_map(Target::refusal).collect();
    ensure!(refusals.is_empty(), "{}", refusals.join("\n\n"));
    replace::stale_files(targets)?;
    let verb = |target: &Target| if target.state == State::Fresh { "unchanged" } else { "wrote" };
    Ok(targets.iter().map(|target| format!("{} {target}\n", verb(target))).collect())
}

/// There is a target for each of the config's outputs.
fn numbered_afresh(config: &Config, targets: &[Target]) -> String {
    let is_new = |target: &Target| target.old_text().trim().is_empty();
    let outputs = config.outputs.iter().zip(targets);
    outputs
        .filter(|(output, target)| OutputKind::of(output).keeps_numbers(config) && is_new(target))
        .map(|(_, target)| format!("The enums of {target} are numbered afresh. Check it in, so that they keep their numbers.\n"))
        .collect()
}

fn check(targets: &[Target], config_flag: &str) -> Printout {
    let mut text = String::new();
    for target in targets {
        text += &match &target.state {
            State::Fresh | State::Moved => format!("{target} is up to date\n"),
            State::Missing => format!("{target} is missing\n"),
            State::Stale => {
                format!("{target} is stale:\n{}", difference(&target.old_text(), &target.text))
            }
            State::Foreign | State::Taken(_) => {
                format!("{}\n", target.refusal().unwrap_or_default())
            }
        };
    }
    let differs = targets.iter().any(|target| !matches!(target.state, State::Fresh | State::Moved));
    if differs {
        text += &format!(
            "To fix this, run `cargo xtask gen{config_flag}` or `prd-tables gen{config_flag}`, and commit the result.\n"
        );
    }
    Printout { text, differs }
}

fn difference(old: &str, new: &str) -> String {
    let diff =
        TextDiff::configure().timeout(std::time::Duration::from_secs(1)).diff_lines(old, new);
    let diff = diff.unified_diff().context_radius(2).to_string();
    let mut text = String::new();
    for line in diff.lines().take(MAX_DIFF_LINES) {
        text += &match line.chars().next() {
            Some('-') => format!("{RED}{line}{RED:#}\n"),
            Some('+') => format!("{GREEN}{line}{GREEN:#}\n"),
            _ => format!("{line}\n"),
        };
    }
    match diff.lines().skip(MAX_DIFF_LINES).count() {
        0 => text,
        more => format!("{text}… and {more} more lines\n"),
    }
}
