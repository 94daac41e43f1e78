//! `import`: writes a spreadsheet's drop lists into the config.

// Each uses only those above it.
mod list;
mod remarks;

mod config;
mod sheet;

use std::path::Path;
use std::{mem, slice};

use anyhow::{Context, Result, bail};
use prd_tables_build::__tool::{Config, GateOdds, NamedWait, printable, read_config};
use toml_edit::Document;

use super::args::ImportArgs;
use super::{Printout, diff};
use crate::files::target::{State, Target};
use crate::files::{self, paths, replace};
use crate::render::joined;
use crate::render::numbers::grouped;
use config::Group;
use remarks::Remarks;

/// What a new config holds before its lists, so that `gen` has something to write.
const STARTER: &str = "[output]\nrust = \"src/tables.rs\"\nreport = \"tables.md\"\n";
const MAX_NAMED: usize = 20;

pub fn run(args: &ImportArgs) -> Result<Printout> {
    let path = args.config.clone().or_else(|| files::config::find().ok());
    let path = path.unwrap_or_else(|| files::config::NAME.into());
    let (file, found) = (paths::shown(&path), existing(&path)?);
    let old_text = &*started(found.as_deref());
    let group = Group::find(old_text, &args.group).or_else(|error| {
        // The config's reader says best what is wrong with it.
        read_config(old_text, &file)?;
        Err(error.context(format!("cannot edit {file}")))
    })?;

    let as_written = group.as_written().into_iter().map(str::to_owned).collect();
    let mut remarks = Remarks::new(paths::shown(&args.sheet), file.clone(), as_written);
    let (lists, unread) = sheet::read(args, &group.names(), &group.items(), &mut remarks)?;
    group.check_kept(&lists, &unread, &mut remarks);
    let edit = group.with(&lists, &mut remarks);
    remarks.stop_at_faults()?;
    let lacking = lacking(&group.kept(&lists), &args.group);
    let before = group.text_before(&lists);
    drop(group);
    let mut new = config::read(&edit, &args.group, &lists, &mut remarks)?;
    drop(lists);
    let mut text = match (before != edit.text).then(|| read_config(&before, &file)) {
        None => {
            new.waits.clear();
            diff::between(&new, &new, args.all)?.to_text()
        }
        Some(Ok(mut old)) => {
            leave_out_unmoved_waits(&mut old, &mut new);
            diff::between(&old, &new, args.all)?.to_text()
        }
        Some(Err(_)) => format!("{file} has faults without this sheet, so no odds are compared.\n"),
    };
    let notes = remarks.notes.messages("more note");
    text.extend((!notes.is_empty()).then(|| format!("\n{}\n", notes.join("\n"))));
    text += &lacking;

    let new_text = edit.text;
    let target = Target::edited(&path, found, new_text)?;
    let is_stale = target.state != State::Fresh;
    text += &match (is_stale, args.check) {
        (false, _) => format!("\n{target} is up to date\n"),
        (true, true) => format!("\n{target} would change. To write it, leave out `--check`.\n"),
        (true, false) => {
            if let Some(refusal) = target.refusal() {
                bail!(refusal);
            }
            replace::stale_files(slice::from_ref(&target))?;
            format!("\nwrote {target}\n")
        }
    };
    Ok(Printout { text, differs: is_stale && args.check })
}

/// A config that holds only a pasted `as_written` line is as new as one that does not exist. One with
/// many keys is not worth parsing to see.
fn started(found: Option<&str>) -> String {
    let Some(text) = found else { return STARTER.to_owned() };
    let is_new = text.matches('=').nth(1_000).is_none()
        && Document::parse(text).is_ok_and(|all| all.len() == 1 && all.contains_key("as_written"));
    let starter = if is_new { format!("\n{STARTER}") } else { String::new() };
    text.to_owned() + &starter
}

/// A wait can take long to solve, and an import moves only those on a list that it changes.
fn leave_out_unmoved_waits(old: &mut Config, new: &mut Config) {
    let digest = |wait: &NamedWait| match &wait.question.last().odds {
        GateOdds::Items(group, index) => Some(group.lists[*index].digest),
        _ => None,
    };
    // Both have the same waits, in the same order.
    let pairs = mem::take(&mut old.waits).into_iter().zip(mem::take(&mut new.waits));
    (old.waits, new.waits) = pairs.filter(|(old, new)| digest(old) != digest(new)).unzip();
}

fn existing(path: &Path) -> Result<Option<String>> {
    let exists =
        path.try_exists().with_context(|| format!("cannot read {}", paths::shown(path)))?;
    exists.then(|| files::config::text(path)).transpose()
}

fn lacking(names: &[&str], group: &str) -> String {
    if names.is_empty() {
        return String::new();
    }
    let named = joined(names.iter().take(MAX_NAMED).map(|name| printable(name)), ", ");
    let more = match names.len().saturating_sub(MAX_NAMED) {
        0 => String::new(),
        more => format!(" and {} more", grouped(more)),
    };
    format!("\nIn [drops.{}] but not in the sheet, and so kept: {named}{more}\n", printable(group))
}
