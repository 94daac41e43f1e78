//! Our words and a user's, kept apart until the format is known.

use std::fmt;
use std::ops::Add;

use prd_tables_build::__tool::{code_span, printable};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::escaping;
use super::numbers::grouped;

/// Past this many items of a list, the rest are counted.
pub const MAX_NAMED: usize = 8;

/// It displays as it would in a terminal. A string converts to it as our own words.
#[derive(Clone, Default, PartialEq)]
pub struct Text(Vec<Piece>);

#[derive(Clone, PartialEq)]
enum Piece {
    Ours(String),
    Written(String),
}

impl Text {
    /// What a user wrote, such as a name or a roll. In Markdown it is code.
    pub fn written(text: impl Into<String>) -> Self {
        Self(vec![Piece::Written(text.into())])
    }

    /// Our own words, in which what a user wrote is between backticks.
    pub fn quoting(words: &str) -> Self {
        let kinds = [Piece::Ours, Piece::Written].into_iter().cycle();
        let pieces = words.split('`').zip(kinds).filter(|(text, _)| !text.is_empty());
        Self(pieces.map(|(text, kind)| kind(text.to_owned())).collect())
    }

    pub fn to_markdown(&self) -> String {
        let mut markdown = String::new();
        self.push_markdown(&mut markdown);
        markdown
    }

    pub(super) fn push_markdown(&self, markdown: &mut String) {
        for piece in &self.0 {
            match piece {
                Piece::Ours(text) => escaping::push_markdown(markdown, text),
                Piece::Written(text) => *markdown += &code_span(text),
            }
        }
    }

    /// Our own numbers stay numbers.
    pub(super) fn to_cell(&self) -> String {
        self.with(escaping::spreadsheet_figure, escaping::spreadsheet_name)
    }

    fn with(&self, ours: fn(&str) -> String, written: fn(&str) -> String) -> String {
        let piece = |piece: &Piece| match piece {
            Piece::Ours(text) => ours(text),
            Piece::Written(text) => written(text),
        };
        self.0.iter().map(piece).collect()
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.with(str::to_owned, printable))
    }
}

impl From<String> for Text {
    fn from(words: String) -> Self {
        Self(vec![Piece::Ours(words)])
    }
}

impl From<&str> for Text {
    fn from(words: &str) -> Self {
        words.to_owned().into()
    }
}

impl<T: Into<Text>> Add<T> for Text {
    type Output = Self;

    fn add(mut self, more: T) -> Self {
        self.0.extend(more.into().0);
        self
    }
}

pub fn joined(items: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// Such as "a, b and c".
pub fn listed(items: impl ExactSizeIterator<Item = Text>, conjunction: &str) -> Text {
    let all = items.len();
    listed_of(items, all, conjunction)
}

/// The same, of a list of `all` items. Only the first `MAX_NAMED` need be given.
pub fn listed_of(items: impl Iterator<Item = Text>, all: usize, conjunction: &str) -> Text {
    let rest = if all > MAX_NAMED { all + 1 - MAX_NAMED } else { 0 };
    let (named, mut text) = (all - rest, Text::default());
    let more = (rest > 0).then(|| format!("{} more", grouped(rest)).into());
    let last = (named + more.iter().len()).saturating_sub(1);
    for (index, item) in items.take(named).chain(more).enumerate() {
        let separator = if index == last { conjunction } else { ", " };
        text = text + if index == 0 { "" } else { separator } + item;
    }
    text
}

/// Cut to so many columns, of which a wide character takes two.
pub fn shortened(text: &str, columns: usize) -> String {
    if text.width() <= columns {
        return text.to_owned();
    }
    let mut used = 0;
    let kept = text.chars().take_while(|c| {
        used += c.width().unwrap_or(1);
        used < columns
    });
    kept.chain(['…']).collect()
}
