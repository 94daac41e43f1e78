//! Solves the edited config, and traces what its reader says back to the sheet's cells.
//!
//! The reader names only lines. So a config that it has remarks on is read again, with each row and
//! each key of the imported lists on a line of its own.

use anyhow::{Context, Result, ensure};
use prd_tables_build::__tool::{
    CONFIG_SIZE, Config, MAX_CONFIG_BYTES, Remark, faults, read_config,
};

use super::edit::Edit;
use super::group::Group;
use super::written;
use crate::commands::import::list::{List, Place, Row};
use crate::commands::import::remarks::Remarks;

/// Words in a cause, and the key that they point to.
const SUBJECTS: [(&str, &str); 8] = [
    ("`lucky`", "lucky"),
    ("distinct", "distinct"),
    ("`weight`", "weight"),
    ("every weight", "weight"),
    ("has a chance of", "weight"),
    ("chances add up", "weight"),
    ("chances add up", "chance"),
    ("to count", "count"),
];

pub fn solve(
    edit: &Edit<'_>,
    file: &str,
    group: &str,
    lists: &[List],
    remarks: &mut Remarks,
) -> Result<Config> {
    ensure!(
        edit.text.len() <= MAX_CONFIG_BYTES,
        "{} would take {file} past the limit of {CONFIG_SIZE}\nhelp: split the sheet into several, each with a config of its own",
        remarks.sheet
    );
    let solved = read_config(&edit.text, file);
    if solved.as_ref().is_ok_and(|config| config.warnings.is_empty()) {
        return Ok(solved?);
    }
    let spread =
        Spread::of(&edit.text, group, lists).with_context(|| format!("cannot edit {file}"))?;
    let found = match read_config(&spread.edit.text, file) {
        Ok(config) => config.warnings,
        Err(error) => faults(&error).to_vec(),
    };
    // With a fault the file stays as it was, so its lines are named as they were.
    let starts = line_starts(if solved.is_ok() { &edit.text } else { edit.old });
    let line_in_file = |line: usize| {
        let offset = spread.edit.old_offset(*spread.starts.get(line.checked_sub(1)?)?);
        let offset = if solved.is_ok() { offset } else { edit.old_offset(offset) };
        Some(starts.partition_point(|&start| start <= offset))
    };
    let (mut in_sheet, mut in_file) = (Vec::new(), Vec::new());
    for Remark { line, fault, .. } in found {
        let message = with_line_named(&fault.to_string(), |line| match spread.origin(line) {
            Some(origin) => Some(format!("in {} of {}", origin.place(""), remarks.sheet)),
            None => Some(format!("on line {} of {file}", line_in_file(line)?)),
        });
        match spread.origin(line) {
            Some(origin) => in_sheet.push((origin.place(&message), message)),
            None => in_file.push(format!("{file}:{}: {message}", line_in_file(line).unwrap_or(1))),
        }
    }
    in_sheet.sort_by_key(|&(place, _)| place);
    let report = if solved.is_ok() { Remarks::warn } else { Remarks::refuse };
    in_sheet.into_iter().for_each(|(place, message)| report(remarks, place, message));
    let others = if solved.is_ok() { &mut remarks.warnings } else { &mut remarks.faults };
    in_file.iter().for_each(|message| others.add(message));
    remarks.flush()?;
    Ok(solved?)
}

/// What a line was written from.
#[derive(Clone, Copy)]
enum Origin<'l> {
    Row(&'l Row),
    Cell(Place),
}

impl Origin<'_> {
    /// A remark on a whole row is put in the column that its cause speaks of.
    fn place(self, message: &str) -> Place {
        let cause = message.lines().next().unwrap_or_default();
        match self {
            Self::Cell(place) => place,
            Self::Row(row) => {
                let mut keys = SUBJECTS.iter().filter(|(words, _)| cause.contains(words));
                keys.find_map(|(_, key)| row.get(key)).map_or(row.place, |field| field.place)
            }
        }
    }
}

struct Spread<'t, 'l> {
    edit: Edit<'t>,
    starts: Vec<usize>,
    /// In order of their offsets before spreading.
    origins: Vec<(usize, Origin<'l>)>,
}

impl<'t, 'l> Spread<'t, 'l> {
    fn of(text: &'t str, group: &str, lists: &'l [List]) -> Result<Self> {
        let (group, mut origins, mut breaks) = (Group::find(text, group)?, Vec::new(), Vec::new());
        // A break takes the place of a space where it can, to stay within the limit on size.
        let mut break_at = |offset: usize| {
            breaks.push((
                offset - usize::from(text[..offset].ends_with(' '))..offset,
                "\n".to_owned(),
            ));
        };
        for (list, item) in lists.iter().filter_map(|list| Some((list, group.list(&list.name)?))) {
            let span = item.span().unwrap_or_default();
            origins.push((span.start, Origin::Cell(list.place)));
            for (written, row) in written::rows(item).iter().zip(&list.rows) {
                origins.push((written.span.start, Origin::Row(row)));
                if item.is_array() {
                    break_at(written.span.start);
                }
                for (key, entry) in written.entries() {
                    origins
                        .extend(row.get(key).map(|field| (entry.start, Origin::Cell(field.place))));
                    break_at(entry.start);
                }
            }
            // The next list may start on the same line.
            if item.is_array() && !text[..span.end - 1].ends_with('\n') {
                break_at(span.end - 1);
            }
        }
        origins.sort_by_key(|&(offset, _)| offset);
        let edit = Edit::new(text, breaks);
        Ok(Self { starts: line_starts(&edit.text), edit, origins })
    }

    fn origin(&self, line: usize) -> Option<Origin<'l>> {
        let start = self.edit.old_offset(*self.starts.get(line.checked_sub(1)?)?);
        let end = self.starts.get(line).map_or(usize::MAX, |&next| self.edit.old_offset(next));
        let first = self.origins.partition_point(|&(offset, _)| offset < start);
        self.origins.get(first).filter(|&&(offset, _)| offset < end).map(|&(_, origin)| origin)
    }
}

fn line_starts(text: &str) -> Vec<usize> {
    [0].into_iter().chain(text.match_indices('\n').map(|(offset, _)| offset + 1)).collect()
}

/// Rewords the "on line 7" with which a message points to the other of two names.
fn with_line_named(message: &str, name: impl Fn(usize) -> Option<String>) -> String {
    let reworded = message.rsplit_once("` on line ").and_then(|(before, rest)| {
        let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        Some(format!("{before}` {}{after}", name(rest[..rest.len() - after.len()].parse().ok()?)?))
    });
    reworded.unwrap_or_else(|| message.to_owned())
}
