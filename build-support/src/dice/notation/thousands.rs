//! Commas that may mark thousands, as in `50,000`, where the notation sees two numbers.

use super::cursor::Cursor;
use super::{Edit, Span};

/// A number that may have thousands.
pub(super) struct Grouped {
    pub span: Span,
    /// Each comma, with the three digits after it.
    pub groups: Vec<Span>,
}

impl Grouped {
    pub fn without_commas(&self) -> impl Iterator<Item = Edit> {
        self.groups.iter().map(|group| Span { end: group.start + 1, ..*group }.becomes(""))
    }

    /// Whether a group starts with 0, as no number of its own would.
    pub fn has_padding(&self, cursor: &Cursor<'_>) -> bool {
        self.groups.iter().any(|group| cursor.at(group.start + 1).peek() == '0')
    }
}

/// Those that start within `span`.
pub(super) fn find(cursor: &Cursor<'_>, span: Span) -> Vec<Grouped> {
    let is_group = |at: usize| cursor.at(at).peek() == ',' && cursor.at(at + 1).digits() == 3;
    let (mut rest, mut found) = (cursor.at(span.start), Vec::new());
    while rest.position < span.end {
        let (start, digits, first) = (rest.position, rest.digits(), rest.peek());
        rest.position += digits.max(1);
        let mut groups: Vec<Span> = Vec::new();
        while (1..=3).contains(&digits) && first != '0' && is_group(rest.position) {
            // `1,000,500,000` is likelier to be two round numbers than one.
            let is_round = groups.last().is_some_and(|&last| cursor.text(last) == ",000");
            if is_round && rest.peek_ahead(1) != '0' && is_group(rest.position + 4) {
                break;
            }
            rest.position += 4;
            groups.push(rest.since(rest.position - 4));
        }
        if !groups.is_empty() {
            found.push(Grouped { span: rest.since(start), groups });
        }
    }
    found
}

/// The edits that read all such commas in `span` as thousands.
pub(super) fn joined(cursor: &Cursor<'_>, span: Span) -> Vec<Edit> {
    find(cursor, span).iter().flat_map(Grouped::without_commas).collect()
}
