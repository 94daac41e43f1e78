//! Reads characters, with letter case and a rulebook's typography evened out.

use std::rc::Rc;

use super::{Comparison, Refusal, Span, parameter};
use crate::diagnostic::printable;

const MAX_CHARACTERS: usize = 1024;
const MAX_NUMBER: i64 = 1_000_000_000_000_000_000;
/// What `peek` gives past the end. The same character in the text is replaced.
pub(super) const END: char = '\0';

#[derive(Clone)]
pub(super) struct Cursor<'a> {
    source: &'a str,
    /// Where each character starts in `source`.
    offsets: Rc<[usize]>,
    characters: Rc<[char]>,
    pub position: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(source: &'a str) -> Result<Self, Refusal> {
        let even = |c: char| match c {
            '−' | '–' => '-',
            '×' => '*',
            '÷' => '/',
            END => char::REPLACEMENT_CHARACTER,
            _ if is_space(c) => ' ',
            _ => parameter::unmark(c).to_ascii_lowercase(),
        };
        let characters: Rc<[char]> = source.chars().take(MAX_CHARACTERS + 1).map(even).collect();
        if characters.len() > MAX_CHARACTERS {
            return Err(Refusal::new(
                "this roll is past the limit of 1,024 characters",
                "write like dice with a count, such as `20d6`, and like rolls as a pool, such as `20#(d6+1)`",
            ));
        }
        let offsets = source.char_indices().map(|(offset, _)| offset).collect();
        Ok(Self { source, offsets, characters, position: 0 })
    }

    pub fn peek(&self) -> char {
        self.peek_ahead(0)
    }

    pub fn peek_ahead(&self, distance: usize) -> char {
        self.characters.get(self.position + distance).copied().unwrap_or(END)
    }

    /// The next character that is not a space.
    pub fn peek_token(&self) -> char {
        self.peek_ahead(self.spaces())
    }

    /// The character before `position`.
    pub fn before(&self, position: usize) -> char {
        self.characters[..position].last().copied().unwrap_or(END)
    }

    /// How many digits come next.
    pub fn digits(&self) -> usize {
        self.characters[self.position..].iter().take_while(|c| c.is_ascii_digit()).count()
    }

    pub fn spaces(&self) -> usize {
        self.characters[self.position..].iter().take_while(|&&c| c == ' ').count()
    }

    pub fn skip_spaces(&mut self) {
        self.position += self.spaces();
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let mut length = 0;
        for expected in text.chars() {
            if self.peek_ahead(length) != expected {
                return false;
            }
            length += 1;
        }
        self.position += length;
        true
    }

    /// Like `eat`, after any spaces. It stays put when the text is not there.
    pub fn eat_token(&mut self, text: &str) -> bool {
        let start = self.position;
        self.skip_spaces();
        let is_word = text.starts_with(|c: char| c.is_ascii_alphabetic());
        let found = self.eat(text) && !(is_word && self.peek().is_ascii_alphabetic());
        if !found {
            self.position = start;
        }
        found
    }

    /// The letters at the cursor.
    pub fn peek_word(&self) -> String {
        let rest = self.characters[self.position..].iter();
        rest.take_while(|c| c.is_ascii_alphabetic() || **c == '_').collect()
    }

    /// The letters, digits and `_` at the cursor.
    pub fn peek_name(&self) -> String {
        let rest = self.characters[self.position..].iter();
        rest.take_while(|c| c.is_ascii_alphanumeric() || **c == '_').collect()
    }

    /// Passes over a label such as `[cold iron]`, if one comes next.
    pub fn skip_label(&mut self) {
        let inside = self.position + self.spaces() + 1;
        let rest = self.characters.get(inside..).unwrap_or_default();
        let length = rest.iter().take_while(|&&c| c.is_alphabetic() || " -'’".contains(c)).count();
        if self.peek_token() == '['
            && rest.get(length) == Some(&']')
            && rest[..length].iter().any(|c| c.is_alphabetic())
        {
            self.position = inside + length + 1;
        }
    }

    /// The label that follows `operand`. If there is none, it is empty.
    pub fn label_after(&self, operand: Span) -> Span {
        let mut rest = self.at(operand.end);
        rest.skip_label();
        rest.since(operand.end)
    }

    /// Whether it holds the parameter of a roll by level.
    pub fn has_parameter(&self, span: Span) -> bool {
        self.text(span).contains(parameter::is_marked)
    }

    /// A copy at `position`, for looking around.
    pub fn at(&self, position: usize) -> Self {
        Self { position, ..self.clone() }
    }

    pub fn comparison(&mut self) -> Option<Comparison> {
        let comparison = match self.peek() {
            '≠' => Comparison::Unequal,
            '!' if self.eat("!=") => return Some(Comparison::Unequal),
            '≥' => Comparison::AtLeast,
            '≤' => Comparison::AtMost,
            '>' if self.eat(">=") => return Some(Comparison::AtLeast),
            '<' if self.eat("<=") => return Some(Comparison::AtMost),
            '=' if self.eat("==") => return Some(Comparison::Equal),
            '>' => Comparison::Above,
            '<' => Comparison::Below,
            '=' => Comparison::Equal,
            _ => return None,
        };
        self.position += 1;
        Some(comparison)
    }

    pub fn number(&mut self) -> Result<Option<i64>, Refusal> {
        let start = self.position;
        let mut number: i64 = 0;
        while let Some(digit) = self.peek().to_digit(10) {
            number = number.saturating_mul(10).saturating_add(digit.into());
            self.position += 1;
        }
        if number > MAX_NUMBER {
            let cause = "this number is past the limit of 10^18";
            return self.since(start).refuse(cause, "use a smaller one: totals must fit an `i32`");
        }
        Ok((self.position > start).then_some(number))
    }

    pub fn signed_number(&mut self) -> Result<Option<i64>, Refusal> {
        let start = self.position;
        let sign = if self.eat("-") { -1 } else { 1 };
        let number = self.number()?;
        if number.is_none() {
            self.position = start;
        }
        Ok(number.map(|number| sign * number))
    }

    pub fn since(&self, start: usize) -> Span {
        Span { start, end: self.position }
    }

    pub fn whole(&self) -> Span {
        Span { start: 0, end: self.characters.len() }
    }

    pub fn with_spaces_before(&self, span: Span) -> Span {
        let spaces = self.characters[..span.start].iter().rev().take_while(|&&c| c == ' ').count();
        Span { start: span.start - spaces, ..span }
    }

    /// The text as it was typed, for quoting in a message.
    pub fn text(&self, span: Span) -> String {
        let [start, end] = [span.start, span.end]
            .map(|position| self.offsets.get(position).copied().unwrap_or(self.source.len()));
        printable(&self.source[start.min(end)..end]).trim().to_owned()
    }

    /// Refuses whatever comes next, where `wanted` should have.
    pub fn expected(&self, wanted: &str, help: &str) -> Refusal {
        let start = self.position;
        let span = Span { start, end: start + self.peek_word().len().max(1) };
        let found = match self.peek() {
            END => "the end".to_owned(),
            ' ' => "a space".to_owned(),
            _ => format!("`{}`", self.text(span)),
        };
        span.refusal(format!("expected {wanted}, found {found}"), help)
    }
}

/// White space, and the invisible characters that come with pasted text.
pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')
}

/// A number of dice or rolls.
pub(super) fn count(number: i64, span: Span) -> Result<u32, Refusal> {
    u32::try_from(number).map_err(|_| count_too_large().at(span))
}

pub(crate) fn count_too_large() -> Refusal {
    Refusal::new("this count is past the limit of 4,294,967,295", "roll fewer dice")
}
