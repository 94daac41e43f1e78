//! A diff as text, or as Markdown.

use anstyle::Style;

use super::knock_on::Summary;
use super::tables::{Edit, Verb};
use crate::render::{BOLD, GREEN, Grid, RED, Text, joined};

const NONE: &str = "No odds change.\n";
const INDENT: &str = "\n    ";

pub struct Differences {
    pub waits: Vec<Edit>,
    pub edits: Vec<Edit>,
    /// Each is a sentence, and the lines under it.
    pub notes: Vec<Vec<Text>>,
    pub knock_on: Option<Summary>,
}

impl Differences {
    pub fn is_empty(&self) -> bool {
        self.waits.is_empty()
            && self.edits.is_empty()
            && self.notes.is_empty()
            && self.knock_on.is_none()
    }

    /// The edits, in groups that have the same figures.
    fn groups(&self) -> Vec<Vec<&Edit>> {
        let names = |edit: &Edit| edit.figures.iter().map(|it| it.name).collect::<Vec<_>>();
        let mut groups = Vec::<Vec<&Edit>>::new();
        for edit in &self.edits {
            match groups.iter_mut().find(|group| names(group[0]) == names(edit)) {
                Some(group) => group.push(edit),
                None => groups.push(vec![edit]),
            }
        }
        groups
    }

    pub fn to_text(&self) -> String {
        let waits = self.waits.iter().map(|wait| edit_text(wait, "wait "));
        let mut parts = Vec::<String>::from_iter((!self.waits.is_empty()).then(|| waits.collect()));
        let tables = |group: Vec<&Edit>| group.iter().map(|edit| edit_text(edit, "")).collect();
        parts.extend(self.groups().into_iter().map(tables));
        parts.extend(self.notes.iter().map(|note| joined(note, INDENT) + "\n"));
        if let Some(Summary { heading, lines, rest }) = &self.knock_on {
            let lines = lines.iter().map(|line| format!("{}: {}", line.table, line.text));
            let heading = format!("{BOLD}{heading}{BOLD:#}:");
            parts.push(
                joined([heading].into_iter().chain(lines).chain(rest.clone()), INDENT) + "\n",
            );
        }
        if self.is_empty() { NONE.to_owned() } else { parts.join("\n") }
    }

    pub fn to_markdown(&self) -> String {
        let mut parts = vec!["### Changes to the odds\n".to_owned()];
        let waits: Vec<&Edit> = self.waits.iter().collect();
        if !waits.is_empty() {
            parts.push(edit_grid(&waits, ["wait", "for players"]).to_markdown());
        }
        let tables = |group: Vec<&Edit>| edit_grid(&group, ["table", "details"]).to_markdown();
        parts.extend(self.groups().into_iter().map(tables));
        for note in &self.notes {
            parts.push(joined(note.iter().map(Text::to_markdown), "\n- ") + "\n");
        }
        if let Some(Summary { heading, lines, rest }) = &self.knock_on {
            let mut grid = Grid::new(["table", "outcome"]);
            for line in lines {
                grid.row([Text::written(&line.table), line.text.clone()]);
            }
            parts.push(format!("#### {heading}\n"));
            parts.extend((!lines.is_empty()).then(|| grid.to_markdown()));
            parts.extend(rest.iter().map(|sentence| format!("{sentence}\n")));
        }
        parts.extend(self.is_empty().then(|| NONE.to_owned()));
        parts.join("\n")
    }
}

fn word_and_colour(verb: Verb) -> (&'static str, Style) {
    match verb {
        Verb::Added => ("added", GREEN),
        Verb::Removed => ("removed", RED),
        Verb::Changed => ("changed", Style::new()),
    }
}

/// Of a changed table, it gives only the figures that moved.
fn edit_text(Edit { label, verb, figures, lines }: &Edit, kind: &str) -> String {
    let (word, colour) = word_and_colour(*verb);
    let stated = figures.iter().filter(|figure| {
        figure.has_moved || (*verb != Verb::Changed && figure.text != Text::default())
    });
    let stated = stated.map(|figure| format!("{} {}", figure.name, figure.text));
    let lines = joined(stated.chain(lines.iter().map(Text::to_string)), INDENT);
    format!("{colour}{word}{colour:#} {kind}{BOLD}{label}{BOLD:#}: {lines}\n")
}

/// A table has a row for each of its lines, so that none grows long.
fn edit_grid(edits: &[&Edit], [kind, lines_heading]: [&str; 2]) -> Grid {
    let has_lines = edits.iter().any(|edit| !edit.lines.is_empty());
    let names = edits[0].figures.iter().map(|figure| figure.name);
    let mut grid = Grid::new(
        [kind, "change"].into_iter().chain(names).chain(has_lines.then_some(lines_heading)),
    );
    for Edit { label, verb, figures, lines } in edits {
        let (word, _) = word_and_colour(*verb);
        let mut cells = vec![Text::written(label), word.into()];
        cells.extend(figures.iter().map(|figure| figure.text.clone()));
        for row in 0..lines.len().max(1) {
            let line = has_lines.then(|| lines.get(row).cloned().unwrap_or_default());
            grid.row(cells.iter().cloned().chain(line));
            cells.fill(Text::default());
        }
    }
    grid
}
