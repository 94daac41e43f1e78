//! `import`: writes a spreadsheet's drop lists into the config.

// Each uses only those above it.
mod list;
mod remarks;

mod config;
mod sheet;

use std::path::Path;
use std::slice;

use anyhow::{Context, Result, bail};
use prd_tables_build::__tool::{printable, read_config};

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
    let old_text = found.as_deref().unwrap_or(STARTER);
    // Its faults may be ones that the sheet mends, so they are no reason to stop yet.
    let old = read_config(old_text, &file);
    let group = match (Group::find(old_text, &args.group), &old) {
        (Ok(group), _) => group,
        (Err(_), Err(faults)) => bail!("{faults}"),
        (Err(error), Ok(_)) => return Err(error.context(format!("cannot edit {file}"))),
    };

    let mut remarks = Remarks::new(paths::shown(&args.sheet));
    let lists = sheet::read(&args.sheet, &group.names(), &mut remarks)?;
    let edit = group.with(&lists, &mut remarks);
    remarks.flush()?;
    let lacking = lacking(&group.names_not_in(&lists), &args.group);
    drop(group);
    let new = config::solve(&edit, &file, &args.group, &lists, &mut remarks)?;
    let mut text = match old {
        Ok(old) => diff::between(&old, &new, args.all)?.to_text(),
        Err(_) => format!("{file} has faults without this sheet, so no odds are compared.\n"),
    };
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
