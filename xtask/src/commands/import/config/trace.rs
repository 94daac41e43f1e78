//! Reads the edited config, and traces what its reader says back to the sheet's cells.

use std::ops::Range;

use anyhow::{Context, Result, ensure};
use prd_tables_build::__tool::{
    CONFIG_SIZE, Config, MAX_CONFIG_BYTES, Remark, check_waits_can_end, faults, read_config,
};

use super::edit::Edit;
use super::group::Group;
use super::written;
use crate::commands::import::list::{List, Place, Row};
use crate::commands::import::remarks::Remarks;
use crate::render::warn;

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

/// Fails if the config has anything to refuse, or the sheet has.
pub fn read(edit: &Edit<'_>, group: &str, lists: &[List], remarks: &mut Remarks) -> Result<Config> {
    let file = remarks.file.clone();
    ensure!(
        edit.text.len() <= MAX_CONFIG_BYTES,
        "{} would take {file} past the limit of {CONFIG_SIZE}\nhelp: split the sheet into several, each with a config of its own",
        remarks.sheet
    );
    let read = read_config(&edit.text, &file)
        .and_then(|config| check_waits_can_end(&config).map(|()| config));
    if let Err(error) = &read {
        let trace = Trace::of(edit, group, lists).with_context(|| format!("cannot edit {file}"))?;
        for message in trace.messages(faults(error), remarks) {
            remarks.refusals.add(message);
        }
        error.doubted().iter().for_each(|name| remarks.offer(name));
    }
    remarks.stop_at_any()?;
    let config = read?;
    warn(config.worded_warnings());
    Ok(config)
}

/// What a part of the text was written from.
#[derive(Clone, Copy)]
enum Origin<'l> {
    Row(&'l Row),
    Cell(Place),
}

impl Origin<'_> {
    /// A remark on a whole row is put in the column that its cause speaks of.
    fn place(self, cause: &str) -> Place {
        match self {
            Self::Cell(place) => place,
            Self::Row(row) => {
                let mut keys = SUBJECTS.iter().filter(|(words, _)| cause.contains(words));
                keys.find_map(|(_, key)| row.get(key)).map_or(row.place, |field| field.place)
            }
        }
    }
}

struct Trace<'t, 'l> {
    edit: &'t Edit<'t>,
    /// Where each line starts, in the old text and in the new.
    lines: [Vec<usize>; 2],
    /// In order of their starts.
    origins: Vec<(Range<usize>, Origin<'l>)>,
}

impl<'t, 'l> Trace<'t, 'l> {
    fn of(edit: &'t Edit<'t>, group: &str, lists: &'l [List]) -> Result<Self> {
        let (group, mut origins) = (Group::find(&edit.text, group)?, Vec::new());
        for (list, item) in lists.iter().filter_map(|list| Some((list, group.list(&list.name)?))) {
            let start = item.span().unwrap_or_default().start;
            let key = group.key_start(&list.name).unwrap_or(start);
            origins.push((key..start.max(key) + 1, Origin::Cell(list.place)));
            for (written, row) in written::rows(item).iter().zip(&list.rows) {
                origins.push((written.span.start..written.span.start + 1, Origin::Row(row)));
                let cell = |(key, entry)| Some((entry, Origin::Cell(row.get(key)?.place)));
                origins.extend(written.entries().filter_map(cell));
            }
        }
        origins.sort_by_key(|(range, _)| range.start);
        let starts = |text: &str| {
            [0].into_iter().chain(text.match_indices('\n').map(|(offset, _)| offset + 1)).collect()
        };
        Ok(Self { edit, lines: [edit.old, &edit.text].map(starts), origins })
    }

    /// Those on the sheet come first, in its order.
    fn messages(&self, found: &[Remark], remarks: &Remarks) -> Vec<String> {
        let Remarks { sheet, file, .. } = remarks;
        let mut messages = Vec::new();
        for Remark { offset, fault, .. } in found {
            let message = with_line_named(&fault.to_string(), |line| {
                let start = *self.lines[1].get(line.checked_sub(1)?)?;
                let end = self.lines[1].get(line).copied().unwrap_or(usize::MAX);
                Some(match self.origin(start..end) {
                    Some(origin) => format!("in {} of {sheet}", origin.place("")),
                    None => format!("on line {} of {file}", self.old_line(start)),
                })
            });
            let place = self.origin(*offset..offset + 1).map(|origin| origin.place(fault.cause()));
            messages.push(match place {
                Some(place) => (Ok(place), remarks.at(place, message)),
                None => (Err(()), format!("{file}:{}: {message}", self.old_line(*offset))),
            });
        }
        messages.sort_by_key(|&(place, _)| place);
        messages.into_iter().map(|(_, message)| message).collect()
    }

    /// The first that overlaps `range`.
    fn origin(&self, range: Range<usize>) -> Option<Origin<'l>> {
        let first = self.origins.partition_point(|(written, _)| written.end <= range.start);
        let (written, origin) = self.origins.get(first)?;
        (written.start < range.end).then_some(*origin)
    }

    /// After a fault the file stays as it was, so its lines are named as they were.
    fn old_line(&self, offset: usize) -> usize {
        let offset = self.edit.old_offset(offset);
        self.lines[0].partition_point(|&start| start <= offset)
    }
}

/// Rewords the "on line 7" with which a message points to the other of two names.
fn with_line_named(message: &str, name: impl Fn(usize) -> Option<String>) -> String {
    let reworded = message.rsplit_once("` on line ").and_then(|(before, rest)| {
        let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        Some(format!("{before}` {}{after}", name(rest[..rest.len() - after.len()].parse().ok()?)?))
    });
    reworded.unwrap_or_else(|| message.to_owned())
}
