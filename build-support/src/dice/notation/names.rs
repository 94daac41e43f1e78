//! The names that `let` gives.

use super::cursor::{self, Cursor, END};
use super::{Edit, Expr, Kind, Let, Member, Refusal, Span, ambiguity, members, size};
use crate::diagnostic::near_miss;

/// The names in reach, outermost first.
#[derive(Default)]
pub(super) struct Scope {
    names: Vec<Name>,
    /// How many of them roll something.
    depth: usize,
}

struct Name {
    text: String,
    meaning: Meaning,
    /// What it rolls, unless it only regroups named pools.
    value: Option<Expr>,
}

enum Meaning {
    Number {
        depth: usize,
    },
    /// Copies of named pools, each as its depth, its size and how many.
    Pool(Vec<(usize, Option<u64>, u32)>),
}

/// Reads `@name`.
pub(super) fn read(cursor: &mut Cursor<'_>) -> Result<(String, Span), Refusal> {
    let start = cursor.position;
    cursor.position += 1;
    if !cursor.peek().is_ascii_alphabetic() {
        return Err(
            cursor.expected("a letter", "a name is `@`, a letter, then letters, digits or `_`")
        );
    }
    let name = cursor.peek_name();
    cursor.position += name.len();
    Ok((name, cursor.since(start)))
}

/// The edits that put `@` before each bare use of the word at the cursor.
pub(super) fn with_signs(cursor: &Cursor<'_>) -> Vec<Edit> {
    let (name, mut rest, mut edits) = (cursor.peek_name(), cursor.clone(), Vec::new());
    while rest.peek() != END {
        let start = rest.position;
        let has_sign = rest.eat("@");
        let word = rest.peek_name();
        rest.position += word.len().max(usize::from(!has_sign));
        if !has_sign && !word.is_empty() && word == name {
            edits.push(rest.since(start).prefixed("@"));
        }
    }
    edits
}

impl Scope {
    pub fn has(&self, text: &str) -> bool {
        self.names.iter().any(|name| name.text == text)
    }

    /// Reads the `@name =` after `let`.
    pub fn declaration(&self, cursor: &mut Cursor<'_>) -> Result<String, Refusal> {
        const USAGE: &str = "write it as in `let @n=d6; @n*@n`";
        cursor.skip_spaces();
        if cursor.peek() != '@' {
            return Err(cursor
                .expected("a name that starts with `@`", USAGE)
                .offer(with_signs(cursor), ""));
        }
        let (text, span) = read(cursor)?;
        if self.has(&text) {
            let cause = format!("`{}` is already a name here", cursor.text(span));
            return span.refuse(cause, "give this roll another name");
        }
        cursor.skip_spaces();
        if cursor.eat("=") { Ok(text) } else { Err(cursor.expected("`=`", USAGE)) }
    }

    /// Starts the body of a `let`. Named pools within a pool keep their own names, so that each is
    /// asked only what the body needs of it.
    pub fn enter(&mut self, text: String, value: Expr) -> Result<(), Refusal> {
        let (depth, span) = (self.depth, value.span);
        let (meaning, value) = if value.is_pool() {
            let (mut parts, mut fresh) = (Vec::<(usize, Option<u64>, u32)>::new(), Vec::new());
            for member in members(vec![value]) {
                let Kind::PoolName(depth, size) = member.roll.kind else {
                    fresh.push(member);
                    continue;
                };
                match parts.iter_mut().find(|part| part.0 == depth) {
                    Some(part) => {
                        part.2 = cursor::count(i64::from(part.2) + i64::from(member.count), span)?
                    }
                    None => parts.push((depth, size, member.count)),
                }
            }
            let rolls = !fresh.is_empty();
            parts.extend(rolls.then(|| (depth, size(&fresh), 1)));
            (Meaning::Pool(parts), rolls.then(|| Expr::new(Kind::Pool(fresh), span)))
        } else {
            (Meaning::Number { depth }, Some(value))
        };
        self.depth += usize::from(value.is_some());
        self.names.push(Name { text, meaning, value });
        Ok(())
    }

    /// Ends the latest `let`.
    pub fn leave(&mut self, body: Expr, span: Span) -> Expr {
        let Some(value) = self.names.pop().and_then(|name| name.value) else { return body };
        self.depth -= 1;
        Expr::new(Kind::Let(Box::new(Let { depth: self.depth, value, body })), span)
    }

    /// Reads a use of a name.
    pub fn mention(&self, cursor: &mut Cursor<'_>) -> Result<Expr, Refusal> {
        let (text, span) = read(cursor)?;
        let kind = match self.names.iter().find(|name| name.text == text).map(|name| &name.meaning)
        {
            Some(&Meaning::Number { depth }) => Kind::Name(depth),
            Some(Meaning::Pool(parts)) => {
                let member = |&(depth, size, count)| Member {
                    count,
                    roll: Expr::new(Kind::PoolName(depth, size), span),
                };
                Kind::Pool(parts.iter().map(member).collect())
            }
            None => return Err(self.unknown(cursor, &text, span)),
        };
        Ok(Expr::new(kind, span))
    }

    fn unknown(&self, cursor: &Cursor<'_>, text: &str, span: Span) -> Refusal {
        let help = "name a roll first, as in `let @n=d6; @n*@n`. A name reaches to the end of its bracket or argument";
        let refusal = span.refusal(format!("unknown name `{}`", cursor.text(span)), help);
        let known = || self.names.iter().map(|name| &*name.text);
        if let Some(name) =
            known().filter(|name| text.starts_with(name)).max_by_key(|name| name.len())
        {
            let rest = &text[name.len()..];
            let is_count =
                rest.strip_prefix('d').is_some_and(|sides| !sides.starts_with(['l', 'h']));
            let apart =
                if is_count { format!("(@{name}){rest}") } else { format!("@{name} {rest}") };
            let refusal = refusal
                .offer([span.becomes(apart)], "since letters straight after a name are part of it");
            return refusal.offer(
                (rest.len() == 1).then(|| span.becomes(format!("@{name}"))),
                "for that name",
            );
        }
        let near =
            near_miss(text, known()).or_else(|| known().next().filter(|_| self.names.len() == 1));
        refusal.offer(near.map(|name| span.becomes(format!("@{name}"))), "for that name")
    }

    /// Refuses a use of `member`, which is all of `span`, as a pool, if it is a name for a number.
    pub fn check_not_a_number(
        &self,
        cursor: &Cursor<'_>,
        member: &Expr,
        span: Span,
        as_total: Option<Edit>,
    ) -> Result<(), Refusal> {
        let Kind::Name(depth) = member.kind else { return Ok(()) };
        let value = self.names.iter().filter_map(|name| name.value.as_ref()).nth(depth);
        let as_pool = value.and_then(|value| {
            let dice = ambiguity::as_member(cursor, value)?;
            Some(value.span.becomes(if dice.contains('#') { dice } else { format!("[{dice}]") }))
        });
        let cause = format!("`{}` names one number, not a pool of dice", cursor.text(member.span));
        Err(span
            .refusal(cause, "name a pool, as in `let @p=5#d10; @p cs>=6`")
            .offer(as_pool, "for each die")
            .offer(as_total, "for the total"))
    }
}
