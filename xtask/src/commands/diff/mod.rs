//! `diff`: what a change of config does to the odds. It leads with the waits, then what was edited.

mod bands;
mod counters;
mod figures;
mod indexes;
mod knock_on;
mod listing;
mod moves;
mod print;
mod rows;
mod tables;
mod waits;

use anyhow::Result;
use prd_tables_build::__tool::Config;

use super::Printout;
use super::args::{DiffArgs, DiffFormat};
use crate::files::config;
use crate::render::warn;
use listing::Listing;
use print::Differences;

pub fn run(args: &DiffArgs) -> Result<Printout> {
    let (old, new) = (config::load(&args.old)?, config::load(&args.new)?);
    warn(new.worded_warnings());
    let differences = between(&old, &new, args.all)?;
    let text = match args.format {
        DiffFormat::Text => differences.to_text(),
        DiffFormat::Markdown => differences.to_markdown(),
    };
    Ok(Printout { text, differs: args.exit_code && !differences.is_empty() })
}

pub fn between(old: &Config, new: &Config, is_whole: bool) -> Result<Differences> {
    let listing = Listing { is_whole };
    let (edits, knock_on) = tables::compare(old, new, listing)?;
    let mut differences = Differences {
        waits: waits::compare(old, new),
        edits,
        notes: counters::note(old, new, listing)
            .into_iter()
            .chain(indexes::notes(old, new, listing))
            .collect(),
        knock_on: knock_on.summary(),
    };
    if differences.is_empty() && old.digest() != new.digest() {
        differences.notes.push(vec!["The odds are the same, but the digest changes.".into()]);
    }
    Ok(differences)
}
