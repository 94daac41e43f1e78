//! Writes a list's rows, in the form that the config has them and with their comments.

use std::collections::{HashMap, VecDeque};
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

/// Comments follow their row's item, wherever it now is.
fn commented(text: &str, span: Range<usize>, old: &[WrittenRow<'_>], rows: &[Row]) -> String {
    let starts = [span.start + 1].into_iter().chain(old.iter().map(|row| row.span.end));
    let ends = old.iter().map(|row| row.span.start).chain([span.end - 1]);
    let gaps: Vec<&str> = starts.zip(ends).map(|(start, end)| &text[start..end]).collect();
    let indent = gaps[0].rsplit_once('\n').map(|(_, indent)| indent);
    let indent = indent.filter(|_| !old.is_empty()).unwrap_or(INDENT);
    let mut by_item = HashMap::<_, VecDeque<usize>>::new();
    for (index, row) in old.iter().enumerate() {
        by_item.entry(row.value("item", text)).or_default().push_back(index);
    }
    let mut list = format!("[{}\n", comments(gaps[0]).0);
    for row in rows {
        let item = row.get("item").map(|item| item.value.clone());
        list += &match by_item.get_mut(&item).and_then(VecDeque::pop_front) {
            Some(index) => {
                let (above, beside) = (comments(gaps[index]).1, comments(gaps[index + 1]).0);
                let kept =
                    old[index].is(row, text).then(|| text[old[index].span.clone()].to_owned());
                format!("{above}{indent}{},{beside}\n", kept.unwrap_or_else(|| inline(row)))
            }
            None => format!("{indent}{},\n", inline(row)),
        };
    }
    list + &comments(gaps[old.len()]).1 + "]"
}

/// Rows under `[[headings]]` may have other tables between them, so each is replaced where it is.
fn headed(text: &str, old: &[WrittenRow<'_>], rows: &[Row]) -> Vec<Splice> {
    let body = |row| pairs(row).map(|pair| format!("\n{pair}")).collect::<String>();
    let (mut splices, mut end) = (Vec::new(), 0);
    for (index, old) in old.iter().enumerate() {
        let start = line_end(text, old.span.end);
        let mut kept = String::new();
        end = old.span.end;
        for (_, entry) in old.entries() {
            let gap = text.get(end.max(start)..entry.start).unwrap_or_default();
            let (beside, above) = comments(gap);
            kept.extend(
                [beside.trim_start()]
                    .into_iter()
                    .chain(above.lines())
                    .filter(|line| !line.is_empty())
                    .map(|line| format!("\n{line}")),
            );
            end = entry.end.max(end);
        }
        match rows.get(index) {
            Some(row) if old.is(row, text) => {}
            Some(row) => splices.push((start..end.max(start), kept + &body(row))),
            None => splices.push((
                text[..old.span.start].trim_end().len()..line_end(text, end),
                String::new(),
            )),
        }
        end = line_end(text, end);
    }
    let heading = old.last().map_or("", |row| &text[row.span.clone()]);
    let added = rows.iter().skip(old.len()).map(|row| format!("\n\n{heading}{}", body(row)));
    splices.push((end..end, added.collect()));
    splices
}
