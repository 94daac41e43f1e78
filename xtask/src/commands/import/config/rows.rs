//! Writes a list's rows, in the form that the config has them and with their comments.

use std::ops::Range;

use toml_edit::Item;

use super::edit::{Splice, line_end};
use super::written::{self, WrittenRow};
use crate::commands::import::list::Row;
use crate::render::joined;

const INDENT: &str = "  ";

/// A list that is new.
pub fn array(rows: &[Row]) -> String {
    format!("[\n{}]", joined(rows.iter().map(|row| format!("{INDENT}{},\n", inline(row))), ""))
}

/// Nothing, if the list already has these rows.
pub fn replace(text: &str, list: &Item, rows: &[Row]) -> Vec<Splice> {
    let old = written::rows(list);
    if old.len() == rows.len() && old.iter().zip(rows).all(|(old, row)| old.is(row, text)) {
        return Vec::new();
    }
    let span = list.span().unwrap_or_default();
    match list {
        Item::ArrayOfTables(_) => headed(text, &old, rows),
        _ if list.is_array() => vec![(span.clone(), commented(text, span, &old, rows))],
        _ => vec![(span, array(rows))],
    }
}

fn pairs(row: &Row) -> impl Iterator<Item = String> {
    row.fields.iter().map(|field| format!("{} = {}", field.key, field.value))
}

fn inline(row: &Row) -> String {
    format!("{{ {} }}", joined(pairs(row), ", "))
}

/// Of the text between two values: the comment that ends its first line, and those on later lines.
fn comments(gap: &str) -> (String, String) {
    let mut lines =
        gap.lines().map(|line| line.find('#').map(|start| &line[line[..start].trim_end().len()..]));
    let beside = lines.next().flatten().unwrap_or_default();
    (beside.to_owned(), lines.flatten().map(|comment| format!("{comment}\n")).collect())
}

/// The comments between a row's keys, from `start` to `end`.
fn inner_comments<'t>(text: &'t str, row: &WrittenRow<'_>, span: Range<usize>) -> Vec<&'t str> {
    let starts = [span.start].into_iter().chain(row.entries().map(|(_, entry)| entry.end));
    let ends = row.entries().map(|(_, entry)| entry.start).chain([span.end]);
    let lines =
        starts.zip(ends).filter_map(|(start, end)| text.get(start..end)).flat_map(str::lines);
    lines.filter_map(|line| Some(&line[line.find('#')?..])).collect()
}

/// Comments follow their row, wherever it now is. Those inside a row that changes go above it.
fn commented(text: &str, span: Range<usize>, old: &[WrittenRow<'_>], rows: &[Row]) -> String {
    let starts = [span.start + 1].into_iter().chain(old.iter().map(|row| row.span.end));
    let ends = old.iter().map(|row| row.span.start).chain([span.end - 1]);
    let gaps: Vec<&str> = starts.zip(ends).map(|(start, end)| &text[start..end]).collect();
    let indent = gaps[0].rsplit_once('\n').map(|(_, indent)| indent);
    let indent = indent.filter(|_| !old.is_empty()).unwrap_or(INDENT);
    let mut list = format!("[{}\n", comments(gaps[0]).0);
    for (row, pair) in rows.iter().zip(written::pair(old, rows, text)) {
        let (mut new, mut beside) = (inline(row), String::new());
        if let Some(index) = pair {
            let old = &old[index];
            list += &comments(gaps[index]).1;
            beside = comments(gaps[index + 1]).0;
            if old.is(row, text) {
                text[old.span.clone()].clone_into(&mut new);
            } else {
                let inner = inner_comments(text, old, old.span.clone());
                list.extend(inner.iter().map(|comment| format!("{indent}{comment}\n")));
            }
        }
        list += &format!("{indent}{new},{beside}\n");
    }
    list + &comments(gaps[old.len()]).1 + "]"
}

/// Rows under `[[headings]]` may have other tables between them, so the new rows take the old ones'
/// places, each with its own comments.
fn headed(text: &str, old: &[WrittenRow<'_>], rows: &[Row]) -> Vec<Splice> {
    let paired = written::pair(old, rows, text);
    let block = |(index, row): (usize, &WrittenRow<'_>)| {
        let end = row.entries().map(|(_, entry)| entry.end).max().unwrap_or(row.span.end);
        // The comment above the first row may be about the whole list, so it outlives that row.
        let owns_above = index > 0 || paired.contains(&Some(0));
        let start = row.span.start;
        (if owns_above { comments_start(text, start) } else { start })..line_end(text, end)
    };
    let blocks: Vec<Range<usize>> = old.iter().enumerate().map(block).collect();
    let heading = old.last().map_or("", |row| &text[row.span.clone()]);
    let mut new = rows.iter().zip(&paired).map(|(row, pair)| {
        let mut lines = vec![heading];
        if let Some(index) = *pair {
            let (old, block) = (&old[index], blocks[index].clone());
            if old.is(row, text) {
                return text[block].to_owned();
            }
            let body = line_end(text, old.span.end);
            lines = vec![&text[block.start..body]];
            lines.extend(inner_comments(text, old, body..block.end));
        }
        joined(lines.into_iter().map(str::to_owned).chain(pairs(row)), "\n")
    });
    let mut splices: Vec<Splice> = Vec::new();
    for block in &blocks {
        splices.push(match new.next() {
            Some(new) => (block.clone(), new),
            None => (text[..block.start].trim_end().len()..block.end, String::new()),
        });
    }
    let end = blocks.last().map_or(0, |block| block.end);
    splices.push((end..end, new.map(|row| format!("\n\n{row}")).collect()));
    splices
}

/// Where the comments start that are on the lines right above `offset`.
fn comments_start(text: &str, offset: usize) -> usize {
    let lines = text[..offset].trim_end_matches([' ', '\t']).split_inclusive('\n').rev();
    let comments = lines.take_while(|line| line.trim_start().starts_with('#'));
    match comments.map(str::len).sum() {
        0 => offset,
        length => text[..offset].trim_end_matches([' ', '\t']).len() - length,
    }
}
